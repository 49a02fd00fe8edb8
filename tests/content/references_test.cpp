#include "surveys.hpp"

#include <atomic>
#include <map>
#include <stdexcept>

namespace larder::test {
namespace {

/// Surveys a material that holds `reference`, among textures with assorted names.
internal::Survey survey_with_texture(const std::string& reference) {
    return survey_of({{"models/m.mtl", "map_Kd " + reference},
                      {"models/tex/a b.png", ""},
                      {"models/é.png", ""},
                      {"art/wood.png", ""},
                      {"art/stone/dup.png", ""},
                      {"art/brick/dup.png", ""},
                      {"models/Both.png", ""},
                      {"both.png", ""}});
}

TEST(References, TheFormatsOwnRuleGivesNoWarning) {
    for (const char* reference : {"tex/a b.png", R"(.\tex\\a b.png)", "../models/./tex/a b.png"}) {
        const auto survey = survey_with_texture(reference);
        EXPECT_EQ(edges_of(survey, "models/m.mtl"), Lines{"need models/tex/a b.png"});
        EXPECT_EQ(survey.files.at(5).edges.at(0).reference, reference);
        EXPECT_EQ(warnings_in(survey), "");
    }
}

TEST(References, TheOneFileThatFitsIsUsedWithAWarning) {
    const FileList cases{{"TEX/A B.PNG", "models/tex/a b.png"},
                         {"tex/a%20b.png", "models/tex/a b.png"},
                         {"e\u0301.png", "models/é.png"},
                         {"É.png", "models/é.png"},
                         {"art/wood.png", "art/wood.png"},
                         {"/art/wood.png", "art/wood.png"},
                         {"wood.png", "art/wood.png"},
                         {"../../art/wood.png", "art/wood.png"},
                         {R"(C:\\Users\\Kim\\WOOD.png)", "art/wood.png"},
                         {"/home/kim/stone/dup.png", "art/stone/dup.png"},
                         {R"(\\server\brick\dup.png)", "art/brick/dup.png"},
                         {"file:///D:/a%20b.png", "models/tex/a b.png"}};
    for (const auto& [reference, target] : cases) {
        const auto survey = survey_with_texture(std::string{reference});
        EXPECT_EQ(edges_of(survey, "models/m.mtl"), Lines{"need " + std::string{target} + " (recovered)"});
        EXPECT_TRUE(holds(warnings_in(survey), "models/m.mtl: \"" + std::string{reference} +
                                                   "\" is not there as written; using \"" + std::string{target}));
    }
}

TEST(References, OtherwiseTheWarningNamesTheCandidates) {
    const FileList cases{
        {"C:/dup.png", R"(could be "art/brick/dup.png" or "art/stone/dup.png")"},
        {"both.png", R"(could be "models/Both.png" or "both.png")"},
        {"dup.png", R"("dup.png" is missing; did you mean "art/brick/dup.png" or "art/stone/dup.png"?)"},
        {"../../art/dup.png", "is not inside the content folder"},
        {".cache/x.png", "is hidden"},
        {"https://example.com/wood.png", "is a URL"}};
    for (const auto& [reference, words] : cases) {
        const auto survey = survey_with_texture(std::string{reference});
        EXPECT_EQ(edges_of(survey, "models/m.mtl"), Lines{"need ? " + std::string{reference}});
        EXPECT_TRUE(holds(warnings_in(survey), words));
    }
}

TEST(References, NoneReachesOutsideTheFolder) {
    const TempFolder folder;
    write_all(folder,
              {{"secret.png", ""}, {"content/a.mtl", "map_Kd ../secret.png\nmap_Ks " + (folder / "secret.png")}});
    const auto survey = survey_of(folder / "content");
    EXPECT_EQ(edges_of(survey, "a.mtl"), (Lines{"need ? ../secret.png", "need ? " + (folder / "secret.png")}));
}

TEST(References, EachFormatHasItsOwnRule) {
    const auto survey =
        survey_of({{"m/a.gltf", R"({"images": [{"uri": "a%20b.png"}, {"uri": "100%.png"}, {"uri": "a b.png?v=2"}]})"},
                   {"m/a b.png", ""},
                   {"m/100%.png", ""},
                   {"p/one.ldtkl", R"({"layerInstances": [{"__tilesetRelPath": "m/a b.png"}]})"},
                   {"s/a.frag", "#include <m/100%.png>\n#include \"/s/b.glsl\""},
                   {"s/b.glsl", ""},
                   {"j/a.json", R"([{"$need": "/m/a.gltf#mesh/0"}, {"$link": "c#1.png"}, {"$link": "c#1.png#frame"}])"},
                   {"j/c#1.png", ""},
                   {"n/a.mtl", "map_Kd ./e\u0301.png"},
                   {"n/e\u0301.png", ""}});
    EXPECT_EQ(edges_of(survey, "m/a.gltf"), (Lines{"need m/a b.png", "need m/100%.png", "need m/a b.png"}));
    EXPECT_EQ(edges_of(survey, "p/one.ldtkl"), Lines{"need m/a b.png"});
    EXPECT_EQ(edges_of(survey, "s/a.frag"), (Lines{"link m/100%.png", "link s/b.glsl"}));
    EXPECT_EQ(edges_of(survey, "j/a.json"), (Lines{"need m/a.gltf", "link j/c#1.png", "link j/c#1.png"}));
    EXPECT_EQ(edges_of(survey, "n/a.mtl"), Lines{"need n/é.png"});
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(References, AWorldsPatternsLinkTheMapsBesideIt) {
    const auto survey = survey_of({{"w/a.world", R"json({"patterns": [{"regexp": "m-(\\d+)\\.tmx"}, {"regexp": "("},
                                       {"regexp": "(a*)*b"}, {"regexp": "(a{99}){99}"}]})json"},
                                   {"w/m-1.tmx", "<map/>"},
                                   {"w/m-x.tmx", "<map/>"},
                                   {"w/deep/m-2.tmx", "<map/>"},
                                   {"w/" + std::string(60, 'a'), ""}});
    EXPECT_EQ(edges_of(survey, "w/a.world"), Lines{"link w/m-1.tmx"});
    EXPECT_TRUE(holds(warnings_in(survey), "w/a.world: the pattern \"(\" is not a valid"));
    EXPECT_TRUE(holds(warnings_in(survey), "\"(a*)*b\" is too complex"));
    EXPECT_TRUE(holds(warnings_in(survey), "\"(a{99}){99}\" is too complex"));
}

TEST(References, AllowMissingSilencesOnlyItsFiles) {
    const auto survey = survey_of({{"larder.toml", "allow_missing = ['ui/*.mtl']\nexclude = ['*.psd']"},
                                   {"ui/a.mtl", "map_Kd gone.png\nmap_Ks B.mtl"},
                                   {"ui/b.mtl", ""},
                                   {"c.mtl", "map_Kd c.psd"},
                                   {"c.psd", ""}});
    EXPECT_EQ(edges_of(survey, "ui/a.mtl"),
              (Lines{"need ? gone.png (allowed)", "need ui/b.mtl (recovered) (allowed)"}));
    EXPECT_EQ(warnings_in(survey), "c.mtl: \"c.psd\" is excluded by \"*.psd\"\n");
}

TEST(References, AFileThatCannotBeParsedIsStillPacked) {
    const auto survey = survey_of({{"a.gltf", "{"}});
    EXPECT_EQ(addresses_in(survey), Lines{"a.gltf"});
    EXPECT_TRUE(holds(warnings_in(survey), "a.gltf: its references may be incomplete: line 1"));
    EXPECT_EQ(warnings_in(survey_of({{"a.gltf", "{"}, {"larder.toml", "allow_missing = 'a.gltf'"}})), "");
}

TEST(References, RulesAddEdgesFromTheRoot) {
    const auto survey = survey_of(
        {{"larder.toml", "[[rule]]\nfrom = 's/hero.json'\nneeds = ['s/hero.atlas', 's/Gone.png']\nlinks = 's/*'"},
         {"s/hero.json", ""},
         {"s/hero.atlas", ""},
         {"s/gone.png", ""}});
    EXPECT_EQ(edges_of(survey, "s/hero.json"), (Lines{"need s/hero.atlas", "link s/gone.png", "need ? s/Gone.png"}));
    EXPECT_TRUE(holds(warnings_in(survey), R"(line 3: "s/Gone.png" matches no file; did you mean "s/gone.png"?)"));
}

TEST(References, ACycleOfNeedsIsShownWholeAndLinksMayFormOne) {
    const auto survey = survey_of({{"a.json", R"({"$need": "b.json"})"},
                                   {"b.json", R"({"$need": "c.json"})"},
                                   {"c.json", R"({"$need": "d.json"})"},
                                   {"d.json", R"({"$need": "b.json"})"}});
    ASSERT_TRUE(survey.cycle);
    EXPECT_TRUE(holds(survey.cycle->message(), "cycle: b.json -> c.json -> d.json -> b.json;"));
    EXPECT_TRUE(survey_of({{"a.json", R"({"$need": "a.json"})"}}).cycle);
    EXPECT_FALSE(survey_of({{"a.json", R"({"$need": "b.json"})"}, {"b.json", R"({"$link": "a.json"})"}}).cycle);
}

TEST(References, IdenticalFilesReferToTheirOwnNeighbours) {
    const auto survey = survey_of({{"larder.toml", "share_duplicates = true"},
                                   {"a/m.mtl", "map_Kd t.png"},
                                   {"a/t.png", "a"},
                                   {"b/m.mtl", "map_Kd t.png"},
                                   {"b/t.png", "b"}});
    EXPECT_EQ(bundles_in(survey), (Lines{"a: a/t.png", "b: b/t.png", "shared/a+b: a/m.mtl b/m.mtl"}));
    EXPECT_EQ(edges_of(survey, "a/m.mtl"), Lines{"need a/t.png"});
    EXPECT_EQ(edges_of(survey, "b/m.mtl"), Lines{"need b/t.png"});
}

Result<std::vector<Reference>> scan_whole_text(std::string_view /*address*/, const Bytes& file) {
    if (file.text() == "throw") throw std::runtime_error{"boom"};
    if (file.empty()) return Error{ErrorCode::invalid_content, "no header"};
    return std::vector<Reference>{{std::string{file.text()}, EdgeKind::link}};
}

TEST(CustomScanners, AddEdgesAndTheirFailuresAreWarnings) {
    const auto survey = survey_of({{"l/a.LEVEL", "/x.png"}, {"l/b.level", "throw"}, {"l/c.level", ""}, {"x.png", ""}},
                                  {.scanners = {{"*.level", scan_whole_text}}});
    EXPECT_EQ(edges_of(survey, "l/a.LEVEL"), Lines{"link x.png"});
    EXPECT_EQ(warnings_in(survey),
              "l/b.level: its references may be incomplete: threw: boom\n"
              "l/c.level: its references may be incomplete: no header\n");
    EXPECT_TRUE(failed_with(internal::survey_content(".", {.scanners = {{"*.level"}}}), ErrorCode::invalid_argument,
                            "no function"));
}

TEST(CustomScanners, ReadAFileWithAByteOrderMarkAndCarriageReturnsLikeACleanOne) {
    const auto survey =
        survey_of({{"a.level", "\xEF\xBB\xBFx.png\r"}, {"x.png", ""}}, {.scanners = {{"*.level", scan_whole_text}}});
    EXPECT_EQ(edges_of(survey, "a.level"), Lines{"link x.png"});
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Memos, SpareAScanUnlessDamagedOrMadeByOtherScanners) {
    const TempFolder folder;
    write_all(folder, {{"a.level", "x.png"}, {"b.level", ""}});
    std::atomic<int> scans{0};
    std::map<std::string, std::string, std::less<>> memos;
    internal::SurveyOptions options{.scanners = {{"*.level", [&](std::string_view address, const Bytes& file) {
                                                      ++scans;
                                                      return scan_whole_text(address, file);
                                                  }}}};
    for (const auto& file : survey_of(folder.path(), options).files) memos[file.address] = file.memo;
    options.recall = [&](std::string_view address, const internal::FileStatus&) { return memos.find(address)->second; };

    folder.write("x.png", "");
    const auto recalled = survey_of(folder.path(), options);
    EXPECT_EQ(scans, 2);
    EXPECT_EQ(edges_of(recalled, "a.level"), Lines{"link x.png"});
    EXPECT_TRUE(holds(warnings_in(recalled), "no header"));

    memos["a.level"][17] ^= 1;
    EXPECT_EQ(edges_of(survey_of(folder.path(), options), "a.level"), Lines{"link x.png"});
    EXPECT_EQ(scans, 3);
    options.scanners[0].version = 1;
    survey_of(folder.path(), options);
    EXPECT_EQ(scans, 5);
}

}  // namespace
}  // namespace larder::test
