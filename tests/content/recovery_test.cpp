#include "content/advice.hpp"
#include "surveys.hpp"

#include <larder/content/folder.hpp>

namespace larder::test {
namespace {

TEST(Recovery, TheNamesakeBesideTheReferrerComesFirst) {
    const auto survey = survey_of({{"car/a.mtl", "map_Kd C:\\art\\d.png\nmap_Ks ../old/D.PNG\nmap_Ka /x/tex/n.png"},
                                   {"car/d.png", ""},
                                   {"car/n.png", ""},
                                   {"car/tex/n.png", ""},
                                   {"van/d.png", ""},
                                   {"van/tex/n.png", ""}});
    EXPECT_EQ(edges_of(survey, "car/a.mtl"),
              (Lines{"need car/d.png (recovered)", "need car/d.png (recovered)", "need car/tex/n.png (recovered)"}));
    EXPECT_EQ(survey.files.at(0).edges.at(1).reference, "../old/D.PNG");
    EXPECT_EQ(survey.warnings.size(), 3U);
}

TEST(Recovery, TheOneFileWithTheLongestTailIsUsed) {
    const auto survey =
        survey_of({{"m/a.mtl", "map_Kd wood/d.png\nmap_Ks d.png"}, {"t/wood/d.png", ""}, {"t/iron/d.png", ""}});
    EXPECT_EQ(edges_of(survey, "m/a.mtl"), (Lines{"need t/wood/d.png (recovered)", "need ? d.png"}));
    EXPECT_TRUE(holds(warnings_in(survey), R"("d.png" is missing; did you mean "t/iron/d.png" or "t/wood/d.png"?)"));
}

TEST(Recovery, NeitherTheReferrerNorAStandInForAnExcludedFileIsUsed) {
    const auto survey = survey_of({{"larder.toml", "exclude = 'raw'"},
                                   {"a.json", R"({"$need": ["old/a.json", "raw/b.png"]})"},
                                   {"raw/b.png", ""},
                                   {"b.png", ""}});
    EXPECT_EQ(edges_of(survey, "a.json"), (Lines{"need ? old/a.json", "need ? raw/b.png"}));
}

TEST(Recovery, APairThatWasRenamedTogetherStaysAPair) {
    const auto survey =
        survey_of({{"barn.gltf", R"({"buffers": [{"uri": "scene.bin"}], "images": [{"uri": "t.png"}]})"},
                   {"barn.bin", ""},
                   {"barn.png", ""},
                   {"other/scene.bin", ""},
                   {"big.fnt", "page file=old_0.png\npage file=old_1.png"},
                   {"big_0.png", ""},
                   {"big_1.png", ""},
                   {"ui.atlas.txt", "pack.png\nformat: RGBA8888"},
                   {"ui.png", ""},
                   {"two.obj", "mtllib a.mtl b.mtl"},
                   {"two.mtl", ""},
                   {"hero.json", R"({"$need": "sword.png"})"},
                   {"hero.png", ""}});
    EXPECT_EQ(edges_of(survey, "barn.gltf"), (Lines{"link barn.bin (recovered)", "need ? t.png"}));
    EXPECT_EQ(edges_of(survey, "big.fnt"), (Lines{"need big_0.png (recovered)", "need big_1.png (recovered)"}));
    EXPECT_EQ(edges_of(survey, "ui.atlas.txt"), Lines{"need ui.png (recovered)"});
    EXPECT_EQ(edges_of(survey, "two.obj"), (Lines{"need ? a.mtl", "need ? b.mtl"}));
    EXPECT_EQ(edges_of(survey, "hero.json"), Lines{"need ? sword.png"});
}

TEST(Recovery, ANameInALegacyEncodingIsCalledThat) {
    const FileList files{{"a.mtl", "map_Kd \x92\x6E\x96\xCA.png"},
                         {"a.gltf", R"({"images": [{"uri": "%B5%D8.png"}]})"},
                         {"a.tsx", "<tileset><image source='\xF2\xF0\xE0\xE2\xE0.png'/></tileset>"}};
    for (const auto& file : files) EXPECT_TRUE(holds(warnings_in(survey_of({file})), "legacy encoding, not in UTF-8"));
    EXPECT_EQ(warnings_in(survey_of({{"a.mtl", "# caf\xE9\nmap_Kd b.png"}})), "a.mtl: \"b.png\" is missing\n");
    EXPECT_EQ(warnings_in(survey_of({{"a.mtl", "map_Kd caf\xE9.png"}, {"café.png", ""}})), "");
}

TEST(Recovery, AnInferredNeedThatWouldCloseACycleIsALink) {
    const TempFolder folder;
    write_all(folder, {{"larder.toml", "[[rule]]\nfrom = 'hero.atlas'\nneeds = 'hero.skel'"},
                       {"hero.skel", "\1\2"},
                       {"hero.atlas", ""},
                       {"x/a.json", R"({"$need": "b.json"})"},
                       {"y/b.json", R"({"$need": "/x/a.json"})"},
                       {"z/c.json", R"({"$need": "a.json"})"}});
    const auto survey = survey_of(folder.path());
    EXPECT_FALSE(survey.cycle);
    EXPECT_EQ(edges_of(survey, "hero.skel"), Lines{"link hero.atlas"});
    EXPECT_EQ(edges_of(survey, "x/a.json"), Lines{"link y/b.json (recovered)"});
    EXPECT_EQ(edges_of(survey, "z/c.json"), Lines{"need x/a.json (recovered)"});
    const auto source = open_folder(folder.path(), {.on_warning = [](const Error&) {}});
    for (const auto& file : survey.files) EXPECT_EQ(*(*source)->edges(file.address), file.edges) << file.address;
}

TEST(Advice, APacksAddressesGiveTheSameSuggestionsAsTheBuild) {
    EXPECT_TRUE(
        holds(warnings_in(survey_of({{"m/a.mtl", "map_Kd w.tga"}, {"m/w.png", ""}})), R"(did you mean "m/w.png"?)"));
    const internal::Advisor advisor{{"m/w.png", "b/d.png", "a/d.png", "m/a.mtl"}};
    EXPECT_EQ(advisor.meant_by("m/a.mtl", "w.tga"), Lines{"m/w.png"});
    EXPECT_EQ(advisor.meant_by("m/a.mtl", "C:\\d.png"), (Lines{"a/d.png", "b/d.png"}));
    EXPECT_EQ(advisor.meant_by("m/a.mtl", "gone.png"), Lines{});
}

TEST(Advice, TheFormatsThatWereNotReadAreCounted) {
    const auto survey = survey_of({{"a.stl", ""}, {"b.STL", ""}, {"c.json", "{}"}, {"d.png", ""}, {"e.obj", ""}});
    Lines unread;
    for (const auto& [extension, files] : survey.unread) unread.push_back(extension + " " + std::to_string(files));
    EXPECT_EQ(unread, (Lines{".stl 2", ".json 1"}));
    for (const char* name : {"a.stl", "a.json", "a.fbx"}) EXPECT_TRUE(internal::may_hold_unread_references(name));
    for (const char* name : {"a.png", "a.tmx"}) EXPECT_FALSE(internal::may_hold_unread_references(name));
}

}  // namespace
}  // namespace larder::test
