// What is surely a mistake gets a warning, and what only looks like one gets none.
#include "surveys.hpp"

namespace larder::test {
namespace {

TEST(Mistakes, AGitLfsPointerUnderAnyName) {
    const std::string pointer =
        "version https://git-lfs.github.com/spec/v1\r\noid sha256:" + std::string(64, 'a') + "\r\nsize 9\r\n";
    for (const std::string name : {"a.png", "a.fbx", "a.bank", "a", "a.txt", "a.glb"}) {
        EXPECT_TRUE(warnings_in(survey_of({{name, pointer}})).starts_with(name + ": it is a Git LFS pointer")) << name;
    }
    EXPECT_EQ(warnings_in(survey_of({{"a.txt", "version https://git-lfs.github.com/spec/v1 is how a pointer starts"}})),
              "");
}

TEST(Mistakes, AMisspeltMarker) {
    for (const std::string key : {"$needs", "$Need", "$NEEDS", "$ned", "$nede", "$need ", "$links", "$lnik"}) {
        for (const char* name : {"a.json", "a.material"}) {
            EXPECT_TRUE(holds(warnings_in(survey_of({{name, R"({"a": {")" + key + R"(": ["b.png"]}})"}})),
                              "\"" + key + "\" makes no reference; did you mean \"$"));
        }
    }
    EXPECT_EQ(
        warnings_in(survey_of({{"a.json", R"({"$ref": "b.json", "$seed": "b.png", "$line": "a.txt", "needs": "b.png",
                                                   "$links": {"self": "x"}, "$Link": "https://example.com/a.png"})"}})),
        "");
}

TEST(Mistakes, APatternThatMissesOnlyByLetterCase) {
    const auto warnings_with = [](const std::string& config) {
        return warnings_in(
            survey_of({{"larder.toml", config}, {"a.psd", ""}, {"B.PSD", ""}, {"x/É.png", ""}, {"y/é.png", ""}}));
    };
    for (const char* config : {"exclude = '*.psd'", "allow_missing = '*.psd'",
                               "[[bundle]]\nname = 'a'\ninclude = '*.psd'", "[[rule]]\nfrom = '*.psd'\nlinks = 'x'",
                               "[[rule]]\nfrom = 'x'\nlinks = '*.psd'", "[[scan]]\nfiles = '*.psd'\nas = 'paths'"}) {
        EXPECT_TRUE(holds(warnings_with(config), R"("*.psd" misses "B.PSD" only by letter case)")) << config;
    }
    EXPECT_TRUE(holds(warnings_with("exclude = '**/é.png'"), R"(misses "x/É.png")"));
    EXPECT_TRUE(holds(warnings_with("exclude = 'X'"), R"("X" misses "x/É.png")"));
    EXPECT_EQ(warnings_with("exclude = ['*.psd', '*.PSD']"), "");
    EXPECT_EQ(
        warnings_in(survey_of({{"larder.toml", "exclude = 'L*.tmx'"}, {"L1.tmx", "<map/>"}, {"lobby.tmx", "<map/>"}})),
        "");
}

TEST(Mistakes, AnEditorsBackupsWithAnExcludeThatWorks) {
    const FileList backups{{"a.png~", "*~"},
                           {"m/a.blend1", "*.blend1"},
                           {"a.tmx.bak", "*.bak"},
                           {"a.png.orig", "*.orig"},
                           {"#a.lua#", "#*#"},
                           {"w/backups/w_2026-01-02_10-00-00_crash/w.ldtk", "w/backups"},
                           {"old/w_2026-01-02_10-00-00/w.ldtk", R"(old/*_??)"
                                                                R"(??)"
                                                                R"(-??)"
                                                                R"(-??_??)"
                                                                R"(-??)"
                                                                R"(-??*/)"}};
    for (const auto& [name, pattern] : backups) {
        const std::string quoted = "\"" + std::string{pattern} + "\"";
        EXPECT_EQ(warnings_in(survey_of({{name, ""}, {"a.png", ""}})),
                  std::string{name} + ": an editor's backup; add " + quoted + " to exclude in larder.toml\n");
        EXPECT_EQ(addresses_in(survey_of({{name, ""}, {"a.png", ""}, {"larder.toml", "exclude = " + quoted}})),
                  Lines{"a.png"});
    }
    EXPECT_EQ(survey_of({{"a~", ""}, {"b~", ""}}).warnings.size(), 1U);
    EXPECT_EQ(warnings_in(survey_of({{"backups/a.png", ""}, {"tree.old", ""}, {"song.bak", ""}, {"a.blend", ""}})), "");
}

TEST(Mistakes, TurkishNamesThatNoSystemConfusesAreNone) {
    EXPECT_EQ(survey_of({{"kir", ""}, {"kır", ""}, {"İl", ""}, {"il", ""}}).files.size(), 4U);
}

}  // namespace
}  // namespace larder::test
