#include "memory_files.hpp"
#include "scene/heap.hpp"
#include "support/results.hpp"

#include <larder/integrations/entt.hpp>
#include <larder/scene.hpp>

namespace larder::test {
namespace {

struct Position {
    float x = 0;
};
struct Label {
    std::string text;
};
struct Enemy {};
struct Burning {};

void from_json(const nlohmann::json& json, Position& position) {
    json.at("x").get_to(position.x);
}

constexpr const char* long_label = "a label that is too long for a small string";

class Entt : public ::testing::Test {
protected:
    Entt() {
        add_scene_loaders(assets);
        const std::string label = std::string{R"("Label": ")"} + long_label + '"';
        EXPECT_TRUE(succeeded(assets.mount(memory_files({
            {"ship.prefab", R"({"components": {"Position": {"x": 1}, "Enemy": {}, )" + label + R"(}, "children": [
                {"name": "gun", "active": false, "components": {"Position": {"x": 2}}, "children": [{"name": "tip"}]},
                {"name": "flame"}]})"},
            {"odd.prefab", R"({"components": {"Postion": {}}})"},
            {"broken.prefab", R"({"components": {"Position": {"x": "far"}}})"},
            {"a.scene", R"({"instances": [{"prefab": "ship.prefab", "components": {"Enemy": null, "Label": null},
                                           "children": [{"name": "flame", "components": {"Label": "hot"}}]}]})"},
        }))));
        world.adapter().map<Position>("Position").map<Enemy>("Enemy").map<Label>("Label", [](const Component& from) {
            return Label{from.get("", "")};
        });
        EXPECT_TRUE(succeeded(world.wait(world.prewarm("ship.prefab", {.count = 2}))));
    }

    Assets assets{{.workers = 0}};
    entt::registry registry;
    EnttWorld world{assets, EnttAdapter{registry}, {.log = [](LogLevel, std::string_view) {}}};
};

TEST_F(Entt, EachNodeIsAnEntityWithItsComponents) {
    const Spawn<EnttInstance> ship = world.spawn("ship.prefab");
    ASSERT_EQ(ship->entities().size(), 4U);
    EXPECT_TRUE((registry.all_of<Enemy, Label>(ship->root())));
    EXPECT_EQ(registry.get<Position>(ship->find("gun")).x, 2);
    const EnttNode& tip = registry.get<EnttNode>(ship->find("tip"));
    EXPECT_EQ(tip.parent, ship->find("gun"));
    EXPECT_EQ(tip.instance, ship.id());
    EXPECT_EQ(tip.node->name, "tip");
    EXPECT_TRUE(registry.all_of<EnttInactive>(ship->find("tip")));
    EXPECT_FALSE(registry.all_of<EnttInactive>(ship->find("flame")));
    EXPECT_FALSE(registry.valid(ship->find("nothing")));
}

TEST_F(Entt, IdleInstancesAreInNoViewOrGroup) {
    const auto group = registry.group<Position, Label>();
    EXPECT_EQ(registry.view<Position>().size(), 0U);
    world.spawn("ship.prefab");
    world.spawn("ship.prefab");
    EXPECT_EQ(group.size(), 2U);
    for (const entt::entity enemy : registry.view<Enemy>()) world.despawn(registry.get<EnttNode>(enemy).instance);
    EXPECT_EQ(group.size(), 0U);
    EXPECT_EQ(registry.view<EnttNode>().size(), 0U);
    EXPECT_EQ(world.pool_stats().at(0).idle, 2U);
}

TEST_F(Entt, AReusedInstanceHasNoTraceOfItsLastLife) {
    const Spawn<EnttInstance> first = world.spawn("ship.prefab");
    const entt::entity kept = first->root();
    registry.get<Label>(kept).text = "changed";
    registry.emplace<Burning>(kept);
    registry.erase<Position>(kept);
    registry.destroy(first->find("gun"));
    world.despawn(first.id());
    const Spawn<EnttInstance> second = world.spawn("ship.prefab");
    EXPECT_FALSE(registry.valid(kept));
    EXPECT_EQ(registry.get<Label>(second->root()).text, long_label);
    EXPECT_EQ(registry.get<Position>(second->root()).x, 1);
    EXPECT_TRUE(registry.valid(second->find("gun")));
    EXPECT_EQ(registry.view<Burning>().size(), 0U);
}

TEST_F(Entt, AWarmSpawnAllocatesNothing) {
    world.despawn(world.spawn("ship.prefab").id());
    const std::size_t before = allocations_here();
    int cycles = 0;
    while (cycles < 100 && world.despawn(world.spawn("ship.prefab").id())) ++cycles;
    EXPECT_EQ(allocations_here(), before);
    EXPECT_EQ(cycles, 100);
}

TEST_F(Entt, AnInstanceOfASceneMayHaveOtherComponents) {
    const SceneRequest level = world.load_scene("a.scene");
    ASSERT_TRUE(succeeded(world.wait(level)));
    const EnttInstance& placed = *world.get(level.instances()[0]);
    EXPECT_FALSE((registry.any_of<Enemy, Label>(placed.root())));
    EXPECT_EQ(registry.get<Label>(placed.find("flame")).text, "hot");
    world.despawn(level.instances()[0]);
    EXPECT_EQ(registry.get<Label>(world.spawn("ship.prefab")->root()).text, long_label);
    EXPECT_EQ(registry.view<Label>().size(), 1U);
    EXPECT_EQ(world.pool_stats().at(0).created, 2U);
}

TEST_F(Entt, ListenersSeeWholeComponents) {
    struct Listener {
        std::string seen;
        void note(entt::registry& from, entt::entity entity) { seen = from.get<Label>(entity).text; }
    } listener;
    const entt::scoped_connection connection = registry.on_destroy<Label>().connect<&Listener::note>(listener);
    world.despawn(world.spawn("ship.prefab").id());
    EXPECT_EQ(listener.seen, long_label);
}

TEST_F(Entt, AComponentThatCannotBeReadFailsItsPrefab) {
    EXPECT_TRUE(failed_with(world.wait(world.spawn("odd.prefab")), ErrorCode::invalid_content,
                            R"(odd.prefab: node "odd", component "Postion": no type is mapped)"));
    EXPECT_TRUE(failed_with(world.wait(world.spawn("broken.prefab")), ErrorCode::invalid_content,
                            R"(broken.prefab: component "Position")"));
    EXPECT_TRUE(world.clear());
    world.adapter().ignore("Postion");
    EXPECT_TRUE(succeeded(world.wait(world.spawn("odd.prefab"))));
}

}  // namespace
}  // namespace larder::test
