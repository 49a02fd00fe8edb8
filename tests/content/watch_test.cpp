#include "content/folder_source.hpp"
#include "support/threads.hpp"
#include "surveys.hpp"

#include <atomic>
#include <future>
#include <map>
#include <random>

namespace larder::test {
namespace {

namespace fs = std::filesystem;

/// What a test does to the system's notifications, and learns of their use.
struct Tampering {
    std::size_t watches_left = SIZE_MAX;
    bool overflow = false;
    std::size_t folders_listed = 0;  ///< Each is watched before it is listed.
};

class TamperedNotifier final : public internal::Notifier {
public:
    TamperedNotifier(std::unique_ptr<Notifier> real, Tampering& tampering)
        : real_(std::move(real)), tampering_(tampering) {}

    Result<void> watch(const std::string& folder) override {
        if (tampering_.watches_left == 0) return Error{ErrorCode::limit_exceeded, "no watches are left"};
        --tampering_.watches_left;
        ++tampering_.folders_listed;
        return real_->watch(folder);
    }

    internal::Notifications take() override {
        internal::Notifications news = real_->take();
        return std::exchange(tampering_.overflow, false) ? internal::Notifications{{}, true} : news;
    }

private:
    std::unique_ptr<Notifier> real_;
    Tampering& tampering_;
};

/// Each asset's version and edges.
std::map<std::string, Lines> state_of(Source& source) {
    std::map<std::string, Lines> state;
    source.list([&](const AssetInfo& asset) {
        const Result<std::vector<Edge>> edges = source.edges(asset.address);
        state[asset.address] = edges ? described(*edges) : Lines{edges.error().message()};
        state[asset.address].push_back(std::to_string(asset.version));
    });
    return state;
}

/// The system's own notifications, polled by hand.
class Watching : public ::testing::Test {
protected:
    void SetUp() override {
        if (!internal::open_notifier(outer.path())) GTEST_SKIP() << "this system has no notifications";
    }

    void open(FileList files) {
        fs::create_directories(at(""));
        for (const auto& [address, text] : files) write(address, text);
        const auto record = [this](const Error& warning) { warnings += warning.message() + "\n"; };
        source = *internal::FolderSource::open(
            outer / "content", {.hot_reload = true, .on_warning = record},
            [this](const std::string& root) -> Result<std::unique_ptr<internal::Notifier>> {
                Result<std::unique_ptr<internal::Notifier>> real = internal::open_notifier(root);
                if (!real) return real;
                return std::unique_ptr<internal::Notifier>{
                    std::make_unique<TamperedNotifier>(*std::move(real), tampering)};
            });
        tampering.folders_listed = 0;
    }

    Lines changes() {
        for (int polls = 0; polls < 5; ++polls) {
#ifdef _WIN32
            // Windows tells of a change a little after it was made.
            std::this_thread::sleep_for(std::chrono::milliseconds{20});
#endif
            source->poll();
        }
        return source->take_changes();
    }

    fs::path at(std::string_view address) const {
        return internal::to_native(internal::join_path(outer / "content", address));
    }
    void write(std::string_view address, std::string_view text) {
        outer.write("content/" + std::string{address}, text);
    }
    void move(std::string_view from, std::string_view to) { fs::rename(at(from), at(to)); }
    bool link(std::string_view address, const char* target) {
        std::error_code failure;
        fs::remove(at(address), failure);
        fs::create_symlink(target, at(address), failure);
        return !failure && fs::is_symlink(at(address));
    }

    TempFolder outer;
    Tampering tampering;
    std::string warnings;
    std::shared_ptr<internal::FolderSource> source;
};

TEST_F(Watching, IdlingAndSavingListNoFolder) {
    open({{"a/x", "1"}, {"a/y", "1"}, {"b/z", "1"}, {"larder.toml", "exclude = 'b/z'"}});
    EXPECT_EQ(changes(), Lines{});
    write("a/x", "22");
    write("a/new", "1");
    write("a/.x.swp", "1");
    write("b/z", "22");
    fs::remove(at("a/y"));
    EXPECT_EQ(changes(), (Lines{"a/new", "a/x", "a/y"}));
    EXPECT_EQ(tampering.folders_listed, 0U);
    EXPECT_EQ(warnings, "");
}

TEST_F(Watching, SavingByRenameIsOneChangeEachTime) {
    open({{"a", ""}});
    for (const char* text : {"1", "22"}) {
        write("a.tmp", text);
        move("a", "a.old");
        source->poll();
        move("a.tmp", "a");
        fs::remove(at("a.old"));
        EXPECT_EQ(changes(), Lines{"a"});
        EXPECT_EQ(source->read_now("a")->bytes.text(), text);
    }
}

TEST_F(Watching, FollowsFoldersThatAreMadeRenamedAndRemoved) {
    open({});
    write("a/b/c", "1");
    EXPECT_EQ(changes(), Lines{"a/b/c"});
    move("a", "z");
    EXPECT_EQ(changes(), (Lines{"a/b/c", "z/b/c"}));
    write("z/b/c", "22");
    EXPECT_EQ(changes(), Lines{"z/b/c"});
    move("z", "../outside");
    EXPECT_EQ(changes(), Lines{"z/b/c"});
    write("../outside/b/d", "1");
    EXPECT_EQ(changes(), Lines{});
    move("../outside/b", "b");
    EXPECT_EQ(changes(), (Lines{"b/c", "b/d"}));
    fs::remove_all(at("b"));
    write("b", "now a file");
    EXPECT_EQ(changes(), (Lines{"b", "b/c", "b/d"}));
}

TEST_F(Watching, FollowsAContentFolderThatIsReplaced) {
    open({{"a", "1"}});
    fs::rename(at(""), internal::to_native(outer / "old"));
    EXPECT_EQ(changes(), Lines{});
    write("b", "1");
    EXPECT_EQ(changes(), (Lines{"a", "b"}));
    write("b", "22");
    EXPECT_EQ(changes(), Lines{"b"});
}

TEST_F(Watching, ALinkChangesWithItsTarget) {
    open({{"real/a", "1"}, {".store/b", "1"}, {".store/inner/c", "1"}});
    if (!link("alias", "real")) GTEST_SKIP() << "no symlinks here";
    ASSERT_TRUE(link("b", ".store/b") && link("inner", ".store/inner") && link("late", ".store/late"));
    EXPECT_EQ(changes(), (Lines{"alias/a", "b", "inner/c"}));
    write("real/a", "22");
    write("real/sub/d", "1");
    EXPECT_EQ(changes(), (Lines{"alias/a", "alias/sub/d", "real/a", "real/sub/d"}));
    write(".store/b", "22");
    write(".store/late", "1");
    EXPECT_EQ(changes(), (Lines{"b", "late"}));
    write(".store/inner/c", "22");
    EXPECT_EQ(changes(), Lines{"inner/c"});
    ASSERT_TRUE(link("alias", ".store/inner"));
    EXPECT_EQ(changes(), (Lines{"alias/a", "alias/c", "alias/sub/d"}));
}

TEST_F(Watching, TheConfigDecidesWhatIsWatched) {
    open({{"raw/a", "1"}});
    write("Larder.toml", "exclude = 'raw/'");
    EXPECT_EQ(changes(), Lines{"raw/a"});
    write("raw/a", "22");
    EXPECT_EQ(changes(), Lines{});
    write(".new", "");
    move(".new", "Larder.toml");
    EXPECT_EQ(changes(), Lines{"raw/a"});
    write("raw/a", "333");
    EXPECT_EQ(changes(), Lines{"raw/a"});
}

TEST_F(Watching, NamesThatCollideAreWarnedOfUntilOneGoes) {
    open({{"art/a", "1"}});
    if (fs::exists(at("ART"))) GTEST_SKIP() << "this file system ignores letter case";
    for (const char* twin : {"art/A", "Art/b"}) {
        warnings.clear();
        write(twin, "1");
        EXPECT_EQ(changes(), Lines{});
        EXPECT_TRUE(holds(warnings, "differ only in letter case"));
        fs::remove(at(twin));
        write("art/a", twin + warnings);
        EXPECT_EQ(changes(), Lines{"art/a"});
    }
}

TEST_F(Watching, AnOverflowLosesNothingAndNotificationsGoOn) {
    open({{"a", "1"}});
    write("new/b", "1");
    tampering.overflow = true;
    EXPECT_EQ(changes(), Lines{"new/b"});
    tampering.folders_listed = 0;
    write("new/b", "22");
    EXPECT_EQ(changes(), Lines{"new/b"});
    EXPECT_EQ(tampering.folders_listed, 0U);
    EXPECT_FALSE(source->poll());
}

TEST_F(Watching, PollsWithOneWarningWhenTheWatchesRunOut) {
    for (const bool at_start : {true, false}) {
        warnings.clear();
        tampering.watches_left = at_start ? 1 : SIZE_MAX;
        open({{"a/x", "1"}});
        tampering.watches_left = 0;
        const std::string added = at_start ? "b/y" : "c/y";
        for (const char* text : {"1", "22"}) {
            write(added, text);
            EXPECT_EQ(changes(), Lines{added});
        }
        EXPECT_TRUE(source->poll());
        EXPECT_TRUE(holds(warnings, "no watches are left"));
        EXPECT_EQ(std::ranges::count(warnings, '\n'), 1);
    }
}

TEST_F(Watching, AFileThatWasAwayWhenItWasReadIsReportedOnItsReturn) {
    open({{"art/a", "1"}, {"art/b", "1"}});
    move("art", "away");
    EXPECT_FALSE(source->read_now("art/a"));
    move("away", "art");
    EXPECT_EQ(changes(), Lines{"art/a"});
    write("art/b", "22");
    EXPECT_EQ(changes(), Lines{"art/b"});
}

TEST_F(Watching, AfterAnyEditsItEqualsAFreshSourceAndHasReportedEachDifference) {
    open({});
    std::mt19937 random{7};
    const auto any_path = [&] {
        std::string path;
        for (auto depth = random() % 3; depth > 0; --depth) path += random() % 2 == 0 ? "a/" : "b/";
        return path + std::array{"a", "b", "m.mtl", "t.png", ".h"}[random() % 5];
    };
    std::map<std::string, Lines> before;
    std::string padding;
#ifdef _WIN32
    constexpr int bursts = 20;
#else
    constexpr int bursts = 300;
#endif
    for (int burst = 0; burst < bursts; ++burst) {
        for (auto edits = 1 + random() % 6; edits > 0; --edits) {
            const std::string path = any_path();
            std::error_code refused;
            const auto edit = random() % 12;
            if (edit < 5) {
                fs::create_directories(at(path).parent_path(), refused);
                const std::string text = "map_Kd /" + any_path() + "\n" + (padding += ' ');
                static_cast<void>(internal::write_file(internal::to_utf8(at(path)), std::as_bytes(std::span{text})));
            }
            if (edit == 5 || edit == 6) fs::rename(at(path), at(any_path()), refused);
            if (edit == 7) fs::remove_all(at(path), refused);
            if (edit == 8) fs::create_symlink(at(any_path()), at(path), refused);
            if (edit == 9) tampering.overflow = random() % 8 == 0;
            if (edit > 9) source->poll();
        }
        const Lines reported = changes();
        const std::map<std::string, Lines> after = state_of(*source);
        ASSERT_EQ(after, state_of(**open_folder(outer / "content", {.on_warning = [](const Error&) {}}))) << burst;
        for (const auto& [address, state] : after) {
            if (before[address] != state) {
                ASSERT_TRUE(std::ranges::binary_search(reported, address)) << burst << " " << address;
            }
            before.erase(address);
        }
        for (const auto& [address, state] : before) ASSERT_TRUE(std::ranges::binary_search(reported, address));
        before = after;
        ASSERT_EQ(changes(), Lines{});
    }
}

Lines next_changes(Source& source) {
    Lines changes;
    for (int tries = 0; tries < 60'000 && changes.empty(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        changes = source.take_changes();
    }
    return changes;
}

TEST(WatchedFolder, WithNoThreadTakingTheChangesLooksForThem) {
    if (!NoRoomForThreads::works) GTEST_SKIP();
    const TempFolder folder;
    const NoRoomForThreads no_threads;
    const auto source = *open_folder(folder.path(), {.hot_reload = true, .settle_time = std::chrono::milliseconds{1}});
    folder.write("a/b", "1");
    EXPECT_EQ(next_changes(*source), Lines{"a/b"});
    EXPECT_EQ(source->known_bundles().at(0).name, "a");
}

TEST(WatchedFolder, AlwaysPollingSeesAWriteThroughAHardLinkElsewhere) {
    const TempFolder folder;
    write_all(folder, {{"content/a", "1"}});
    fs::create_hard_link(internal::to_native(folder / "content/a"), internal::to_native(folder / "other"));
    const auto source = *open_folder(
        folder / "content", {.hot_reload = true, .settle_time = std::chrono::milliseconds{1}, .always_poll = true});
    folder.write("other", "22");
    EXPECT_EQ(next_changes(*source), Lines{"a"});
}

TEST(KnownBundles, OfAFolderComeWhileItsScanIsStuckAndGainDependenciesAfterIt) {
    const TempFolder folder;
    write_all(folder, {{"a/m.mtl", "map_Kd ../b/t.png"}, {"b/t.png", "123"}, {"b/slow.level", ""}});
    std::promise<void> go_on;
    const auto stuck = [gate = go_on.get_future().share()](std::string_view, const Bytes&) {
        gate.wait();
        return std::vector<Reference>{};
    };
    const auto source = *open_folder(folder.path(), {.scanners = {{"*.level", stuck}}});
    EXPECT_EQ(source->known_bundles().at(1).size, 3U);
    EXPECT_EQ(source->known_bundles().at(0).dependencies, Lines{});
    go_on.set_value();
    for (int tries = 0; tries < 60'000 && source->known_bundles().at(0).dependencies.empty(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    EXPECT_EQ(source->known_bundles().at(0).dependencies, Lines{"b"});
}

TEST(UnwatchedFolder, AskingForAFileThatIsNotContentListsNothing) {
    const TempFolder folder;
    write_all(folder,
              {{"larder.toml", "exclude = ['*.psd', 'raw/']"}, {"a.psd", ""}, {"raw/b", ""}, {".c", ""}, {"d", ""}});
    const auto source = *open_folder(folder.path(), {.on_warning = [](const Error&) {}});
    // Only a listing could find this.
    folder.write("unasked", "");
    for (const char* address : {"a.psd", "raw/b", ".c", "larder.toml", "D"}) EXPECT_FALSE(source->find(address, {}));
    EXPECT_EQ(state_of(*source).size(), 1U);
    folder.write("asked", "");
    EXPECT_TRUE(source->find("asked", {}));
    EXPECT_EQ(state_of(*source).size(), 3U);
}

}  // namespace
}  // namespace larder::test
