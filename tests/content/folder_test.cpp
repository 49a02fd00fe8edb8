#include "content/folder_source.hpp"
#include "support/threads.hpp"
#include "surveys.hpp"

#include <larder/assets.hpp>
#include <larder/builder.hpp>
#include <larder/pack.hpp>

#include <atomic>

namespace larder::test {
namespace {

/// Everything that a source says of its assets, but for what only a pack has.
Lines everything_in(Source& source) {
    Lines lines;
    source.list([&](const AssetInfo& asset) {
        lines.push_back(asset.address + " " + asset.bundle + " " + std::to_string(asset.size));
        EXPECT_EQ(source.find(asset.address, {})->bundle, asset.bundle);
        for (const ByteRange range : {ByteRange{}, ByteRange{1, 2}, ByteRange{9999, 1}}) {
            lines.emplace_back(source.read_now(asset.address, range)->bytes.text());
        }
        const std::vector<Edge> edges = *source.edges(asset.address);
        for (const std::string& line : described(edges)) lines.push_back(line);
        for (const Edge& edge : edges) lines.push_back(edge.reference);
    });
    for (const BundleInfo& bundle : source.bundles()) {
        lines.push_back(bundle.name);
        lines.insert(lines.end(), bundle.dependencies.begin(), bundle.dependencies.end());
    }
    for (const char* address :
         {"art/Hero.png", "art", "larder.toml", ".hidden", "raw.psd", "spare.txt", "art/hero.png#1"}) {
        const auto found = source.find(address, {});
        lines.push_back(found ? "found" : found.error().message());
        EXPECT_EQ(!found, !source.read_now(address));
        EXPECT_EQ(!found, !source.edges(address));
    }
    return lines;
}

TEST(Folder, AnswersAsItsPackDoes) {
    const std::string tables =
        "[[bundle]]\nname = 'a'\ninclude = 'maps/a.json'\n[[bundle]]\nname = 'b'\ninclude = 'maps/b.mtl'\n"
        "[[rule]]\nfrom = 'maps/b.mtl'\nlinks = 'empty'";
    for (const std::string& config : Lines{"", "share_duplicates = true", tables, "unused = 'omit'\n" + tables}) {
        const TempFolder folder, output;
        write_all(folder, {{"larder.toml", "exclude = '*.psd'\n" + config},
                           {"art/hero.png", "hero"},
                           {"spare.txt", "hero"},
                           {"empty", ""},
                           {"maps/a.json", R"({"$need": ["/art/HERO.png", "gone"]})"},
                           {"maps/b.mtl", "map_Kd ../art/hero.png"},
                           {"raw.psd", ""},
                           {".hidden", ""}});
        Lines built, served;
        ASSERT_TRUE(succeeded(build_pack(folder.path(), output.path(), {.on_warning = [&](const Error& warning) {
                                             built.push_back(warning.message());
                                         }})));
        const auto source = open_folder(
            folder.path(), {.on_warning = [&](const Error& warning) { served.push_back(warning.message()); }});
        ASSERT_TRUE(succeeded(source));
        const Lines packed = everything_in(**open_pack(output.path()));
        EXPECT_EQ(everything_in(**source), packed) << config;
        EXPECT_EQ(everything_in(**source), packed) << config;
        EXPECT_EQ(served, built);
        EXPECT_EQ(served.size(), 2U);
    }
}

TEST(Folder, IsRefusedForWhatWouldFailABuild) {
    const TempFolder folder;
    EXPECT_TRUE(failed_with(open_folder(folder / "none"), ErrorCode::not_found, "none"));
    folder.write("larder.toml", "exlude = []");
    EXPECT_TRUE(failed_with(open_folder(folder.path()), ErrorCode::invalid_content, "line 1"));
}

TEST(Folder, SaysSoWhenItIsGivenAPack) {
    const TempFolder folder;
    folder.write("a.txt", "text");
    ASSERT_TRUE(succeeded(build_pack(folder.path(), folder / "pack")));
    EXPECT_TRUE(failed_with(open_folder(folder / "pack"), ErrorCode::wrong_format, "open_pack"));
    EXPECT_TRUE(succeeded(open_folder(folder.path())));
}

TEST(Folder, ScansOnlyWhenAsked) {
    const TempFolder folder;
    write_all(folder, {{"a.level", ""}, {"b.level", ""}});
    std::atomic<int> scans{0};
    const auto count = [&](std::string_view, const Bytes&) {
        ++scans;
        return std::vector<Reference>{};
    };
    const auto source = *open_folder(folder.path(), {.scanners = {{"*.level", count}}});
    EXPECT_TRUE(source->find("a.level", {}) && source->read_now("a.level"));
    EXPECT_EQ(scans, 0);
    EXPECT_TRUE(source->edges("a.level"));
    EXPECT_EQ(scans, 1);
}

TEST(Folder, WithoutWatchingItStillGivesWhatIsOnDiskNow) {
    const TempFolder folder;
    write_all(folder, {{"a.txt", "first"}, {"gone.txt", ""}});
    const auto source = *open_folder(folder.path());
    const Bytes first = source->read_now("a.txt")->bytes;
    const std::uint64_t version = source->find("a.txt", {})->version;
    EXPECT_FALSE(source->find("new/b.txt", {}));

    write_all(folder, {{"a.txt", "2"}, {"new/b.txt", "b"}});
    std::filesystem::remove(internal::to_native(folder / "gone.txt"));
    EXPECT_EQ(first.text(), "first");
    EXPECT_EQ(source->read_now("a.txt")->bytes.text(), "2");
    EXPECT_NE(source->find("a.txt", {})->version, version);
    EXPECT_TRUE(failed_with(source->read_now("gone.txt"), ErrorCode::not_found));
    EXPECT_EQ(source->read_now("new/b.txt")->bytes.text(), "b");
    EXPECT_EQ(source->take_changes(), Lines{});
}

/// Polls by hand, so that nothing depends on time.
class HotReload : public ::testing::Test {
protected:
    void open(FileList files) {
        write_all(folder, files);
        const auto record = [this](const Error& warning) { warnings += warning.message() + "\n"; };
        source = *internal::FolderSource::open(folder.path(), {.hot_reload = true, .on_warning = record});
    }

    Lines changes_after(int polls) {
        while (polls-- > 0) source->poll();
        return source->take_changes();
    }

    void remove(std::string_view address) { std::filesystem::remove(internal::to_native(folder / address)); }

    TempFolder folder;
    std::string warnings;
    std::shared_ptr<internal::FolderSource> source;
};

TEST_F(HotReload, ReportsEachSaveAdditionAndRemovalOnceItHasSettled) {
    open({{"a", "1"}, {"b", "1"}, {"c", "1"}});
    write_all(folder, {{"a", "2"}, {"d/e", "1"}, {".a.swp", ""}});
    remove("b");
    EXPECT_EQ(changes_after(1), Lines{});
    EXPECT_EQ(changes_after(1), (Lines{"a", "b", "d/e"}));
    EXPECT_TRUE(source->find("d/e", {}));
    EXPECT_FALSE(source->find("b", {}));
    EXPECT_EQ(changes_after(3), Lines{});
}

TEST_F(HotReload, AFileStillBeingWrittenWaitsAndHoldsNothingBack) {
    open({{"a", "1"}, {"log", ""}});
    folder.write("a", "22");
    for (std::size_t poll = 1; poll <= 4; ++poll) {
        folder.write("log", std::string(poll, 'x'));
        EXPECT_EQ(changes_after(1), poll == 2 ? Lines{"a"} : Lines{});
    }
    EXPECT_EQ(changes_after(1), Lines{"log"});
}

TEST_F(HotReload, SavingByRenameIsOneChange) {
    open({{"a", "1"}});
    folder.write("a.tmp", "2");
    remove("a");
    EXPECT_EQ(changes_after(1), Lines{});
    ASSERT_TRUE(succeeded(internal::replace_file(folder / "a.tmp", folder / "a")));
    EXPECT_EQ(changes_after(3), Lines{"a"});
    EXPECT_EQ(source->read_now("a")->bytes.text(), "2");
}

TEST_F(HotReload, AFileChangesWhenItsStaleReferenceComesTrue) {
    open({{"a.mtl", "map_Kd t.png"}, {"b.mtl", ""}});
    EXPECT_EQ(described(*source->edges("a.mtl")), Lines{"need ? t.png"});
    EXPECT_TRUE(source->edges("b.mtl"));
    folder.write("t.png", "");
    EXPECT_EQ(changes_after(2), (Lines{"a.mtl", "t.png"}));
    EXPECT_EQ(described(*source->edges("a.mtl")), Lines{"need t.png"});
}

TEST_F(HotReload, AnOmittedFileAppearsOnceSomethingRefersToIt) {
    open({{"larder.toml", "unused = 'omit'\n[[bundle]]\nname = 'a'\ninclude = 'a.mtl'"},
          {"a.mtl", ""},
          {"t.png", ""},
          {"u.png", ""}});
    EXPECT_FALSE(source->find("t.png", {}));
    write_all(folder, {{"a.mtl", "map_Kd t.png"}, {"u.png", "1"}});
    EXPECT_EQ(changes_after(2), (Lines{"a.mtl", "t.png"}));
    EXPECT_EQ(source->find("t.png", {})->bundle, "a");
}

TEST_F(HotReload, AFileSavedBrokenAgainIsWarnedOfAgain) {
    open({{"a.gltf", "{"}});
    EXPECT_TRUE(source->edges("a.gltf") && source->edges("a.gltf"));
    const std::string once = warnings;
    EXPECT_EQ(std::ranges::count(once, '\n'), 1);
    folder.write("a.gltf", "{ ");
    EXPECT_EQ(changes_after(2), Lines{"a.gltf"});
    EXPECT_TRUE(source->edges("a.gltf"));
    EXPECT_EQ(warnings, once + once);
}

TEST_F(HotReload, BundlesFollowTheReferences) {
    open({{"a/m.mtl", ""}, {"b/t.png", ""}});
    EXPECT_EQ(source->bundles().at(0).dependencies, Lines{});
    folder.write("a/m.mtl", "map_Kd ../b/t.png");
    EXPECT_EQ(changes_after(2), Lines{"a/m.mtl"});
    EXPECT_EQ(source->bundles().at(0).dependencies, Lines{"b"});
}

TEST_F(HotReload, TheConfigReloadsAndABrokenOneKeepsTheOld) {
    open({{"a", ""}, {"b", ""}});
    folder.write("larder.toml", "exclude = 'b'");
    EXPECT_EQ(changes_after(3), Lines{"b"});
    folder.write("larder.toml", "exclude = [");
    EXPECT_EQ(changes_after(3), Lines{});
    EXPECT_TRUE(holds(warnings, "larder.toml: line 1"));
    EXPECT_FALSE(source->find("b", {}));
    remove("larder.toml");
    EXPECT_EQ(changes_after(3), Lines{"b"});
}

TEST_F(HotReload, ReplacesTheAssetBehindItsHandleAndReloadsItsDependants) {
    open({{"a.mtl", "map_Kd t.png"}, {"t.png", "old"}});
    Assets assets;
    ASSERT_TRUE(succeeded(assets.mount(source)));
    const Handle<Bytes> material = assets.load<Bytes>("a.mtl");
    const Handle<Bytes> texture = assets.load<Bytes>("t.png");
    ASSERT_TRUE(assets.wait(material) && assets.wait(texture));

    folder.write("t.png", "newer");
    source->poll();
    source->poll();
    for (int tries = 0; tries < 60'000 && material.version() == 1; ++tries) {
        assets.update();
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    EXPECT_EQ(texture.get()->text(), "newer");
    EXPECT_EQ(material.version(), 2U);
}

TEST(Folder, WatchesOnItsOwnThreadWhileOthersRead) {
    const TempFolder folder;
    write_all(folder, {{"a.mtl", "map_Kd t.png"}, {"t.png", ""}});
    const auto source = *open_folder(folder.path(), {.hot_reload = true, .settle_time = std::chrono::milliseconds{1}});
    const JoiningThread reader{[&](const StopToken& stop) {
        while (!stop.stop_requested()) {
            EXPECT_EQ(described(*source->edges("a.mtl")), Lines{"need t.png"});
            EXPECT_EQ(source->bundles().size(), 1U);
            std::this_thread::yield();
        }
    }};
    for (std::size_t size = 1; size <= 5; ++size) {
        folder.write("t.png", std::string(size, 'x'));
        Lines changes;
        for (int tries = 0; tries < 60'000 && changes.empty(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
            changes = source->take_changes();
        }
        ASSERT_EQ(changes, Lines{"t.png"});
    }
    // Closing does not wait for the next look at the folder.
    EXPECT_TRUE(open_folder(folder.path(), {.hot_reload = true, .settle_time = std::chrono::hours{1}}));
}

}  // namespace
}  // namespace larder::test
