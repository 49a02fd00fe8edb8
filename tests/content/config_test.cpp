#include "surveys.hpp"

namespace larder::test {
namespace {

using internal::parse_config;

TEST(Config, ReadsEveryKey) {
    const auto config = parse_config(R"(exclude = ["**/*.psd"]
unused = "omit"
allow_missing = "ui/*.fnt"
share_duplicates = true
[[bundle]]
name = "forest"
include = ['levels\forest.tmx']
codec = "LZ4"
[[rule]]
from = "hero.json"
needs = ["hero.atlas"]
links = ["a", "b"])",
                                     "larder.toml");
    ASSERT_TRUE(succeeded(config));
    EXPECT_TRUE(config->exclude.at(0).matches("art/a.psd"));
    EXPECT_TRUE(config->allow_missing.at(0).matches("ui/a.fnt"));
    EXPECT_TRUE(config->omit_unused && config->share_duplicates);
    EXPECT_EQ(config->bundles.at(0).name, "forest");
    EXPECT_EQ(config->bundles.at(0).codec, Codec::lz4);
    EXPECT_TRUE(config->bundles.at(0).include.at(0).matches("levels/forest.tmx"));
    EXPECT_EQ(config->rules.at(0).needs.at(0).line, 11U);
    EXPECT_EQ(config->rules.at(0).links.size(), 2U);
}

TEST(Config, AMistakeIsReportedWithItsLine) {
    const FileList cases{
        {"\nexlude = []", R"(larder.toml: line 2: unknown key "exlude"; did you mean "exclude"?)"},
        {"[[[bundle]]]", "line 1"},
        {"[", "line 1"},
        {"exclude = é", "line 1"},
        {"\n、", "line 2"},
        {"[[bundles]]", R"(line 1: unknown key "bundles"; did you mean "bundle"?)"},
        {"[[bundle]]\nname = 'a'\nincludes = []", R"(line 3: unknown key "includes"; did you mean "include"?)"},
        {"[[bundle]]\nname = 'a'\ninclude = []\nunused = 'omit'", "line 4: unknown key \"unused\"; it belongs above"},
        {"zzz = 1\naaa = 1", "line 1: unknown key \"zzz\"; expected one of exclude, unused"},
        {"[bundle]\nname = 'a'", "line 1: start each bundle with [[bundle]]"},
        {"[[bundle]]\ninclude = []", "line 1: this [[bundle]] has no name"},
        {"[[bundle]]\nname = 'a'", "has no include"},
        {"[[bundle]]\nname = 'shared/a'\ninclude = []", "line 2: names that start with"},
        {"bundle = [{name='a', include=[]},\n{name='A', include=[]}]",
         "line 2: the name \"A\" is taken by the bundle on line 1"},
        {"[[bundle]]\nname = 'a'\ninclude = []\ncodec = 'zst'",
         R"(line 4: codec cannot be "zst"; did you mean "zstd"?)"},
        {"unused = true", "unused must be a string"},
        {"share_duplicates = 'yes'", "must be true or false"},
        {"exclude = [\n'a',\n3]", "line 3: exclude must be a string or a list of strings"},
        {"exclude = ['{a']", "not closed"},
        {"exclude = ['../a']", "above the content root"},
        {R"(exclude = ["art\textures"])", "write / between folders"},
        {R"(exclude = ["art\sounds"])", "write / between folders"},
        {"[[rule]]\nfrom = 'a'", "neither needs nor links"},
        {"[[scan]]\nas = 'paths'", "line 1: this [[scan]] has no files"},
        {"[[scan]]\nfiles = 'a'", "line 1: this [[scan]] has no as"},
        {"[[scan]]\nfiles = 'a'\nas = 'path'", R"(line 3: as cannot be "path"; did you mean "paths"?)"},
        {"[[scan]]\nfiles = 'a'\nas = 'tiled'\nkind = 'need'", "line 4: kind goes with"},
        {"[[scan]]\nfiles = 'a'\nas = 'paths'\nsearch = ['..']", "line 4: \"..\" is not a folder inside"},
        {"[[scan]]\nfiles = 'a'\nas = 'paths'\nsearch = 'art/*'", "folders, not patterns"},
        {"\n\nexclude = [", "line 3: "},
    };
    for (const auto& [text, words] : cases) {
        EXPECT_TRUE(failed_with(parse_config(text, "larder.toml"), ErrorCode::invalid_content, words)) << text;
    }
}

TEST(Config, DeepNestingIsRefused) {
    std::string dotted;
    for (int part = 0; part < 100'000; ++part) dotted += "a.";
    EXPECT_TRUE(failed_with(parse_config(dotted + "a = 1", ""), ErrorCode::invalid_content, "over 256 parts"));
    EXPECT_TRUE(failed_with(parse_config("a = " + std::string(100'000, '['), ""), ErrorCode::invalid_content, "depth"));
}

TEST(Config, ReadsAsEditorsSaveIt) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string_view{"exclude = ['caf\xE9']\r\n"}) utf16 += {letter, '\0'};
    for (const std::string& text : Lines{"\xEF\xBB\xBF# a\r\nexclude = ['café']\r\n", "# a\rexclude = ['café']\r",
                                         "exclude = ['caf\xE9']", "exclude = ['cafe\u0301']", utf16}) {
        const auto config = parse_config(text, "");
        ASSERT_TRUE(succeeded(config));
        EXPECT_TRUE(config->exclude.at(0).matches("café/a.png"));
    }
}

TEST(Config, IsFoundInAnyLetterCaseOrWhereItIsSaidToBe) {
    const TempFolder folder;
    write_all(folder, {{"Larder.TOML", "exclude = 'a'"}, {"other.toml", "exclude = 'b'"}, {"a", ""}, {"b", ""}});
    EXPECT_EQ(addresses_in(survey_of(folder.path())), (Lines{"b", "other.toml"}));
    EXPECT_EQ(addresses_in(survey_of(folder.path(), {.config = folder / "other.toml"})), Lines{"a"});
    EXPECT_TRUE(failed_with(internal::survey_content(folder.path(), {.config = folder / "none.toml"}),
                            ErrorCode::not_found, "none.toml"));
}

}  // namespace
}  // namespace larder::test
