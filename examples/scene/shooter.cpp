// Plays two levels with no window. Usage: shooter_example CONTENT_FOLDER
#include <larder/content.hpp>
#include <larder/scene.hpp>

#include <chrono>
#include <cstdio>

using namespace std::chrono_literals;

namespace {

struct Actor {
    float x = 0;
    float y = 0;
    float speed = 0;
    larder::Need<larder::Bytes> image;
};

struct ActorAdapter {
    static Actor prepare(const larder::Prefab& prefab) {
        const larder::Component& body = prefab.component("Body");
        return {.x = body.get("x", 0.F),
                .y = body.get("y", 0.F),
                .speed = body.get("speed", 0.F),
                .image = prefab.component("Sprite").need<larder::Bytes>("image")};
    }
};

void play_frame(larder::Assets& assets, larder::World<ActorAdapter>& world, std::chrono::duration<float> step) {
    assets.update({.budget = 1ms});
    world.update({.budget = 1ms});
    world.advance(step);  // despawns the bullets whose two seconds are up

    for (int gun = 0; gun < 16; ++gun) {
        if (auto bullet = world.spawn("fx/bullet.prefab")) bullet->x = 8.F * static_cast<float>(gun);
    }
    world.for_each([&](Actor& actor, larder::PoolId id) {
        actor.y += actor.speed * step.count();
        if (actor.y < 0) world.despawn(id);
    });
}

int fail(const larder::Error& error) {
    std::fprintf(stderr, "%s\n", error.message().c_str());
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;

    larder::Assets assets;
    if (auto mounted = assets.mount(larder::open_folder(argv[1])); !mounted) return fail(mounted.error());
    larder::add_scene_loaders(assets);
    larder::World<ActorAdapter> world{assets};

    const larder::SceneRequest level = world.load_scene("levels/one.scene");
    if (auto loaded = world.wait(level); !loaded) return fail(loaded.error());

    for (int frame = 0; frame < 180; ++frame) play_frame(assets, world, 1s / 60.F);
    const Actor* leader = world.get(level.find("leader"));
    std::printf("%s at %.0f, under fire from %zu bullets\n", std::string{leader->image->text()}.c_str(),
                static_cast<double>(leader->y), world.count("fx/bullet.prefab"));

    const std::string exit = level.scene()->component("Exit").address();
    const larder::SceneRequest next = world.load_scene(exit, {.hold = true});
    while (next.pending()) play_frame(assets, world, 1s / 60.F);  // next.progress() is for a loading bar
    if (next.failed()) return fail(next.error());                 // the first level is still in play

    next.activate().on_done([](const larder::SceneRequest& done) { std::puts(done.ready() ? "go" : "called off"); });
    while (!next.active()) {
        assets.update({.budget = 1ms});
        world.update({.budget = 1ms});
    }

    bool arrived = false;
    world.spawn("fx/drone.prefab").on_done([&](const larder::Spawn<Actor>& drone) {
        if (drone) drone->x = 300;
        arrived = true;
    });
    while (!arrived) world.update();

    for (const larder::PoolStats& pool : world.pool_stats()) {
        std::printf("%s: %zu live, %zu idle, peak %zu\n", pool.name.c_str(), pool.live, pool.idle, pool.peak);
    }
    return world.size() == 2 ? 0 : 1;
}
