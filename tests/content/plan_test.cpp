#include "surveys.hpp"

#include <larder/builder.hpp>

#include <random>
#include <set>

namespace larder::test {
namespace {

std::string bundle_table(const std::string& name, const std::string& include) {
    return "[[bundle]]\nname = '" + name + "'\ninclude = ['" + include + "']\n";
}

void write_three_levels(const TempFolder& folder, const std::string& settings = {}) {
    write_all(folder, {{"larder.toml", settings + bundle_table("forest", "forest.json") + "codec = 'lz4'\n" +
                                           bundle_table("cave", "cave.json") + "codec = 'lz4'\n" +
                                           bundle_table("town", "town.json")},
                       {"forest.json", R"({"$need": ["tree.png", "rock.mtl", "ui.png"], "$link": "cave.json"})"},
                       {"cave.json", R"({"$need": ["rock.mtl", "ui.png"], "$link": "drip.ogg"})"},
                       {"town.json", R"({"$need": "ui.png"})"},
                       {"rock.mtl", "map_Kd rock.png"},
                       {"rock.png", "12345"},
                       {"tree.png", "tree"},
                       {"ui.png", "123"},
                       {"drip.ogg", "drip"},
                       {"old.mtl", "map_Kd tree.png\nmap_Ks gone.png"}});
}

TEST(Plan, WithoutTablesEachTopLevelFolderIsABundle) {
    const auto survey =
        survey_of({{"a/x.mtl", "map_Kd ../b/c/y.png"}, {"b/c/y.png", ""}, {"default/z", ""}, {"root", ""}});
    ASSERT_EQ(bundles_in(survey), (Lines{"a: a/x.mtl", "b: b/c/y.png", "default: default/z root"}));
    EXPECT_EQ(survey.bundles[0].dependencies, std::vector<std::uint32_t>{1});
    EXPECT_TRUE(survey.unused.empty());
}

TEST(Plan, AFileGoesToExactlyTheBundlesThatReferToIt) {
    const TempFolder folder;
    write_three_levels(folder);
    const auto survey = survey_of(folder.path());
    ASSERT_EQ(bundles_in(survey),
              (Lines{"cave: cave.json drip.ogg", "default: old.mtl", "forest: forest.json tree.png",
                     "shared/cave+forest: rock.mtl rock.png", "shared/cave+forest+town: ui.png", "town: town.json"}));
    EXPECT_EQ(survey.bundles[2].dependencies, (std::vector<std::uint32_t>{0, 3, 4}));
    EXPECT_EQ(survey.bundles[3].shared_by, (Lines{"cave", "forest"}));
    EXPECT_EQ(survey.bundles[3].saved_bytes, 20U);
    EXPECT_EQ(survey.bundles[4].saved_bytes, 6U);
    EXPECT_EQ(survey.bundles[3].codec, Codec::lz4);
    EXPECT_FALSE(survey.bundles[4].codec);
    ASSERT_EQ(survey.unused.size(), 1U);
    EXPECT_EQ(survey.unused[0].address, "old.mtl");
}

TEST(Plan, OmittedFilesAreListedAndGiveNoWarnings) {
    const TempFolder folder;
    write_three_levels(folder, "unused = 'omit'\n");
    const auto survey = survey_of(folder.path());
    EXPECT_EQ(bundles_in(survey).at(1), "forest: forest.json tree.png");
    EXPECT_EQ(survey.files.size(), 8U);
    EXPECT_EQ(survey.unused.at(0).address, "old.mtl");
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Plan, AFileThatTwoBundlesNameIsSharedAndAnEmptyPatternWarns) {
    const auto survey =
        survey_of({{"larder.toml", bundle_table("a", "x*") + bundle_table("b", "xy") + bundle_table("c", "z/*")},
                   {"x", ""},
                   {"xy", ""}});
    EXPECT_EQ(bundles_in(survey), (Lines{"a: x", "shared/a+b: xy"}));
    EXPECT_TRUE(holds(warnings_in(survey), "larder.toml: line 9: \"z/*\" matches no file"));
}

TEST(Plan, SharedNamesDependOnlyOnWhoShares) {
    const std::string long_name(90, 'n');
    const Lines tables{bundle_table("a+b", "1"), bundle_table("c", "1"),       bundle_table("a", "2"),
                       bundle_table("b+c", "2"), bundle_table(long_name, "3"), bundle_table("d", "3")};
    std::string forward, backward;
    for (const std::string& table : tables) {
        forward += table;
        backward.insert(0, table);
    }
    const auto survey = survey_of({{"larder.toml", forward}, {"1", ""}, {"2", ""}, {"3", ""}});
    EXPECT_EQ(bundles_in(survey), bundles_in(survey_of({{"larder.toml", backward}, {"1", ""}, {"2", ""}, {"3", ""}})));
    ASSERT_EQ(survey.bundles.size(), 3U);
    EXPECT_NE(survey.bundles[0].name, survey.bundles[1].name);
    EXPECT_TRUE(survey.bundles[2].name.starts_with("shared/d+1-more-"));
}

TEST(Plan, DuplicatesMoveOnlyWhenAsked) {
    const TempFolder folder;
    write_all(folder, {{"a/1.png", "same"},
                       {"a/2.png", "diff"},
                       {"a/e", ""},
                       {"b/1.png", "same"},
                       {"b/e", ""},
                       {"c/1.png", "twin"},
                       {"c/2.png", "twin"}});
    EXPECT_EQ(survey_of(folder.path()).bundles.size(), 3U);
    folder.write("larder.toml", "share_duplicates = true");
    EXPECT_EQ(bundles_in(survey_of(folder.path())),
              (Lines{"a: a/2.png a/e", "b: b/e", "c: c/1.png c/2.png", "shared/a+b: a/1.png b/1.png"}));

    const TempFolder output;
    const auto report = build_pack(folder.path(), output.path());
    ASSERT_TRUE(succeeded(report));
    EXPECT_EQ(report->bundles.at(3).saved_by_duplicates, 4U);
}

TEST(Plan, ChangingASharedTextureRewritesOnlyItsBundle) {
    const TempFolder folder, output;
    write_three_levels(folder, "unused = 'omit'\n");
    const auto before = build_pack(folder.path(), output / "before");
    folder.write("rock.png", "another rock");
    const auto after = build_pack(folder.path(), output / "after");
    ASSERT_TRUE(before && after);
    ASSERT_EQ(after->bundles.size(), 5U);
    for (std::size_t index = 0; index < after->bundles.size(); ++index) {
        const BuiltBundle& bundle = after->bundles[index];
        EXPECT_EQ(bundle.file == before->bundles.at(index).file, bundle.name != "shared/cave+forest") << bundle.name;
    }
}

TEST(Plan, RandomGraphsAgreeWithAPlainModelAtAnyThreadCount) {
    constexpr std::size_t files = 40;
    constexpr std::size_t named = 5;
    const auto name_of = [](std::size_t file) { return std::to_string(100 + file) + ".json"; };
    std::mt19937 random{7};
    for (unsigned round = 0; round < 8; ++round) {
        const TempFolder folder;
        std::vector<std::set<std::size_t>> targets(files);
        std::vector<std::set<std::string>> owners(files);
        std::string config;
        for (std::size_t file = 0; file < files; ++file) {
            std::string text = R"({"$link": ["")";
            for (auto count = random() % 4; count > 0; --count)
                text += ", \"" + name_of(*targets[file].insert(random() % files).first) + "\"";
            folder.write(name_of(file), text + "]}");
            if (file < named)
                config += bundle_table(*owners[file].insert("b" + std::to_string(file)).first, name_of(file));
        }
        folder.write("larder.toml", config);
        for (std::size_t step = 0; step < files * files; ++step) {
            for (const std::size_t target : targets[step % files]) {
                if (target >= named) owners[target].merge(std::set{owners[step % files]});
            }
        }
        const auto survey = survey_of(folder.path(), {.threads = 1 + round % 4});
        ASSERT_EQ(survey.files.size(), files);
        for (std::size_t file = 0; file < files; ++file) {
            std::string expected = owners[file].empty() ? "default" : owners[file].size() > 1 ? "shared/" : "";
            for (const std::string& owner : owners[file])
                expected += (owner == *owners[file].begin() ? "" : "+") + owner;
            EXPECT_EQ(survey.bundles[survey.files[file].bundle].name, expected);
        }
    }
}

}  // namespace
}  // namespace larder::test
