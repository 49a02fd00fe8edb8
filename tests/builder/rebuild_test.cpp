#include "builder/build.hpp"
#include "builder/cache.hpp"
#include "pack/sample.hpp"

#include <atomic>
#include <random>
#include <thread>

namespace larder::test {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

class Rebuild : public ::testing::Test {
protected:
    /// Builds by a clock that is far enough ahead for every file's time to be trusted.
    BuildReport build(BuildOptions options = {}) {
        const auto later = [] { return std::chrono::system_clock::now() + 1h; };
        return *internal::builder::build(project.content, project.output, project.complete(std::move(options)),
                                         {.now = later});
    }

    /// Each save gets a time of its own, as it would if the clock in `build` were true.
    void save(const std::string& path, std::string_view bytes) {
        project.root.write(path, bytes);
        fs::last_write_time(native(path), fs::file_time_type::clock::now() - 1h + 2s * ++saves);
    }
    fs::path native(const std::string& path) const { return internal::to_native(project.root / path); }

    ::testing::AssertionResult equals_clean_build(Codec codec = Codec::zstd) {
        const TempFolder clean;
        auto built = succeeded(build_pack(project.content, clean.path(), project.complete({.codec = codec})));
        if (!built || files_in(clean.path()) == files_in(project.output)) return built;
        return ::testing::AssertionFailure() << "the pack is not what a clean build gives";
    }

    static std::vector<std::string> written(const BuildReport& report) {
        std::vector<std::string> names;
        for (const BuiltBundle& bundle : report.bundles) {
            if (bundle.written) names.push_back(bundle.name);
        }
        return names;
    }

    Project project{{{"art/large", prose(600'000)},
                     {"art/noise", noise(3000)},
                     {"art/small", prose(400, 2)},
                     {"maps/one.refs", "need ../art/small"},
                     {"maps/notes", prose(900, 3)}}};
    int saves = 0;
};

TEST_F(Rebuild, WithNoChangeScansAndWritesNothing) {
    std::atomic<int> scans = 0;
    Scanner counting = refs_scanner();
    counting.scan = [&, scan = counting.scan](std::string_view address, const Bytes& file) {
        ++scans;
        return scan(address, file);
    };
    EXPECT_EQ(build({.scanners = {counting}}).assets_compressed, 5U);
    const auto catalog_status = [&] { return *internal::file_status(project.output + "/catalog.larder"); };
    const internal::FileStatus before = catalog_status();

    const BuildReport report = build({.scanners = {counting}});
    EXPECT_FALSE(report.changed);
    EXPECT_EQ(report.assets_compressed, 0U);
    EXPECT_TRUE(written(report).empty());
    EXPECT_TRUE(catalog_status() == before);
    EXPECT_EQ(scans, 1);

    ++counting.version;
    build({.scanners = {counting}});
    EXPECT_EQ(scans, 2);
}

TEST_F(Rebuild, CompressesOnlyTheChangedFileAndLeavesItsDependantsBundle) {
    const BuildReport before = build();
    save("content/art/small", prose(400, 9));
    const BuildReport after = build();
    EXPECT_EQ(after.assets_compressed, 1U);
    EXPECT_EQ(written(after), std::vector<std::string>{"art"});
    EXPECT_NE(after.bundles[0].file, before.bundles[0].file);
    EXPECT_EQ(after.bundles[1].file, before.bundles[1].file);
    EXPECT_TRUE(equals_clean_build());
}

TEST_F(Rebuild, CompressesNothingForAFileThatWasMovedOrSavedAsItWas) {
    build();
    save("content/art/small", prose(400, 2));
    EXPECT_FALSE(build().changed);
    fs::rename(native("content/art/large"), native("content/maps/large"));
    EXPECT_EQ(build().assets_compressed, 0U);
    EXPECT_TRUE(equals_clean_build());
}

TEST_F(Rebuild, SeesAnEditThatKeepsTheSizeAndTime) {
    ASSERT_TRUE(succeeded(project.build()));
    for (unsigned seed = 10; seed < 14; ++seed) {
        const auto time = fs::last_write_time(native("content/art/small"));
        project.write("art/small", prose(400, seed));
        fs::last_write_time(native("content/art/small"), time);
        ASSERT_TRUE(succeeded(project.build()));
        EXPECT_EQ(read_text(*project.open(), "art/small"), prose(400, seed));
        // Every other edit comes once the file's time is old enough to be trusted.
        if (seed % 2 == 0) continue;
        std::this_thread::sleep_for(60ms);
        ASSERT_TRUE(succeeded(project.build()));
    }
}

TEST_F(Rebuild, GivesTheWarningsAgainAndResolvesAgain) {
    save("content/maps/one.refs", "need later");
    build();
    build();
    ASSERT_EQ(project.warnings.size(), 2U);
    EXPECT_EQ(project.warnings[0], project.warnings[1]);
    save("content/maps/later", "here");
    EXPECT_EQ(build().warnings, 0U);
    EXPECT_EQ(project.open()->edges("maps/one.refs")->at(0).target, "maps/later");
}

TEST_F(Rebuild, EqualsACleanBuildAfterAnyEdits) {
    fs::remove(native("content/art/large"));
    std::mt19937 random{5};
    const auto any_file = [&] {
        return std::string{random() % 2 == 0 ? "content/art/" : "content/maps/"} + std::to_string(random() % 4);
    };
    const std::vector<std::string> contents{
        "", prose(700), prose(700, 2), noise(700), prose(270'000, 4), noise(internal::pack::chunk_size) + prose(900)};
    Codec codec = Codec::zstd;
    for (int round = 0; round < 30; ++round) {
        save(any_file(), contents[random() % contents.size()]);
        if (random() % 3 == 0) fs::remove(native(any_file()));
        if (random() % 8 == 0) codec = static_cast<Codec>(random() % 3);
        build({.codec = codec});
        ASSERT_TRUE(equals_clean_build(codec)) << "round " << round;
    }
}

TEST_F(Rebuild, IsNotMisledByADamagedCache) {
    build();
    std::mt19937 random{1};
    for (unsigned round = 0; round < 9; ++round) {
        std::string cache = project.root.read("pack/.larder/cache");
        const std::size_t place = random() % cache.size();
        cache[place] = static_cast<char>(~cache[place]);
        project.root.write("pack/.larder/cache", round % 3 == 0 ? cache.substr(0, place) : cache);
        EXPECT_EQ(build().assets_compressed, 5U);
    }
    EXPECT_TRUE(equals_clean_build());
}

TEST_F(Rebuild, IsNotMisledByAnOlderCache) {
    build();
    const std::string older = project.root.read("pack/.larder/cache");
    save("content/art/noise", noise(3000, 2));
    save("content/maps/one.refs", "need ../art/large");
    build();
    project.root.write("pack/.larder/cache", older);
    EXPECT_FALSE(build().changed);
    EXPECT_TRUE(equals_clean_build());
}

TEST_F(Rebuild, RepairsADamagedPack) {
    const BuildReport report = build();
    const std::string art = "pack/" + report.bundles[0].file;
    std::string bundle = project.root.read(art);
    bundle[100] = static_cast<char>(~bundle[100]);
    save(art, bundle);
    fs::remove(native("pack/" + report.bundles[1].file));
    EXPECT_TRUE(build().changed);
    EXPECT_TRUE(equals_clean_build());

    project.root.write("pack/catalog.larder", "rubbish");
    EXPECT_TRUE(build().changed);
    EXPECT_TRUE(equals_clean_build());
}

TEST_F(Rebuild, RemovesSupersededBundlesAndNothingElse) {
    const std::string superseded = build().bundles[0].file;
    const Files foreign{{"notes.txt", "mine"}, {"art-0123456789abcdef.bundle", files_in(project.output)[superseded]}};
    for (const auto& [name, bytes] : foreign) project.root.write("pack/" + name, bytes);
    fs::remove_all(native("pack/.larder"));
    save("content/art/small", "new");
    build();
    Files left = files_in(project.output);
    EXPECT_EQ(left.size(), 5U);
    EXPECT_FALSE(left.contains(superseded));
    for (const auto& [name, bytes] : foreign) EXPECT_TRUE(left[name] == bytes) << name;
}

TEST_F(Rebuild, LeavesARunningGameItsBytesAndNamesWhatIsGone) {
    build();
    const std::shared_ptr<Source> running = project.open();
    const Bytes view = running->read_now("art/noise")->bytes;
    save("content/art/noise", noise(3000, 2));
    save("content/maps/notes", "new");
    build();
    EXPECT_TRUE(view.text() == noise(3000));
    EXPECT_EQ(read_text(*running, "art/small"), prose(400, 2));
    EXPECT_TRUE(failed_with(running->read_now("maps/notes"), ErrorCode::missing_bundle, "rebuilt"));
}

TEST(FileTimes, AreTrustedOnlyOnceTheirTickHasPassed) {
    using internal::builder::has_settled;
    constexpr std::int64_t second = 1'000'000'000;
    EXPECT_FALSE(has_settled(second + 1, second + second / 100));
    EXPECT_TRUE(has_settled(second + 1, second + second / 10));
    EXPECT_FALSE(has_settled(2 * second, 4 * second)) << "a round time may be FAT's";
    EXPECT_TRUE(has_settled(2 * second, 5 * second));
    EXPECT_FALSE(has_settled(9 * second + 1, second));
}

}  // namespace
}  // namespace larder::test
