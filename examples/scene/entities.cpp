// The shooter's prefabs as EnTT entities. Usage: entities_example CONTENT_FOLDER
#include <larder/content.hpp>
#include <larder/integrations/entt.hpp>
#include <larder/scene.hpp>

namespace {

struct Body {
    float x = 0;
    float y = 0;
    float speed = 0;
};

}  // namespace

int main(int argc, char** argv) {
    larder::Assets assets;
    if (argc != 2 || !assets.mount(larder::open_folder(argv[1]))) return 2;
    larder::add_scene_loaders(assets);

    entt::registry registry;
    larder::EnttWorld world{assets, larder::EnttAdapter{registry}};
    world.adapter().ignore("Sprite").map<Body>("Body", [](const larder::Component& body) {
        return Body{body.get("x", 0.F), body.get("y", 0.F), body.get("speed", 0.F)};
    });
    if (!world.wait(world.load_scene("levels/one.scene"))) return 1;

    if (auto bullet = world.spawn("fx/bullet.prefab")) registry.get<Body>(bullet->root()).x = 40;
    for (auto [entity, body, node] : registry.view<Body, larder::EnttNode>().each()) {
        if (body.speed < 0) world.despawn(node.instance);
    }

    return registry.view<Body>().size() == 1 ? 0 : 1;
}
