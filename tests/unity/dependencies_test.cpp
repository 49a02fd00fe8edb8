#include "fixture.hpp"
#include "support/threads.hpp"
#include "unity/verify.hpp"

#include <thread>

namespace larder::test::unity {
namespace {

using internal::unity::verify_build;

class UnityDependencies : public UnityFolder {
protected:
    Names direct(std::string_view bundle) { return source->describe(bundle)->dependencies; }

    Names held_by(std::string_view bundle) {
        const Result<Storage> held = source->hold(bundle);
        return held ? open_bundles() : Names{held.error().message()};
    }
};

TEST_F(UnityDependencies, ComeFromTheManifestBundleThenTheTextsThenTheExternals) {
    for (const char* name : {"b", "c", "sub/d", "e"}) write(text_bundle(name));
    const BundleSpec bundle = text_bundle("a", {"e"});
    write(bundle);
    write(manifest_bundle({{"a", {"b"}}, {"b", {}}}), "Out");
    folder.write("Out.manifest", build_manifest_text({{"a", {"c"}}, {"c", {}}}));
    folder.write("a.manifest", bundle_manifest_text(bundle, {"sub/d"}));
    for (const auto& [file, expected] :
         {std::pair{"", "b"}, {"Out", "c"}, {"Out.manifest", "sub/d"}, {"a.manifest", "e"}}) {
        if (*file != '\0') remove(file);
        open();
        EXPECT_EQ(direct("a"), Names{expected});
    }
}

TEST_F(UnityDependencies, DescribeGivesTheClosureTheHashAndTheCrc) {
    write_sample();
    const UnityBundleInfo ship = *open().describe("SHIP");
    EXPECT_EQ(ship.name, "ship");
    EXPECT_EQ(ship.dependencies, Names{"paint"});
    EXPECT_EQ(ship.all_dependencies, (Names{"art", "paint"}));
    EXPECT_EQ(ship.hash, "03030303030303030303030303030303");
    EXPECT_EQ(ship.crc, crc_of(sample_bundles()[2].entries()));
}

TEST_F(UnityDependencies, WithAManifestMountingReadsNoOtherBundle) {
    write_sample();
    for (const char* name : {"art", "paint", "ship", "level"}) folder.write(name, "not here yet");
    open();
    EXPECT_EQ(source->describe("ship")->all_dependencies, (Names{"art", "paint"}));
    EXPECT_TRUE(failed_with(source->hold("art"), ErrorCode::corrupt, "art: truncated"));
    write_sample();
    EXPECT_EQ(held_by("ship"), (Names{"art", "paint", "ship"}));
}

TEST_F(UnityDependencies, TheManifestBundleIsFoundInARenamedFolderWithNoTexts) {
    write(text_bundle("a"));
    write(text_bundle("b"));
    write(manifest_bundle({{"a", {"b"}}, {"b", {}}}), "Release7");
    open();
    EXPECT_EQ(direct("a"), Names{"b"});
}

TEST_F(UnityDependencies, TextManifestsReadAsPeopleSaveThem) {
    write(text_bundle("b"), "Sub/B");
    const BundleSpec bundle = text_bundle("a");
    write(bundle);
    std::string windows = "\xef\xbb\xbf";
    std::string wide = "\xff\xfe";
    for (const char letter : bundle_manifest_text(bundle, {"sub/b"})) {
        windows += letter == '\n' ? "\r\n" : letter == '/' ? "\\" : std::string{letter};
        wide += {letter, '\0'};
    }
    for (const std::string& text : {windows, wide}) {
        folder.write("a.manifest", text);
        open({.check_crc = true});
        EXPECT_EQ(held_by("a"), (Names{"Sub/B", "a"}));
        EXPECT_TRUE(source->describe("a")->crc);
    }
}

TEST_F(UnityDependencies, TheScriptablePipelinesManifestGivesDependenciesHashesAndCrcs) {
    const std::string odd_name = "[ui] it's #1";
    const std::string hash(32, 'c');
    const BundleSpec bundle = text_bundle("a");
    write(bundle);
    write(text_bundle("b"), odd_name);
    write(text_bundle("c"), "c_" + hash);
    const auto info = [&](int number, const std::string& name, std::uint32_t crc) {
        return "    Info_" + std::to_string(number) + ":\r\n      Name: " + name + "\r\n      Hash: " + hash +
               "\r\n      CRC: " + std::to_string(crc) + "\r\n      Dependencies: {}\r\n";
    };
    folder.write("Out.manifest",
                 "ManifestFileVersion: 1\r\nCompatibilityAssetBundleManifest:\r\n  AssetBundleInfos:\r\n" +
                     info(0, "a", crc_of(bundle.entries())) + "        Dependency_0: " + odd_name +
                     "\r\n        Dependency_1: c\r\n" + info(1, odd_name, 7) + info(2, "c", 0) + info(3, "gone", 0));
    const UnityBundleInfo described = *open().describe("a");
    EXPECT_EQ(described.dependencies, (Names{odd_name, "c_" + hash}));
    EXPECT_EQ(described.hash, hash);
    EXPECT_EQ(described.crc, crc_of(bundle.entries()));
    EXPECT_EQ(messages_of(verify_build(build()).errors),
              (Names{odd_name + ": damaged: its CRC is " + std::to_string(crc_of(text_bundle("b").entries())) +
                         ", and Out.manifest says 7",
                     "gone: this bundle is part of the build, but is not in the folder"}));

    folder.write("Out.manifest", "ManifestFileVersion: 1\nCompatibilityAssetBundleManifest:\n  AssetBundleInfos: [\n");
    const Names errors = messages_of(open().scan());
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_TRUE(errors[0].starts_with("Out.manifest: damaged: line")) << errors[0];
}

TEST_F(UnityDependencies, BundlesCloseWithTheirLastUser) {
    write_sample();
    open();
    EXPECT_EQ(open_bundles(), Names{});
    Storage ship = source->find("ship#ship", {})->storage;
    ReadData level = *source->read_now("level#level");
    EXPECT_EQ(open_bundles(), (Names{"art", "level", "paint", "ship"}));
    ship.reset();
    EXPECT_EQ(open_bundles(), (Names{"art", "level", "paint"}));
    level.storage.reset();
    EXPECT_EQ(open_bundles(), Names{});
    source.reset();
    EXPECT_EQ(level.bytes.text(), sample_scene()[1].bytes);
}

TEST_F(UnityDependencies, ACycleOpensAndClosesWhole) {
    write(text_bundle("a", {"b"}));
    write(text_bundle("b", {"a", "c"}));
    write(text_bundle("c"));
    open();
    EXPECT_EQ(source->describe("a")->all_dependencies, (Names{"b", "c"}));
    Storage first = *source->hold("a");
    Storage second = *source->hold("b");
    first.reset();
    EXPECT_EQ(open_bundles(), (Names{"a", "b", "c"}));
    second.reset();
    EXPECT_EQ(open_bundles(), Names{});
}

TEST_F(UnityDependencies, AChainHeldFromTheBottomUpClosesFromTheTopDown) {
    constexpr int length = 40;
    write(text_bundle("0"));
    for (int link = 1; link < length; ++link) write(text_bundle(std::to_string(link), {std::to_string(link - 1)}));
    open();
    Storage top;
    Storage middle;
    for (int link = 0; link < length; ++link) {
        top = *source->hold(std::to_string(link));
        if (link == 9) middle = top;
    }
    EXPECT_EQ(open_bundles().size(), std::size_t{length});
    top.reset();
    EXPECT_EQ(open_bundles().size(), 10U);
    middle.reset();
    EXPECT_EQ(open_bundles(), Names{});
}

TEST_F(UnityDependencies, LoadingFollowsWhatTheManifestOmitsAndVerifyWarns) {
    write(text_bundle("a", {"b"}));
    write(text_bundle("b"));
    write(manifest_bundle({{"a", {}}, {"b", {}}}));
    open();
    EXPECT_EQ(direct("a"), Names{});
    EXPECT_EQ(held_by("a"), (Names{"a", "b"}));
    const auto verdict = verify_build(build());
    EXPECT_EQ(messages_of(verdict.errors), Names{});
    EXPECT_EQ(messages_of(verdict.warnings),
              Names{R"(a: it refers to "b", which the manifest does not list as its dependency)"});
}

TEST_F(UnityDependencies, VariantsCanBeChosen) {
    for (const std::string variant : {"hd", "sd"}) {
        BundleSpec art = text_bundle("art");
        art.file.objects = {text_asset(2, "art", variant)};
        write(art, "art." + variant);
    }
    write(text_bundle("a", {"art"}));
    for (const bool with_manifest : {false, true}) {
        if (with_manifest) write(manifest_bundle({{"a", {"art.hd"}}, {"art.hd", {}}, {"art.sd", {}}}));
        open();
        EXPECT_EQ(held_by("a"), (Names{"a", "art.hd"}));
        EXPECT_TRUE(failed_with(source->find("art#art", {}), ErrorCode::ambiguous, R"("art.hd", "art.sd")"));
        open({.variants = {"tiny", "sd"}});
        EXPECT_EQ(held_by("a"), (Names{"a", "art.sd"}));
        EXPECT_EQ(direct("a"), Names{"art.sd"});
        EXPECT_EQ(read("art#art"), "sd");
        EXPECT_EQ(read("art.hd#art"), "hd");
    }
}

TEST_F(UnityDependencies, BuildsSideBySideKeepToTheirOwnFolders) {
    for (const std::string platform : {"android/", "ios/"}) {
        write(text_bundle("a", {"b"}), platform + 'a');
        write(text_bundle("b"), platform + 'b');
    }
    open();
    EXPECT_EQ(held_by("ios/a"), (Names{"ios/a", "ios/b"}));
}

TEST_F(UnityDependencies, AMissingOneIsNamedAndMayArriveLater) {
    write_sample();
    remove("art");
    open();
    EXPECT_TRUE(failed_with(source->find("ship#ship", {}), ErrorCode::missing_bundle,
                            R"(ship#ship -> ship -> paint: it depends on "art", which is not in the folder)"));
    EXPECT_EQ(open_bundles(), Names{});
    EXPECT_EQ(verify_build(build()).errors.size(), 2U);
    write_sample();
    EXPECT_EQ(held_by("ship"), (Names{"art", "paint", "ship"}));
}

TEST_F(UnityDependencies, WithoutAManifestAMissingOneIsNamedAsWellAsCanBe) {
    BundleSpec knows = text_bundle("a", {"gone"});
    knows.named_dependencies = {"common.bundle"};
    write(knows);
    write(text_bundle("b", {"gone"}));
    open();
    EXPECT_TRUE(failed_with(source->hold("a"), ErrorCode::missing_bundle, "common.bundle"));
    EXPECT_TRUE(failed_with(source->hold("b"), ErrorCode::missing_bundle, "cab-gone"));
    EXPECT_EQ(*source->edges("b#b"), (std::vector<Edge>{{EdgeKind::link, "cab-gone", ""}}));
    open({.allow_missing_dependencies = true});
    EXPECT_EQ(read("b#b"), "text of b");
}

TEST_F(UnityDependencies, ASingleBundleLoadsWithoutThem) {
    write_sample();
    source = *open_unity(folder / "paint");
    EXPECT_EQ(held_by("paint"), Names{"paint"});
    EXPECT_EQ(direct("paint"), Names{"art"});
    const auto verdict = verify_build(build());
    EXPECT_EQ(verdict.crcs_checked, 1U);
    EXPECT_EQ(messages_of(verdict.errors), Names{});
    EXPECT_EQ(messages_of(verdict.warnings), Names{R"(paint: it depends on "art", which was not opened)"});
}

TEST_F(UnityDependencies, AManifestCannotLeadOutOfTheFolder) {
    write(text_bundle("secret"));
    write(text_bundle("a"), "build/a");
    write(manifest_bundle({{"a", {"../secret"}}, {"../secret", {}}}), "build/build");
    source = *open_unity(folder / "build");
    EXPECT_TRUE(failed_with(source->hold("a"), ErrorCode::missing_bundle, "../secret"));
}

TEST_F(UnityDependencies, AWrongCrcFailsVerifyAndAnOpenThatChecks) {
    write_sample();
    write(text_bundle("art"));
    EXPECT_TRUE(failed_with(open({.check_crc = true}).hold("ship"), ErrorCode::corrupt,
                            "ship -> paint -> art: damaged: its CRC is"));
    open();
    const auto verdict = verify_build(build());
    ASSERT_EQ(verdict.errors.size(), 1U);
    EXPECT_EQ(verdict.errors[0].address(), "art");
    EXPECT_EQ(verdict.crcs_checked, 2U);
}

TEST_F(UnityDependencies, VerifyNoticesBundlesFromDifferentBuilds) {
    write(sample_bundles()[1]);
    write({.name = "art"});
    open();
    EXPECT_EQ(
        messages_of(verify_build(build()).warnings),
        Names{R"(paint: "art" lacks 1 of the objects that it refers to, so the two may be from different builds)"});
}

TEST_F(UnityDependencies, ThreadsMayReadAndDropAtOnce) {
    write_sample();
    open();
    const auto reader = [&] {
        for (int round = 0; round < 50; ++round) {
            EXPECT_EQ(read("art#hero.wav"), "FSB5 beep");
            EXPECT_EQ(read("paint#@4"), std::string(256, 'p'));
            EXPECT_TRUE(succeeded(source->edges("ship#ship")));
        }
    };
    {
        const JoiningThread others[] = {JoiningThread{reader}, JoiningThread{reader}};
        EXPECT_EQ(messages_of(source->scan()), Names{});
    }
    EXPECT_EQ(open_bundles(), Names{});
}

}  // namespace
}  // namespace larder::test::unity
