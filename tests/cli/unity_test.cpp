#include "catalog_writer.hpp"
#include "core/platform/files.hpp"
#include "run_command.hpp"
#include "support/files.hpp"

#include <gtest/gtest.h>

namespace larder::test {
namespace {

struct UnityBuild : TempFolder {
    UnityBuild() {
        static const auto files = unity::sample_build();
        for (const auto& [name, bytes] : files) write(name, bytes);
    }
};

struct AddressablesBuild : TempFolder {
    AddressablesBuild() {
        for (const auto& [name, bytes] : unity::sample_catalog_bundles()) write(name, bytes);
        write("catalog.json", unity::write_json_catalog(unity::sample_catalog()));
    }
};

/// What `report` puts into its page.
Json report_data_of(const TempFolder& build) {
    const TempFolder out;
    EXPECT_EQ(run_command({"report", build.path(), "-o", out / "page.html"}).status, 0);
    const std::string page = out.read("page.html");
    const std::size_t start = page.rfind('{', page.find("\"title\":"));
    return Json::parse(page.substr(start, page.find("</script>", start) - start));
}

Json record_with(const Json& records, const char* key, std::string_view value) {
    for (const Json& record : records) {
        if (record[key] == value) return record;
    }
    return {};
}

TEST(UnityCommands, LsGivesAssetsLinksAndDependencies) {
    const UnityBuild build;
    const Json listing = run_for_json({"ls", build.path()});
    EXPECT_EQ(listing["assets"].size(), 8U);
    EXPECT_EQ(record_with(listing["assets"], "address", "paint#assets/hull.mat")["links"],
              Json::array({"art#assets/hero.png"}));
    EXPECT_EQ(record_with(listing["assets"], "address", "art#assets/hero.png")["size"], 12);
    EXPECT_EQ(record_with(listing["bundles"], "name", "ship")["dependencies"], Json::array({"paint"}));
    EXPECT_EQ(run_for_json({"ls", build / "art"})["assets"].size(), 3U);
}

TEST(UnityCommands, LoadEndsWithNothingOpen) {
    const UnityBuild build;
    const Json all = run_for_json({"load", build.path()});
    EXPECT_EQ((Json{all["loaded"], all["failed"], all["resident_after"], all["open_bundles_after"]}),
              (Json{8, 0, 0, 0}));
    EXPECT_EQ(run_for_json({"load", build / "ship", "ship#ship"})["loaded"], 1);
}

TEST(UnityCommands, ADamagedBundleIsNamedAndTheRestIsRead) {
    const UnityBuild build;
    build.write("level", build.read("level").substr(0, 200));
    for (const char* command : {"ls", "load", "verify", "dups", "graph"}) {
        EXPECT_TRUE(refused(run_command({command, build.path()}), 1, "level: truncated")) << command;
    }
    EXPECT_EQ(run_for_json({"ls", build.path()}, 1)["assets"].size(), 7U);
    EXPECT_EQ(run_for_json({"dups", build.path()}, 1)["groups"].size(), 1U);
    EXPECT_EQ(run_for_json({"load", build.path(), "ship#ship"})["loaded"], 1);
}

TEST(UnityCommands, VerifyFindsAWrongCrcAndAnAbsentDependency) {
    const UnityBuild build;
    EXPECT_EQ(run_for_json({"verify", build.path(), "--strict"})["ok"], true);
    build.write("ship.manifest", "ManifestFileVersion: 0\nCRC: 12345\n");
    EXPECT_TRUE(refused(run_command({"verify", build.path()}), 1, "ship.manifest says 12345"));
    build.write("ship.manifest", "ManifestFileVersion: 0\nCRC: [\n");
    EXPECT_TRUE(refused(run_command({"verify", build.path()}), 1, "ship.manifest: damaged: line"));

    const TempFolder partial;
    for (const char* file : {"Windows", "paint", "ship", "level"}) partial.write(file, build.read(file));
    const Json verdict = run_for_json({"verify", partial.path()}, 1);
    EXPECT_TRUE(mentions(verdict["errors"].dump(), R"(it depends on \"art\")"));
    EXPECT_EQ(verdict["warnings"], Json::array());
    EXPECT_TRUE(refused(run_command({"ls", partial.path()}), 0, "warning: paint: it depends on \"art\""));
    EXPECT_TRUE(refused(run_command({"load", partial.path(), "ship#ship"}), 1, "\"art\""));
    EXPECT_EQ(run_for_json({"why", partial.path(), "paint#hull"})["chains"].size(), 2U);
}

TEST(UnityCommands, WhyReachesAnObjectThatWasOnlyPulledIn) {
    const UnityBuild build;
    EXPECT_EQ(run_for_json({"why", build.path(), "ship#@6"})["chains"][0]["addresses"],
              Json::array({"ship#assets/ship.prefab", "ship#@6"}));
}

TEST(UnityCommands, ExtractWritesTextAsItIsAndOtherObjectsAsJsonBesideTheirPayloads) {
    const UnityBuild build;
    const TempFolder out;
    run_for_json({"extract", build.path(), "-o", out.path()});
    EXPECT_EQ(out.read("art/assets/story.txt"), "Once upon a time");
    const Json hero = Json::parse(out.read("art/assets/hero.png.json"));
    EXPECT_EQ(hero["class"], "Texture2D");
    EXPECT_EQ(out.read("art/assets/" + hero["fields"]["m_StreamData"]["file"].get<std::string>()), "hero's pixel");
    EXPECT_EQ(out.read("art/assets/hero.wav.m_Resource.bin"), "FSB5 beep");
    EXPECT_EQ(out.read("ship/Texture2D/Noise@6.image_data.bin"), std::string(256, 'p'));
    const std::string hull = out.read("paint/assets/hull.mat.json");
    EXPECT_TRUE(mentions(hull, "\"m_Gloss\": 0.1\n"));
    EXPECT_EQ(Json::parse(hull)["fields"]["m_Texture"]["address"], "art#assets/hero.png");
    EXPECT_EQ(Json::parse(out.read("level/BuildPlayer-Level/GameObject/Tree@20.json"))["name"], "Tree");

    const TempFolder one;
    EXPECT_EQ(run_for_json({"extract", build.path(), "-o", one.path(), "paint#rust"})["files"], 3);
}

TEST(UnityCommands, ExtractStaysInsideItsFolder) {
    const TempFolder root;
    unity::BundleSpec bundle = unity::text_bundle("a");
    bundle.assets[0].path = "../../escaped.txt";
    bundle.file.objects.push_back(unity::text_asset(3, "../../../named", "by name"));
    root.write("build/a", bundle.bytes());
    run_for_json({"extract", root / "build", "-o", root / "out"});
    EXPECT_EQ(root.read("out/a/@2"), "text of a");
    EXPECT_EQ(root.read("out/a/TextAsset/.._.._.._named@3.txt"), "by name");
}

TEST(UnityCommands, DupsProposesASharedBundleAndMarksWhatCannotMove) {
    const UnityBuild build;
    for (const char* name : {"one", "two"}) {
        build.write(name,
                    unity::BundleSpec{.name = name, .file = {{unity::material(2, "Default-Material", 0)}}}.bytes());
    }
    const Json found = run_for_json({"dups", build.path()});
    ASSERT_EQ(found["groups"].size(), 2U);
    const Json& noise = found["groups"][0];
    EXPECT_EQ((Json{noise["size"], noise["wasted"], noise["movable"]}), (Json{304, 304, true}));
    EXPECT_LT(noise["download_saving"], noise["wasted"]);
    EXPECT_EQ(noise["copies"][1], Json::parse(R"({"name": "Noise", "bundle": "ship", "address": "ship#@6",
                                                  "pulled_in_by": ["ship#assets/ship.prefab"]})"));
    EXPECT_EQ(found["groups"][1]["movable"], false);
    EXPECT_TRUE(mentions(found["groups"][1]["remedy"].get<std::string>(), "built into Unity"));
    ASSERT_EQ(found["proposals"].size(), 1U);
    EXPECT_EQ(found["proposals"][0]["move"], Json::array({"Texture2D Noise"}));
    EXPECT_EQ(found["proposals"][0]["shared_by"], Json::array({"paint", "ship"}));
}

TEST(UnityCommands, DiffSeesAChangeInWhatAnAssetPullsIn) {
    const UnityBuild before;
    const UnityBuild after;
    unity::BundleSpec paint = unity::sample_bundles()[1];
    paint.file.objects[2] = unity::texture(4, "Noise", 8, std::string(256, 'q'));
    after.write("paint", paint.bytes());
    const Json difference = run_for_json({"diff", before.path(), after.path()});
    EXPECT_EQ(difference["changed"], Json::array({"paint#assets/rust.mat"}));
    EXPECT_EQ(difference["download_bytes"], paint.bytes().size());
}

TEST(UnityCommands, ReportShowsTheDuplicates) {
    const UnityBuild build;
    const TempFolder out;
    EXPECT_EQ(run_command({"report", build.path(), "-o", out / "page.html"}).status, 0);
    EXPECT_TRUE(mentions(out.read("page.html"), "Texture2D Noise"));
}

TEST(UnityCommands, ReportHasKeysClassesAndWhatEachAssetLoadsInAll) {
    const AddressablesBuild build;
    const Json data = report_data_of(build);
    const auto cell = [&](const char* column, const char* address) {
        const Json& addresses = data["assets"]["addresses"];
        const auto row = std::find(addresses.begin(), addresses.end(), address) - addresses.begin();
        return data["assets"][column].at(static_cast<std::size_t>(row));
    };
    EXPECT_EQ(cell("keys", "Windows/art.bundle#assets/hero.png"), Json::array({"Hero", unity::hero_guid}));
    EXPECT_EQ(cell("classes", "ship.bundle#assets/ship.prefab"), "GameObject");
    EXPECT_EQ(cell("classes", "level#1.bundle#Assets/Level.unity"), "Scene");
    EXPECT_EQ(data["duplicates"]["groups"][0]["subject"], "Texture2D Noise");

    // A material is 24 bytes. One pulls in a texture of 304; the other's has 72, and 12 more that are streamed.
    EXPECT_EQ(cell("totals", "Windows/packed/paint.bundle#assets/rust.mat"), 24 + 304);
    EXPECT_EQ(cell("totals", "Windows/packed/paint.bundle#assets/hull.mat"), 24 + 72 + 12);
    EXPECT_GT(cell("totals", "ship.bundle#assets/ship.prefab"), 304 + 24 + 72 + 12);
    EXPECT_GT(cell("totals", "level#1.bundle#Assets/Level.unity"), 24 + 72 + 12);
}

TEST(UnityCommands, LsShowsKeysLabelsAndWhereTheCatalogAndTheFolderDiffer) {
    const AddressablesBuild build;
    std::filesystem::rename(internal::to_native(build / "ship.bundle"), internal::to_native(build / "old.bundle"));
    const Json listing = run_for_json({"ls", build.path()});
    const Json hero = record_with(listing["assets"], "address", "Windows/art.bundle#assets/hero.png");
    EXPECT_EQ(hero["keys"], Json::array({"Hero", unity::hero_guid}));
    EXPECT_EQ(hero["labels"], Json::array({"actors", "pre_load"}));
    EXPECT_FALSE(record_with(listing["assets"], "address", "old.bundle#assets/ship.prefab").contains("keys"));
    EXPECT_EQ(listing["stale_bundles"], Json::array({"old.bundle"}));
    EXPECT_EQ(listing["absent_assets"],
              Json::parse(R"([{"keys": ["Player"], "labels": ["actors"], "bundle": "ship.bundle"},
                                                        {"keys": ["Splash"], "labels": [], "bundle": null}])"));
    const std::string text = run_command({"ls", build.path()}).out;
    for (const char* words : {"also called Hero", "labelled actors", "stale:", "  Player\n", "built into the player"}) {
        EXPECT_TRUE(mentions(text, words));
    }
}

TEST(UnityCommands, LoadTakesAnAddressAGuidOrALabel) {
    const AddressablesBuild build;
    for (const auto& [key, count] :
         {std::pair<std::string, int>{"Materials\\Hull", 1}, {unity::hero_guid, 1}, {"actors", 2}}) {
        const Json outcome = run_for_json({"load", build.path(), key});
        EXPECT_EQ((Json{outcome["loaded"], outcome["open_bundles_after"]}), (Json{count, 0})) << key;
    }
    EXPECT_TRUE(refused(run_command({"load", build.path(), "Playr"}), 1, R"(did you mean "Player"?)"));
    std::filesystem::remove(internal::to_native(build / "ship.bundle"));
    EXPECT_TRUE(
        refused(run_command({"load", build.path(), "actors"}), 1, "ship.bundle: this bundle is part of the build"));
}

TEST(UnityCommands, EveryCommandWarnsOfWhatItDoesNotRead) {
    const UnityBuild build;
    build.write("ship", build.read("ship") + "more");
    build.write("extra.bundle", "");
    for (std::vector<std::string> words :
         {std::vector<std::string>{"ls"}, {"verify"}, {"dups"}, {"load", "ship#ship"}}) {
        words.insert(words.begin() + 1, build.path());
        const Json warnings = run_for_json(words)["warnings"];
        ASSERT_EQ(warnings.size(), 2U) << words[0];
        EXPECT_EQ((Json{warnings[0]["address"], warnings[1]["address"]}), Json::array({"extra.bundle", "ship"}));
    }
}

}  // namespace
}  // namespace larder::test
