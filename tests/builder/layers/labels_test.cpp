#include "layers.hpp"

#include <larder/assets.hpp>

namespace larder::test {
namespace {

Files wildlife() {
    return {{"larder.toml",
             "unused = 'omit'\n"
             "[[bundle]]\nname = 'enemies'\ninclude = ['wolf.txt', 'bat.txt']\n"
             "[[bundle]]\nname = 'forest'\ninclude = ['wolf.txt', 'tree.txt']\n"
             "[[label]]\nname = 'night'\ninclude = ['wolf.txt', 'owl.*']\n"
             "[[label]]\nname = 'flies'\ninclude = 'bat.txt'\n"
             "[[label]]\nname = 'night'\ninclude = ['bat.txt', 'wolf.txt']\n"},
            {"wolf.txt", "wolf"},
            {"bat.txt", "bat"},
            {"tree.txt", "tree"},
            {"owl.refs", "need hoot.txt"},
            {"hoot.txt", "hoot"},
            {"spare.txt", "spare"}};
}

TEST(Labels, AreApartFromBundlesAndKeepTheirFilesInUse) {
    Project project{wildlife()};
    EXPECT_EQ(built_outline(project), (Texts{"bat.txt in enemies [flies,night]", "hoot.txt in default",
                                             "owl.refs in default [night] hoot.txt>hoot.txt", "tree.txt in forest",
                                             "wolf.txt in shared/enemies+forest [night] {enemies,forest}"}));
    EXPECT_EQ(project.build()->unused, Texts{"spare.txt"});
}

TEST(Labels, AGroupHasAllThatItsLabelOrItsBundlesTableIncludes) {
    Project project{wildlife()};
    ASSERT_TRUE(succeeded(project.build()));
    Assets assets;
    ASSERT_TRUE(succeeded(assets.mount(project.open())));
    const Group enemies = assets.load_group({.bundle = "enemies"});
    const Group night = assets.load_group({.label = "night"});
    ASSERT_TRUE(succeeded(assets.wait(enemies)));
    ASSERT_TRUE(succeeded(assets.wait(night)));
    EXPECT_EQ(enemies.members().size(), 2U);
    EXPECT_EQ(night.members().size(), 3U);
}

TEST(Labels, ATopFolderIncludesItsDuplicatesThatMoved) {
    Project project{{{"larder.toml", "share_duplicates = true"}, {"a/x", "same"}, {"b/y", "same"}}};
    EXPECT_EQ(built_outline(project), (Texts{"a/x in shared/a+b {a}", "b/y in shared/a+b {b}"}));
}

TEST(Labels, MistakesAreNamed) {
    Project project{{{"a.txt", "a"}}};
    const std::map<std::string, std::string> mistakes{
        {"[[label]]\ninclude = '*'", "line 1: this [[label]] has no name"},
        {"[[label]]\nname = 'a'", "line 1: this [[label]] has no include"},
        {"[[label]]\nname = 7\ninclude = '*'", "line 2: a label's name must be a string"},
        {"[label]\nname = 'a'", "in double brackets"},
        {"[[label]]\nname = 'a'\ninclude = '*'\n[[label]]\nname = 'A'\ninclude = '*'", "differ only in letter case"}};
    for (const auto& [config, words] : mistakes) {
        project.write("larder.toml", config);
        EXPECT_TRUE(failed_with(project.build(), ErrorCode::invalid_content, words));
    }
    project.write("larder.toml", "[[label]]\nname = 'a'\ninclude = 'b.txt'");
    ASSERT_TRUE(succeeded(project.build()));
    EXPECT_TRUE(project.warnings.at(0).ends_with(R"(line 3: "b.txt" matches no file)"));
}

}  // namespace
}  // namespace larder::test
