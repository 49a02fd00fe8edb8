#include <larder/core/address.hpp>
#include <larder/unity.hpp>

#include "fixture.hpp"

namespace larder::test::unity {
namespace {

class UnityAddresses : public UnityFolder {
protected:
    std::string canonical(std::string_view address, TypeId type = {}) {
        const Result<AssetInfo> found = source->find(address, type);
        return found ? found->address : found.error().message();
    }
};

TEST_F(UnityAddresses, EverySpellingGivesOneAddress) {
    write_sample();
    open();
    for (const char* address :
         {"art#assets/story.txt", "art#Assets/Story.TXT", "art#story.txt", "ART#STORY", "art#@6"}) {
        EXPECT_EQ(canonical(address), "art#assets/story.txt");
    }
    EXPECT_EQ(canonical("level#level"), "level#Assets/Level.unity");
    EXPECT_EQ(canonical("ship#@6"), "ship#@6");
}

TEST_F(UnityAddresses, TheTypeChoosesAmongNamesAndSubAssets) {
    write_sample();
    open();
    EXPECT_EQ(canonical("art#hero", type_id<UnityTexture>()), "art#assets/hero.png");
    EXPECT_EQ(canonical("art#hero", type_id<UnityAudioClip>()), "art#assets/hero.wav");
    EXPECT_EQ(canonical("art#hero.png[hero_run]"), "art#@4");
    EXPECT_EQ(canonical("art#hero.png[Hero]"), "art#@3");
    EXPECT_EQ(canonical("art#hero.png[Hero]", type_id<UnityTexture>()), "art#assets/hero.png");
    EXPECT_TRUE(failed_with(source->find("art#story", type_id<UnityTexture>()), ErrorCode::wrong_type,
                            "TextAsset, not Texture2D"));

    write({.name = "font",
           .assets = {{"arial.ttf", 2}, {"arial.ttf", 3}},
           .file = {{material(2, "Arial", 3), texture(3, "Font Texture", 1, "rgba")}}});
    open();
    EXPECT_EQ(canonical("font#arial", type_id<UnityTexture>()), "font#@3");
}

TEST_F(UnityAddresses, AnAmbiguousNameListsTheChoices) {
    write_sample();
    open();
    EXPECT_TRUE(failed_with(source->find("art#hero", type_id<Bytes>()), ErrorCode::ambiguous,
                            R"("art#assets/hero.png", "art#assets/hero.wav")"));
    EXPECT_TRUE(failed_with(source->find("level#@1", {}), ErrorCode::ambiguous,
                            R"("level#@BuildPlayer-Level.sharedAssets/1", "level#@BuildPlayer-Level/1")"));
    EXPECT_EQ(canonical("level#@buildplayer-level/1"), "level#@BuildPlayer-Level/1");
    EXPECT_EQ(canonical("level#@20"), "level#@BuildPlayer-Level/20");
}

TEST_F(UnityAddresses, AnExactCaseWinsOverAnother) {
    write({.name = "a",
           .assets = {{"Key", 2}, {"key", 3}},
           .file = {{text_asset(2, "", "upper"), text_asset(3, "", "lower")}}});
    open();
    EXPECT_EQ(read("a#Key"), "upper");
    EXPECT_EQ(read("a#key"), "lower");
    EXPECT_TRUE(failed_with(source->find("a#KEY", {}), ErrorCode::ambiguous));
}

TEST_F(UnityAddresses, CaseIsIgnoredInEveryScript) {
    write(text_bundle("щит"), "e\u0301cran");
    open();
    EXPECT_EQ(read("ÉCRAN#ЩИТ"), "text of щит");
}

TEST_F(UnityAddresses, AnOldSceneBundleListsItsScenesByTheirFiles) {
    const std::string scene = write_file({.objects = {text_asset(1, "mark", "")}, .version = 15});
    folder.write("old.unity3d", write_archive({{"BuildPlayer-Cave.sharedAssets", write_file({.version = 15})},
                                               {"BuildPlayer-Cave", scene}},
                                              {.signature = "UnityWeb", .format = 3}));
    open();
    EXPECT_EQ(canonical("old#cave"), "old.unity3d#Cave.unity");
    EXPECT_EQ(read("old#cave"), scene);
}

TEST_F(UnityAddresses, ANearMissGetsASuggestion) {
    write_sample();
    open();
    EXPECT_TRUE(failed_with(source->find("art#storry", {}), ErrorCode::not_found, R"(did you mean "story"?)"));
    EXPECT_TRUE(failed_with(source->find("paintt#hull", {}), ErrorCode::not_found, R"(did you mean "paint"?)"));
    EXPECT_TRUE(failed_with(source->find("story.txt", {}), ErrorCode::not_found, "bundle#asset"));
    EXPECT_TRUE(failed_with(source->find("art#@99", {}), ErrorCode::not_found, "no object @99"));
}

TEST_F(UnityAddresses, ABundleGoesWithoutItsExtensionOrHash) {
    const std::string hash(32, 'e');
    write(text_bundle("ui"), "c#/ui_" + hash + ".bundle");
    write(text_bundle("fx"), "fx_" + hash + ".bundle");
    write(text_bundle("fx"), "fx_" + std::string(32, '0') + ".bundle");
    open();
    EXPECT_EQ(canonical("c#/ui#ui"), "c#/ui_" + hash + ".bundle#assets/ui.txt");
    EXPECT_TRUE(failed_with(source->find("fx#fx", {}), ErrorCode::ambiguous, hash));
}

TEST_F(UnityAddresses, EveryListedAssetReadsWhateverItIsCalled) {
    const Names keys{"../up", "/root", "@3", "", "a\\b", "a/b", "a//b", "\xff", "x#y", "dot/."};
    BundleSpec bundle{.name = "odd", .assets = {{"editor/only.cs", 0}, {"..", 0}}};
    for (const std::string& key : keys) {
        const auto id = static_cast<std::int64_t>(bundle.assets.size());
        bundle.assets.push_back({key, id});
        bundle.file.objects.push_back(text_asset(id, "", "is " + key));
    }
    write(bundle);
    Names contents;
    open().list([&](const AssetInfo& asset) {
        EXPECT_EQ(*normalize_address(asset.address), asset.address);
        EXPECT_EQ(canonical(asset.address), asset.address);
        EXPECT_EQ(read(asset.address).size(), asset.size) << asset.address;
        if (asset.size > 0) contents.push_back(read(asset.address).substr(3));
    });
    EXPECT_TRUE(std::ranges::is_permutation(contents, keys));
}

TEST_F(UnityAddresses, LinksLeadToTheAssetsThatAreUsed) {
    write_sample();
    open();
    const auto check = [&] {
        EXPECT_EQ(*source->edges("ship#assets/ship.prefab"),
                  (std::vector<Edge>{{EdgeKind::link, "paint#assets/hull.mat", "paint#assets/hull.mat"}}));
        EXPECT_EQ(source->edges("paint#assets/hull.mat")->at(0).target, "art#assets/hero.png");
        EXPECT_EQ(source->edges("level#Assets/Level.unity")->at(0).target, "paint#assets/hull.mat");
        EXPECT_EQ(open_bundles(), Names{});
    };
    check();
    EXPECT_EQ(messages_of(source->scan()), Names{});
    check();
}

TEST_F(UnityAddresses, AScenesFileIsFoundThroughItsHash) {
    const auto entries = scene_entries("Cave", {{text_asset(1, "mark", "")}}, {}, true);
    folder.write("cave", write_archive(entries));
    open();
    EXPECT_EQ(read("cave#cave"), entries[1].bytes);
}

TEST_F(UnityAddresses, APayloadMayLieInAnotherBundle) {
    write_sample();
    write({.name = "thin",
           .assets = {{"far", 2}, {"long", 3}, {"lost", 4}},
           .file = {{streamed_texture(2, "", "cab-ART.resS", 4, 4), streamed_texture(3, "", "CAB-art.resS", 4, 13),
                     streamed_texture(4, "", "CAB-gone.resS", 0, 1)}}});
    open();
    EXPECT_EQ(read("thin#far"), "hero");
    EXPECT_TRUE(failed_with(source->read_now("thin#long"), ErrorCode::corrupt, "past the end of CAB-art.resS"));
    EXPECT_TRUE(failed_with(source->read_now("thin#lost"), ErrorCode::missing_bundle, "CAB-gone.resS"));
}

}  // namespace
}  // namespace larder::test::unity
