#include <larder/assets.hpp>
#include <larder/scene.hpp>
#include <larder/unity.hpp>

#include "catalog_writer.hpp"
#include "counting_memory.hpp"
#include "fixture.hpp"
#include "unity/verify.hpp"

namespace larder::test::unity {
namespace {

using internal::unity::verify_build;

class UnityAddressables : public UnityFolder {
protected:
    void write_bundles() {
        static const auto files = sample_catalog_bundles();
        for (const auto& [name, bytes] : files) folder.write(name, bytes);
    }

    void write_build() {
        static const std::string catalog = write_binary_catalog(sample_catalog(), 2);
        write_bundles();
        folder.write("catalog.bin", catalog);
    }

    /// A catalog whose address `key` is a TextAsset with `contents`, in the bundle `file` beside it.
    void write_text_build(const std::string& catalog, const std::string& file, const std::string& contents,
                          const std::string& key = "Text") {
        const BundleSpec bundle{.name = "text", .assets = {{"0", 2}}, .file = {{text_asset(2, "text", contents)}}};
        write(bundle, catalog.substr(0, catalog.rfind('/') + 1) + file);
        folder.write(catalog, write_json_catalog(
                                  {{catalog_entry(bundle, "https://example.invalid/" + file)}, {{key, "0", {0}}}}));
    }

    /// The one spelling of an address, or the error's message.
    std::string spelling(std::string_view address, TypeId type = {}) {
        const Result<AssetInfo> info = source->find(address, type);
        return info ? info->address : info.error().message();
    }
};

TEST_F(UnityAddressables, AnAddressOrAGuidLoadsItsAssetFromEveryFormOfCatalog) {
    write_bundles();
    const CatalogSpec spec = sample_catalog();
    for (const auto& [file, bytes] : {std::pair{"catalog.json", write_json_catalog(spec)},
                                      {"catalog.bin", write_binary_catalog(spec, 1)},
                                      {"catalog.bundle", write_catalog_bundle(write_json_catalog(spec))},
                                      {"catalog.bundle", write_catalog_bundle(write_binary_catalog(spec, 3))}}) {
        SCOPED_TRACE(file);
        folder.write(file, bytes);
        open();
        EXPECT_EQ(read("Hero"), "hero's pixel");
        EXPECT_EQ(read(hero_guid), "hero's pixel");
        EXPECT_EQ(read("Texts/\xe7\x89\xa9\xe8\xaa\x9e #1"), "Once upon a time");
        EXPECT_EQ(spelling("Materials/Hull"), "Windows/packed/paint.bundle#assets/hull.mat");
        EXPECT_EQ(spelling("First level"), "level#1.bundle#Assets/Level.unity");
        const auto verdict = verify_build(build());
        EXPECT_EQ(messages_of(verdict.errors), Names{});
        EXPECT_EQ(messages_of(verdict.warnings), Names{});
        EXPECT_EQ(verdict.crcs_checked, 3U);
        remove(file);
    }
}

TEST_F(UnityAddressables, KeysCombineWithTypesSubAssetsAndBundleNames) {
    write_build();
    open();
    EXPECT_EQ(spelling("Hero", type_id<UnityAudioClip>()), "Windows/art.bundle#assets/hero.wav");
    EXPECT_EQ(spelling("Hero[Hero_run]"), "Windows/art.bundle#@4");
    EXPECT_EQ(spelling(hero_guid + "[Hero_run]"), "Windows/art.bundle#@4");
    for (const char* address : {"player", "ship#Player", "ship#ship", "ship.bundle#assets/ship.prefab"}) {
        EXPECT_EQ(spelling(address), "ship.bundle#assets/ship.prefab");
    }
    EXPECT_TRUE(failed_with(source->find("Hero", type_id<Prefab>()), ErrorCode::wrong_type, "Texture2D"));
    EXPECT_TRUE(failed_with(source->find("Windows/art#Player", {}), ErrorCode::not_found, "the bundle has no asset"));
}

TEST_F(UnityAddressables, AKeyThatLoadsNothingSaysWhy) {
    write_build();
    open();
    EXPECT_TRUE(failed_with(source->find("Palyer", {}), ErrorCode::not_found, R"(did you mean "Player"?)"));
    EXPECT_TRUE(failed_with(source->find("actors", {}), ErrorCode::not_found, "it is a label"));
    EXPECT_TRUE(failed_with(source->find("Splash", {}), ErrorCode::not_found, "Resources"));
}

TEST_F(UnityAddressables, EverySpellingIsOneAssetAndALabelIsAGroup) {
    write_build();
    open();
    Assets assets{{.workers = 0}};
    add_unity_loaders(assets);
    ASSERT_TRUE(succeeded(assets.mount(source)));
    const auto by_key = assets.load<Prefab>("Player");
    const auto by_path = assets.load<Prefab>("ship#ship");
    ASSERT_TRUE(succeeded(assets.wait(by_key)));
    ASSERT_TRUE(succeeded(assets.wait(by_path)));
    EXPECT_EQ(by_key.get(), by_path.get());
    EXPECT_TRUE(succeeded(assets.wait(assets.load<Scene>("First level"))));

    std::map<std::string, Names> labels;
    source->list([&](const AssetInfo& asset) {
        if (!asset.labels.empty()) labels[asset.address] = asset.labels;
    });
    EXPECT_EQ(labels, (std::map<std::string, Names>{{"Windows/art.bundle#assets/hero.png", {"actors", "pre_load"}},
                                                    {"Windows/art.bundle#assets/story.txt", {"pre_load"}},
                                                    {"ship.bundle#assets/ship.prefab", {"actors"}}}));
    const Group actors = assets.load_group({.label = "actors"});
    ASSERT_TRUE(succeeded(assets.wait(actors)));
    Names members;
    for (const AnyHandle& member : actors.members()) members.emplace_back(member.address());
    EXPECT_EQ(members, (Names{"Windows/art.bundle#assets/hero.png", "ship.bundle#assets/ship.prefab"}));
}

TEST_F(UnityAddressables, MountingOpensNoBundleAndTheCatalogTellsTheRest) {
    write_build();
    CountingMemory memory;
    open({.memory = &memory});
    EXPECT_LT(memory.total, folder.read("catalog.bin").size() + 256);
    const UnityBundleInfo ship = *source->describe("ship");
    EXPECT_EQ(ship.dependencies, (Names{"Windows/art.bundle", "Windows/packed/paint.bundle"}));
    EXPECT_EQ(ship.hash, "abababababababababababababababab");
    EXPECT_EQ(ship.crc, crc_of(sample_bundles()[2].entries()));
    const auto listed = source->addressables();
    ASSERT_EQ(listed.size(), 7U);
    const UnityAddressable& hero = *std::ranges::find(listed, hero_guid, &UnityAddressable::guid);
    EXPECT_EQ((Names{hero.key, hero.bundle, hero.asset, hero.catalog}),
              (Names{"Hero", "Windows/art.bundle", "assets/hero.png", "catalog.bin"}));
    source.reset();
}

TEST_F(UnityAddressables, NothingBindsToAStaleBundle) {
    write_build();
    const std::string stale = "Windows/art_" + std::string(32, '0') + ".bundle";
    BundleSpec old = sample_bundles()[0];
    old.more_entries[0].bytes = "....older pixels";
    write(old, stale);
    write(old, "Windows/packed/art.bundle");
    open();
    {
        const Storage held = source->find("Player", {})->storage;
        EXPECT_EQ(open_bundles(), (Names{"Windows/art.bundle", "Windows/packed/paint.bundle", "ship.bundle"}));
    }
    EXPECT_EQ(read("Windows/art#hero.png"), "hero's pixel");
    EXPECT_EQ(read(stale + "#hero.png"), "older pixels");
    const std::string why = ": stale: the catalog does not name it, so it is left from another build";
    EXPECT_EQ(messages_of(verify_build(build()).warnings), (Names{stale + why, "Windows/packed/art.bundle" + why}));

    remove("Windows/art.bundle");
    remove("Windows/packed/art.bundle");
    open({.allow_missing_dependencies = true});
    EXPECT_TRUE(failed_with(source->find("Windows/art#hero.png", {}), ErrorCode::missing_bundle));
    const Storage held = source->find("Player", {})->storage;
    EXPECT_EQ(open_bundles(), (Names{"Windows/packed/paint.bundle", "ship.bundle"}));
}

TEST_F(UnityAddressables, AnAbsentBundleIsNamedWithItsPlaceAndMayArriveLater) {
    write_build();
    remove("ship.bundle");
    open();
    const std::string absent =
        "ship.bundle: this bundle is part of the build, but is not in the folder; catalog.bin has "
        "it at https://example.invalid/v1/Windows/ship.bundle?token=a/b";
    EXPECT_EQ(spelling("Player"), "Player -> " + absent);
    EXPECT_EQ(messages_of(verify_build(build()).errors), Names{absent});
    write_bundles();
    EXPECT_EQ(spelling("Player"), "ship.bundle#assets/ship.prefab");
}

TEST_F(UnityAddressables, VerifyChecksSizesCrcsAndAssets) {
    write_bundles();
    CatalogSpec spec = sample_catalog();
    const std::string size = std::to_string(spec.bundles[0].size);
    const std::string crc = std::to_string(spec.bundles[1].crc);
    spec.bundles[0].size = 1;
    spec.bundles[1].crc = 2;
    spec.assets.push_back({"Ghost", "assets/ghost.prefab", {2, 1, 0}});
    folder.write("catalog.json", write_json_catalog(spec));
    open();
    EXPECT_EQ(
        messages_of(verify_build(build()).errors),
        (Names{"Windows/art.bundle: damaged: its size is " + size + ", and catalog.json says 1",
               "Windows/packed/paint.bundle: damaged: its CRC is " + crc + ", and catalog.json says 2",
               R"(ship.bundle: catalog.json says that it holds "assets/ghost.prefab", and it does not, so the two )"
               "may be from different builds"}));
    EXPECT_TRUE(failed_with(open({.check_crc = true}).find("Hero", {}), ErrorCode::corrupt, "its size is"));
}

TEST_F(UnityAddressables, TheNewestCatalogOfAProjectWinsUnlessAnotherIsOpened) {
    write_text_build("catalog_1.10.json", "new.bundle", "new");
    write_text_build("catalog_1.9.json", "old.bundle", "old");
    write_text_build("catalog.json", "first.bundle", "first");
    write_text_build("catalog_extra.json", "extra.bundle", "more", "Extra");
    open();
    EXPECT_EQ(read("Text"), "new");
    EXPECT_EQ(read("Extra"), "more");
    const Names warnings = messages_of(verify_build(build()).warnings);
    ASSERT_EQ(warnings.size(), 4U);
    EXPECT_EQ(warnings[0], "catalog_1.9.json: this catalog is not used, since catalog_1.10.json is newer");
    EXPECT_TRUE(warnings[3].starts_with("old.bundle: stale"));

    EXPECT_TRUE(is_unity_build(folder / "catalog_1.9.json"));
    source = *open_unity(folder / "catalog_1.9.json");
    EXPECT_EQ(read("Text"), "old");
}

TEST_F(UnityAddressables, ADamagedCatalogIsNamedAndNoOlderOneStandsIn) {
    write_text_build("catalog_1.json", "old.bundle", "old");
    write_text_build("catalog_2.json", "new.bundle", "new");
    folder.write("catalog_2.json", folder.read("catalog_2.json").substr(0, 200));
    open();
    EXPECT_TRUE(failed_with(source->find("Text", {}), ErrorCode::not_found, "catalog_2.json: truncated"));
    EXPECT_EQ(read("new#0"), "new");
    EXPECT_EQ(verify_build(build()).errors.at(0).address(), "catalog_2.json");
    EXPECT_EQ(source->scan().at(0).address(), "catalog_2.json");
}

TEST_F(UnityAddressables, PlatformsSideBySideKeepToTheirOwnBundles) {
    write_text_build("Android/catalog_1.json", "text.bundle", "for a robot");
    write_text_build("iOS/catalog_1.json", "text.bundle", "for a fruit, and of another size");
    open();
    EXPECT_TRUE(failed_with(source->find("Text", {}), ErrorCode::ambiguous, "Android/text.bundle#Text"));
    EXPECT_EQ(read("Android/text#Text"), "for a robot");
    remove("Android/text.bundle");
    open();
    EXPECT_TRUE(failed_with(source->find("Android/text#Text", {}), ErrorCode::missing_bundle));
}

TEST_F(UnityAddressables, TheCatalogAndItsRemoteBundlesMayLieInFoldersOfTheirOwn) {
    for (const auto& [name, bytes] : sample_catalog_bundles()) {
        folder.write((name.starts_with("Windows") ? "aa/" : "ServerData/Windows/") + name, bytes);
    }
    folder.write("aa/catalog.json", write_json_catalog(sample_catalog()));
    open();
    EXPECT_EQ(spelling("Player"), "ServerData/Windows/ship.bundle#assets/ship.prefab");
}

TEST_F(UnityAddressables, ACatalogCannotLeadOutOfTheFolder) {
    write(text_bundle("secret"));
    folder.write("aa/catalog.json", write_json_catalog({{{"../secret", runtime_path + "/../secret"}},
                                                        {{"Key", "assets/secret.txt", {0}}}}));
    source = *open_unity(folder / "aa");
    EXPECT_TRUE(failed_with(source->find("Key", {}), ErrorCode::missing_bundle, "../secret"));
}

TEST_F(UnityAddressables, ACatalogIsReadWhicheverMemberComesFirst) {
    write_text_build("catalog.json", "text.bundle", "found");
    folder.write("catalog.json",
                 folder.read("catalog.json").insert(1, R"("other":")" + std::string(5000, 'x') + "\","));
    open();
    EXPECT_EQ(read("Text"), "found");
}

TEST_F(UnityAddressables, OtherFilesCalledCatalogAreLeftAlone) {
    folder.write("catalog.json", R"({"items": ["sword"]})");
    folder.write("catalog.bin", "swords");
    EXPECT_FALSE(is_unity_build(folder.path()));
    write(text_bundle("catalog"), "catalog.bundle");
    EXPECT_EQ(open().addressables().size(), 0U);
    EXPECT_EQ(messages_of(verify_build(build()).warnings), Names{});
}

}  // namespace
}  // namespace larder::test::unity
