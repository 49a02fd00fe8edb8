#include "surveys.hpp"

#include <larder/content/folder.hpp>

#include <map>

namespace larder::test {
namespace {

using namespace std::string_literals;

/// Scans `contents` for paths, as the file "l/one.x", among some pictures.
internal::Survey survey_for_paths(std::string_view contents, const std::string& more_keys = {}) {
    return survey_of({{"larder.toml", "[[scan]]\nfiles = '*.x'\nas = 'paths'\nsearch = ['art/']\n" + more_keys},
                      {"l/one.x", contents},
                      {"l/a.png", ""},
                      {"l/big a.png", ""},
                      {"l/R&B (1).ogg", ""},
                      {"l/intro", ""},
                      {"art/b.png", ""},
                      {"art/a folder with a rather long name/c.png", ""}});
}

TEST(PathScanner, FindsAPathHoweverAFormatWritesIt) {
    const std::string long_path = "a folder with a rather long name/c.png";
    std::string wide = "\1\2\3\0\0\0"s;
    for (const char letter : "art/b.png"s) wide += {letter, '\0'};
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"((image "a.png") (name "it's") (speed 1.5e-3))", "l/a.png"},
        {"load('art/b.png') -- don't", "art/b.png"},
        {R"x((script "x();
             show(\"/art/b.png\");"))x",
         "art/b.png"},
        {R"(<img src="b.png"/>)", "art/b.png"},
        {"decorator: image(../art/b.png);", "art/b.png"},
        {R"([ext_resource path="res://art/b.png" id=1])", "art/b.png"},
        {"<init_from>\n ./big%20a.png </init_from>", "l/big a.png"},
        {"<a>R&amp;B (1).ogg</a>", "l/R&B (1).ogg"},
        {"texture = big a.png", "l/big a.png"},
        {"music R&B (1).ogg 0.5", "l/R&B (1).ogg"},
        {R"({"a": "art\/b.png"})", "art/b.png"},
        {R"(path = "..\\art\\b.png")", "art/b.png"},
        {"next \"a.png#2\"", "l/a.png"},
        {"(next \"intro\")", "l/intro"},
        {"\xEF\xBB\xBF!art/b.png\r\n", "art/b.png"},
        {"\xFF\xFE"
         "a\0.\0p\0n\0g\0"s,
         "l/a.png"},
        {"\1\0\0a.png\0\7"s, "l/a.png"},
        {"FBX\0\0S\5\0\0\0a.pngS\1\0\0\0"s, "l/a.png"},
        {"\0\0\0\1"s + static_cast<char>(long_path.size()) + long_path + "xy", "art/" + long_path},
        {wide, "art/b.png"},
    };
    for (const auto& [contents, target] : cases) {
        const auto survey = survey_for_paths(contents);
        EXPECT_EQ(edges_of(survey, "l/one.x"), Lines{"link " + target}) << contents;
        EXPECT_EQ(warnings_in(survey), "") << contents;
    }
    EXPECT_EQ(edges_of(survey_for_paths("'a.png' 'one.x' a.png", "kind = 'need'"), "l/one.x"), Lines{"need l/a.png"});
}

TEST(PathScanner, OnlyAQuotedPathToContentIsStale) {
    const auto survey =
        survey_for_paths(R"("gone.png" 'B.PNG' lost.png <a>none.png</a> "v1.beta" "Could not load the x.png"
        "%d.png" name .. "_hit.png" ".png" "https://example.com/a.png" "data.png.x2")");
    EXPECT_EQ(edges_of(survey, "l/one.x"), (Lines{"link ? gone.png", "link art/b.png (recovered)"}));
    EXPECT_EQ(survey.warnings.size(), 2U);
}

TEST(PathScanner, AnAbsolutePathIsRecoveredUnlessARelativeOneSaysTheSame) {
    const auto survey = survey_for_paths("\1\0\0C:\\kim\\a.png\0a.png\0C:\\kim\\b.png\0"s);
    EXPECT_EQ(edges_of(survey, "l/one.x"), (Lines{"link l/a.png", "link art/b.png (recovered)"}));
}

TEST(ScanTables, TheLastThatMatchesChoosesTheFormatAndTheFolders) {
    const auto survey = survey_of({{"larder.toml",
                                    "[[scan]]\nfiles = '*.x'\nas = 'paths'\nsearch = 'none'\n"
                                    "[[scan]]\nfiles = ['s.x', '*.frag']\nas = 'shader'\nsearch = 'inc'\n"
                                    "[[scan]]\nfiles = 'm.x'\nas = 'tiled'"},
                                   {"s.x", "#include <c.glsl>\n// t.png"},
                                   {"a.frag", "#include \"c.glsl\""},
                                   {"m.x", "<map><image source='t.png'/></map>"},
                                   {"inc/c.glsl", ""},
                                   {"t.png", ""}});
    for (const char* name : {"s.x", "a.frag"}) EXPECT_EQ(edges_of(survey, name), Lines{"link inc/c.glsl"});
    EXPECT_EQ(edges_of(survey, "m.x"), Lines{"need t.png"});
    ASSERT_EQ(survey.warnings.size(), 1U);
    EXPECT_EQ(survey.warnings[0].reason(), "line 4: the search folder \"none\" holds no file");
}

TEST(ScanTables, ANewTableOutdatesTheMemosAndAppliesToAnOpenFolderToo) {
    const TempFolder folder;
    write_all(folder, {{"a.fbx", std::string(60, '\0') + "t.png"}, {"t.png", ""}});
    std::map<std::string, std::string, std::less<>> memos;
    const internal::SurveyOptions options{
        .recall = [&](std::string_view address, const internal::FileStatus&) { return memos.find(address)->second; }};
    for (const auto& file : survey_of(folder.path()).files) memos[file.address] = file.memo;
    folder.write("larder.toml", "[[scan]]\nfiles = '*.fbx'\nas = 'paths'");
    const auto survey = survey_of(folder.path(), options);
    EXPECT_EQ(edges_of(survey, "a.fbx"), Lines{"link t.png"});
    EXPECT_EQ(described(*(*open_folder(folder.path()))->edges("a.fbx")), Lines{"link t.png"});

    memos["a.fbx"] = survey.files.at(0).memo;
    folder.write("a.fbx", "not read again");
    EXPECT_EQ(edges_of(survey_of(folder.path(), options), "a.fbx"), Lines{"link t.png"});
}

TEST(Omissions, AKeptFileThatNoScannerReadsMustNotMentionOne) {
    const TempFolder folder;
    const std::string config = "unused = 'omit'\n[[bundle]]\nname = 'a'\ninclude = 'kept'\n";
    write_all(folder, {{"larder.toml", config},
                       {"kept/a.level", "(image \"tiles/a.png\") (music \"/b.ogg\") (icon \"c.png\")"},
                       {"kept/b.fbx", "\0\0\0C:\\art\\b.ogg\0"s},
                       {"kept/c.png", ""},
                       {"kept/d.mtl", "# was b.ogg"},
                       {"images/tiles/a.png", ""},
                       {"images/c.png", ""},
                       {"b.ogg", ""},
                       {"old.level", "images/c.png"}});
    const auto survey = survey_of(folder.path());
    ASSERT_EQ(survey.warnings.size(), 2U) << warnings_in(survey);
    EXPECT_TRUE(
        holds(survey.warnings[0].message(), R"(kept/a.level: it mentions "b.ogg" and "images/tiles/a.png", which)"));
    EXPECT_TRUE(holds(survey.warnings[1].message(), R"(kept/b.fbx: it mentions "b.ogg", which)"));

    Lines told;
    EXPECT_TRUE(succeeded(
        open_folder(folder.path(), {.on_warning = [&](const Error& warning) { told.push_back(warning.message()); }})));
    EXPECT_EQ(told, (Lines{survey.warnings[0].message(), survey.warnings[1].message()}));

    folder.write("larder.toml", config + "[[scan]]\nfiles = '*.level'\nas = 'paths'\nsearch = 'images'");
    EXPECT_EQ(warnings_in(survey_of(folder.path())), "");
    folder.write("larder.toml", "allow_missing = 'kept'\n" + config);
    EXPECT_EQ(warnings_in(survey_of(folder.path())), "");
}

}  // namespace
}  // namespace larder::test
