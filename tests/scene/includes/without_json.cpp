// A whole small game, adapter included, in a file that never sees nlohmann/json.
#define LARDER_NO_JSON_HEADER

#include "game.hpp"
#include "is_defined.hpp"

#include <larder/scene.hpp>

#if defined(LARDER_TEST_ENTT)
#include <larder/integrations/entt.hpp>
#endif

namespace larder::test {

static_assert(!is_defined<nlohmann::json>, "a scene header brought in nlohmann/json.hpp");

struct Crate {
    double weight = 0;
};

struct CrateAdapter {
    static Crate prepare(const Prefab& prefab) {
        const Component& load = prefab.component("Load");
        if (load.get("empty", false) || load.get("of", "") != load.need<Bytes>("label")->text()) return {};
        return {load.get("count", 0) * load.get("each", 0.0)};
    }
};

double weigh(const World<CrateAdapter>& world) {
    double weight = 0;
    world.for_each([&](const Crate& crate) { weight += crate.weight; });
    return weight;
}

Result<double> weigh_yard(Assets& assets) {
    World<CrateAdapter> world{assets};
    const SceneRequest yard = world.load_scene("yard.scene");
    if (const Result<void> loaded = world.wait(yard); !loaded) return loaded.error();
    const Spawn<Crate> extra = world.spawn(yard.scene()->component("Next").address());
    if (const Result<void> spawned = world.wait(extra); !spawned) return spawned.error();
    return weigh_twice(world) / 2;
}

}  // namespace larder::test
