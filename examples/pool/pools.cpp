// A tour of the pools: bullets from a prototype, physics bodies from a factory, and a registry.
#include <larder/pool.hpp>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>

using namespace std::chrono_literals;

namespace {

struct Bullet {
    std::string sprite;
    float x = 0;
    float speed = 300;
};

/// Stands in for a physics engine, which owns its bodies and names them by number.
struct World {
    int create_body() { return *bodies.insert(++last).first; }
    void destroy_body(int body) { bodies.erase(body); }
    bool exists(int body) const { return bodies.contains(body); }
    void set_enabled(int body, bool on) {
        if (on) enabled.insert(body);
        if (!on) enabled.erase(body);
    }

    std::set<int> bodies;
    std::set<int> enabled;
    int last = 0;
};

struct Crate {
    int body = 0;
};

void expect(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "this does not hold: %s\n", what);
    std::exit(1);
}

void fire_bullets() {
    larder::Pool<Bullet> bullets{Bullet{.sprite = "shot.png"}, {.prewarm = 64, .max = 256, .lifetime = 2s}};

    const larder::PoolId shot = bullets.acquire([](Bullet& bullet) { bullet.x = 40; });
    if (!shot) std::puts(shot.status().reason());

    for (int frame = 0; frame < 180; ++frame) {
        const std::chrono::duration<float> step{1.0F / 60};
        bullets.for_each([&](Bullet& bullet, larder::PoolId id) {
            bullet.x += bullet.speed * step.count();
            if (bullet.x > 800) bullets.release(id);
        });
        bullets.advance(step);  // releases the bullets whose two seconds are up
    }

    const Bullet* gone = bullets.get(shot);  // null: the id is stale
    expect(gone == nullptr && bullets.stats().expired == 1, "the shot expired");

    float burst_at = 0;
    bullets.acquire([](Bullet& flak) { flak.x = 120; },
                    {.lifetime = 500ms, .on_release = [&](Bullet& flak) { burst_at = flak.x; }});
    bullets.advance(500ms);
    expect(burst_at == 120, "the flak burst");

    {
        const larder::Lease<Bullet> preview = bullets.lease();
        if (preview) preview->x = 400;
    }  // released here
    expect(bullets.empty(), "the lease returned its bullet");
}

void stack_crates() {
    World world;
    larder::Pool<Crate> crates{[&] { return Crate{world.create_body()}; },
                               {.prewarm = 100, .shrink_after = 30s, .defer_prewarm = true},
                               {.on_acquire = [&](Crate& crate) { world.set_enabled(crate.body, true); },
                                .on_release = [&](Crate& crate) { world.set_enabled(crate.body, false); },
                                .on_destroy = [&](Crate& crate) { world.destroy_body(crate.body); },
                                .validate = [&](Crate& crate) { return world.exists(crate.body); }}};

    int loading_frames = 1;
    while (crates.prewarm({.budget = 1ms, .max_steps = 25}).code() == larder::ErrorCode::timed_out) ++loading_frames;
    expect(loading_frames >= 4 && world.bodies.size() == 100, "prewarming was spread over frames");

    for (int count = 0; count < 150; ++count) crates.acquire();
    expect(world.enabled.size() == 150, "each live crate is enabled");
    crates.release_all();
    crates.advance(30s);
    expect(world.enabled.empty() && world.bodies.size() == 100, "the extra crates were destroyed");
}

void run_a_level() {
    larder::PoolRegistry pools;
    if (auto made = pools.create("shots", Bullet{.sprite = "shot.png"}, {.prewarm = 32}); !made) {
        std::puts(made.error().message().c_str());
    }

    const larder::PoolId shot = pools.acquire("shots");
    pools.get<Bullet>(shot)->x = 10;
    pools.release(shot);  // the id knows its pool

    static const Bullet spark{.sprite = "spark.png"};
    pools.acquire_from(spark, {.lifetime = 200ms});  // makes a pool for this prototype on first use

    pools.advance(16ms);  // each frame
    pools.release_all();  // between levels
    pools.shrink_all();

    for (const larder::PoolStats& pool : pools.stats()) {
        std::printf("%s: peak %zu, idle %zu\n", pool.name.c_str(), pool.peak, pool.idle);
    }
    expect(pools.stats().at(0).idle == 32 && pools.stats().at(1).idle == 0, "each pool is back at its prewarm size");
}

}  // namespace

int main() {
    fire_bullets();
    stack_crates();
    run_a_level();
}
