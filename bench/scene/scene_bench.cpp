#include "harness.hpp"
#include "integrations/memory_files.hpp"

#include <larder/integrations/entt.hpp>
#include <larder/scene.hpp>

#include <thread>

namespace larder::bench {
namespace {

using namespace std::chrono_literals;

struct Transform {
    float x, y, angle, scale;
};
struct Sprite {
    Need<Bytes> image;
    std::string animation;
    int layer;
};
struct Body {
    float speed, radius;
    int health;
};

Transform read_transform(const Component& from) {
    return {from.get("x", 0.F), from.get("y", 0.F), from.get("angle", 0.F), from.get("scale", 1.F)};
}
Sprite read_sprite(const Component& from) {
    return {from.need<Bytes>("image"), from.get("animation", ""), from.get("layer", 0)};
}
Body read_body(const Component& from) {
    return {from.get("speed", 0.F), from.get("radius", 0.F), from.get("health", 1)};
}

// Three nodes, each with a transform and a sprite, and a body on the root.
constexpr const char* ship_prefab = R"({
    "components": {"Transform": {"x": 0, "y": 0, "angle": 180, "scale": 1},
                   "Sprite": {"image": {"$need": "ship.png"}, "animation": "interceptor/hull/cruise", "layer": 2},
                   "Body": {"speed": 120, "radius": 14, "health": 3}},
    "children": [
        {"name": "gun", "components": {"Transform": {"x": 0, "y": -12, "angle": 0, "scale": 1},
            "Sprite": {"image": {"$need": "ship.png"}, "animation": "interceptor/gun/idle", "layer": 3}}},
        {"name": "flame", "components": {"Transform": {"x": 0, "y": 16, "angle": 0, "scale": 0.5},
            "Sprite": {"image": {"$need": "ship.png"}, "animation": "interceptor/flame/burn", "layer": 1}}}]
})";

constexpr std::size_t scene_size = 10000;

/// Every instance has a position of its own. Half are of a prefab that both scenes share.
std::string scene_of(const std::string& own_prefab) {
    std::string text = R"({"instances": [)";
    for (std::size_t index = 0; index < scene_size; ++index) {
        text += std::string{index == 0 ? "" : ",\n"} + R"({"prefab": ")" + (index % 2 == 0 ? "ship" : own_prefab) +
                R"(.prefab", "components": {"Transform": {"x": )" + std::to_string(index % 100) + R"(, "y": )" +
                std::to_string(index / 100) + "}}}";
    }
    return text + "]}";
}

struct Game {
    Game() {
        add_scene_loaders(assets);
        require(static_cast<bool>(assets.mount(test::memory_files({{"ship.png", "pixels"},
                                                                   {"ship.prefab", ship_prefab},
                                                                   {"red.prefab", ship_prefab},
                                                                   {"blue.prefab", ship_prefab},
                                                                   {"red.scene", scene_of("red")},
                                                                   {"blue.scene", scene_of("blue")}}))),
                "the files mount");
        world.adapter()
            .map<Transform>("Transform", read_transform)
            .map<Sprite>("Sprite", read_sprite)
            .map<Body>("Body", read_body);
    }

    Assets assets{{.workers = 1, .grace = 0s}};
    entt::registry registry;
    EnttWorld world{assets, EnttAdapter{registry}};
};

constexpr std::size_t batch = 1000;

/// The seconds for one `make` and one `unmake`, with a thousand instances live at the peak.
template <class Make, class Unmake>
double seconds_each(const Game& game, Make make, Unmake unmake) {
    constexpr int repeats = 20;
    const auto sprites = [&] { return game.registry.view<const Sprite>().size(); };
    const double total = seconds([&] {
        for (int repeat = 0; repeat < repeats; ++repeat) {
            for (std::size_t index = 0; index < batch; ++index) make(index);
            require(sprites() == 3 * batch, "every node was made");
            for (std::size_t index = 0; index < batch; ++index) unmake(index);
            require(sprites() == 0, "no node is left in a view");
        }
    });
    return total / (repeats * batch);
}

/// What a game with no adapter would write.
void build_by_hand(entt::registry& registry, const Prefab& prefab, std::span<entt::entity> entities) {
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const PrefabNode& node = prefab.nodes()[index];
        const entt::entity entity = entities[index] = registry.create();
        registry.emplace<EnttNode>(entity, PoolId{}, index == 0 ? entt::entity{entt::null} : entities[node.parent],
                                   &node);
        for (const Component& component : node.components) {
            if (component.name() == "Transform") registry.emplace<Transform>(entity, read_transform(component));
            if (component.name() == "Sprite") registry.emplace<Sprite>(entity, read_sprite(component));
            if (component.name() == "Body") registry.emplace<Body>(entity, read_body(component));
        }
    }
}

/// What a game writes that knows this prefab's shape: it reads the components once, and keeps EnTT's storages at hand.
class CachedShip {
public:
    CachedShip(entt::registry& registry, const Prefab& prefab)
        : registry_(registry), body_(read_body(prefab.component("Body"))) {
        for (const PrefabNode& node : prefab.nodes()) {
            parts_.push_back(
                {&node, read_transform(node.component("Transform")), read_sprite(node.component("Sprite"))});
        }
    }

    void build(std::array<entt::entity, 3>& entities) {
        for (std::size_t index = 0; index < entities.size(); ++index) {
            const entt::entity entity = entities[index] = registry_.create();
            links_.emplace(entity, PoolId{}, index == 0 ? entt::entity{entt::null} : entities[0], parts_[index].node);
            transforms_.emplace(entity, parts_[index].transform);
            sprites_.emplace(entity, parts_[index].sprite);
        }
        bodies_.emplace(entities[0], body_);
    }

private:
    struct Part {
        const PrefabNode* node;
        Transform transform;
        Sprite sprite;
    };

    entt::registry& registry_;
    entt::registry::storage_for_type<EnttNode>& links_ = registry_.storage<EnttNode>();
    entt::registry::storage_for_type<Transform>& transforms_ = registry_.storage<Transform>();
    entt::registry::storage_for_type<Sprite>& sprites_ = registry_.storage<Sprite>();
    entt::registry::storage_for_type<Body>& bodies_ = registry_.storage<Body>();
    std::vector<Part> parts_;
    Body body_;
};

const Case warm_spawn{
    "scene/spawn", [] {
        Game game;
        require(static_cast<bool>(game.world.wait(game.world.prewarm("ship.prefab", {.count = batch}))), "it prewarms");
        const Prefab prefab = *game.assets.load<Prefab>("ship.prefab");
        EnttAdapter& adapter = game.world.adapter();

        std::vector<PoolId> ids(batch);
        const auto pooled = [&] {
            return seconds_each(
                game, [&](std::size_t index) { ids[index] = game.world.spawn("ship.prefab").id(); },
                [&](std::size_t index) { game.world.despawn(ids[index]); });
        };

        std::vector<std::optional<detail::EnttPlan>> plans(batch);
        std::vector<std::optional<EnttInstance>> instances(batch);
        const auto through_adapter = [&] {
            return seconds_each(
                game,
                [&](std::size_t index) {
                    const detail::EnttPlan& plan = plans[index].emplace(*adapter.prepare(prefab));
                    adapter.activate(instances[index].emplace(EnttAdapter::create(plan)), ids[index]);
                },
                [&](std::size_t index) {
                    adapter.deactivate(*instances[index]);
                    instances[index].reset();
                    plans[index].reset();
                });
        };

        std::vector<std::array<entt::entity, 3>> entities(batch);
        const auto destroy = [&](std::size_t index) {
            for (const entt::entity entity : entities[index]) game.registry.destroy(entity);
        };
        const auto by_hand = [&] {
            return seconds_each(
                game, [&](std::size_t index) { build_by_hand(game.registry, prefab, entities[index]); }, destroy);
        };

        CachedShip ship{game.registry, prefab};
        const auto from_cache = [&] {
            return seconds_each(game, [&](std::size_t index) { ship.build(entities[index]); }, destroy);
        };

        const std::vector<double> medians = interleaved_medians(15, {pooled, through_adapter, by_hand, from_cache});
        const std::string work = "spawn and return a three-node prefab in EnTT";
        report_speedup(work, medians[0], "emplaced from a cached struct, and destroyed", medians[3]);
        report_speedup(work, medians[0], "built from the prefab by the adapter, and destroyed", medians[1], 5);
        report_speedup(work, medians[0], "built from the prefab by hand, and destroyed", medians[2]);
    }};

const Case scene_switch{
    "scene/switch", [] {
        constexpr std::chrono::duration<double> budget = 2ms;
        constexpr int switches = 12;
        Game game;
        require(static_cast<bool>(game.world.wait(game.world.load_scene("blue.scene"))), "the first scene loads");
        std::vector<double> frames;
        for (int count = 0; count < switches; ++count) {
            const SceneRequest next = game.world.load_scene(count % 2 == 0 ? "red.scene" : "blue.scene");
            // Until the old scene's assets have gone too.
            for (bool busy = true; busy || next.pending();) {
                frames.push_back(seconds([&] {
                    const std::chrono::nanoseconds end = game.assets.now() + 2ms;
                    const std::size_t steps = game.assets.update({.budget = 2ms}).steps;
                    busy = steps + game.world.update({.budget = end - game.assets.now()}).steps != 0;
                }));
                // A frame with nothing to do would only flatter the percentile.
                if (!busy) frames.pop_back();
                std::this_thread::sleep_for(2ms);
            }
            require(next.active() && game.registry.view<Body>().size() == scene_size, "the scene is in play");
        }
        const std::string work = "switch between scenes of 10,000 instances, ";
        report_at_most(work + "99th percentile frame", percentile(frames, 0.99) / budget.count(), "of a 2 ms budget",
                       1.25);
        report_at_most(work + "worst frame", percentile(frames, 1) / budget.count(), "of a 2 ms budget");
        report_at_most(work + "frames with work", static_cast<double>(frames.size()) / switches, "a switch");
    }};

}  // namespace
}  // namespace larder::bench
