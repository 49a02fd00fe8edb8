#include "layers.hpp"

#include <larder/assets.hpp>
#include <larder/scene/loaders.hpp>
#include <larder/scene/prefab.hpp>

namespace larder::test {
namespace {

Files animated_hero() {
    return {{"a.prefab", R"({"components": {"c": {"$need": ["atlas.txt#run", "atlas.txt#walk/1.png"]},
                                            "d": {"$need": "no#1.txt"}, "e": {"$link": "atlas.txt#jump"}}})"},
            {"atlas.txt", "frames"},
            {"b.prefab", R"({"extends": "a.prefab", "components": {"c": {"speed": 2}}})"},
            {"no#1.txt", ""}};
}

TEST(Parts, AnEdgeKeepsThePartsNameAndLeadsToTheWholeFile) {
    Project project{animated_hero()};
    EXPECT_EQ(built_outline(project).at(0),
              "a.prefab in default atlas.txt#run>atlas.txt atlas.txt#walk/1.png>atlas.txt no#1.txt>no#1.txt "
              "atlas.txt#jump>atlas.txt");
    EXPECT_EQ(project.warnings, Texts{});
}

TEST(Parts, APrefabInAPackNeedsAndInheritsThem) {
    struct Clip {
        std::string name;
    };
    Project project{animated_hero()};
    ASSERT_TRUE(succeeded(project.build()));
    Assets assets;
    add_scene_loaders(assets);
    assets.add_part_loader<Clip, std::string>(
        "atlas.txt", [](const std::string&, std::string_view name) { return std::optional{Clip{std::string{name}}}; },
        [](const std::string&) { return Texts{}; });
    ASSERT_TRUE(succeeded(assets.mount(project.open())));
    const Handle<Prefab> hero = assets.load<Prefab>("b.prefab");
    ASSERT_TRUE(succeeded(assets.wait(hero)));
    Texts names;
    for (const Need<Clip>& clip : hero->component("c").needs<Clip>()) names.push_back(clip ? clip->name : "absent");
    EXPECT_EQ(names, (Texts{"run", "walk/1.png"}));
    EXPECT_EQ(hero->component("d").address(), "no#1.txt");
    EXPECT_EQ(hero->component("e").address(), "atlas.txt#jump");
}

}  // namespace
}  // namespace larder::test
