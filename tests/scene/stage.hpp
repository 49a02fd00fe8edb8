#pragma once

#include "assets/fake_source.hpp"
#include "support/results.hpp"

#include <larder/scene.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace larder::test {

using namespace std::chrono_literals;

struct Actor {
    std::string name;
    int health = 0;
    Need<Bytes> image;
    std::size_t nodes = 0;
    bool active = false;
};

/// What the adapter did. `before` is called with the name of each hook, and may call the world or throw.
struct Tally {
    int prepared = 0;
    int created = 0;
    int destroyed = 0;
    int active = 0;
    std::function<void(std::string_view hook, PoolId)> before = [](std::string_view, PoolId) {};

    int objects() const { return created - destroyed; }
};

struct ActorAdapter {
    Tally* tally;

    Actor prepare(const Prefab& prefab) const {
        tally->before("prepare", {});
        ++tally->prepared;
        const Component& body = prefab.component("Body");
        return {std::string{prefab.name()}, body.get("health", 1), body.need<Bytes>("image"), prefab.nodes().size()};
    }
    Actor create(const Actor& blueprint) const {
        tally->before("create", {});
        ++tally->created;
        return blueprint;
    }
    void reset(Actor& actor, const Actor& blueprint) const {
        EXPECT_FALSE(actor.active);
        EXPECT_EQ(actor.nodes, blueprint.nodes);
        actor = blueprint;
    }
    void activate(Actor& actor, PoolId id) const {
        actor.active = true;
        ++tally->active;
        tally->before("activate", id);
    }
    void deactivate(Actor& actor, PoolId id) const {
        EXPECT_TRUE(std::exchange(actor.active, false));
        --tally->active;
        tally->before("deactivate", id);
    }
    void destroy(Actor& actor) const {
        EXPECT_FALSE(actor.active);
        ++tally->destroyed;
    }
};

/// A world on files in memory, with no grace period. Every test ends with nothing left.
class Stage : public ::testing::Test {
protected:
    explicit Stage(int workers = 0)
        : assets{{.workers = workers, .grace = 0s, .track_requests = true, .log = keep_log()}},
          world{assets, {&tally}, {.log = keep_log()}} {
        add_scene_loaders(assets);
        EXPECT_TRUE(succeeded(assets.mount(files)));
    }

    ~Stage() override {
        files->answer_all();
        tally.before = [](std::string_view, PoolId) {};
        EXPECT_TRUE(succeeded(world.clear()));
        settle();
        assets.collect();
        EXPECT_EQ(tally.objects(), 0);
        EXPECT_EQ(tally.active, 0);
        EXPECT_EQ(assets.stats().resident, 0U);
    }

    /// Returns whether anything happened.
    bool frame(const UpdateOptions& options = {}) {
        const std::size_t steps = assets.update(options).steps;
        return steps + world.update(options).steps != 0;
    }

    /// Runs frames until nothing happens and nothing but delayed reads is loading.
    void settle() {
        for (int quiet = 0; quiet < 2;) {
            quiet = frame() || (assets.stats().pending != 0 && files->delayed() == 0) ? 0 : quiet + 1;
        }
    }

    Result<Prefab> load_prefab(const std::string& address) {
        const Handle<Prefab> handle = assets.load<Prefab>(address);
        if (const Result<void> loaded = assets.wait(handle); !loaded) return loaded.error();
        return *handle;
    }

    SceneRequest enter(std::string_view address, const SceneOptions& options = {}) {
        SceneRequest request = world.load_scene(address, options);
        EXPECT_TRUE(succeeded(world.wait(request)));
        settle();
        return request;
    }

    void warm(std::string_view prefab, const WorldPrewarmOptions& options = {}) {
        EXPECT_TRUE(succeeded(world.wait(world.prewarm(prefab, options))));
    }

    bool resident(std::string_view address) const { return !assets.why(address).empty(); }

    PoolStats pool(std::string_view prefab) const {
        for (const PoolStats& stats : world.pool_stats()) {
            if (stats.name == prefab) return stats;
        }
        return {};
    }

    int logged(std::string_view words) const {
        int count = 0;
        for (const std::string& line : log) count += line.find(words) != std::string::npos ? 1 : 0;
        return count;
    }

    std::function<void(LogLevel, std::string_view)> keep_log() {
        return [this](LogLevel, std::string_view line) { log.emplace_back(line); };
    }

    std::vector<std::string> log;
    Tally tally;
    std::shared_ptr<FakeSource> files = std::make_shared<FakeSource>();
    Assets assets;
    World<ActorAdapter> world;
};

/// A JSON array of `count` copies of `item`.
inline std::string array_of(const std::string& item, int count) {
    std::string text = "[";
    for (int index = 0; index < count; ++index) text.append(index == 0 ? "" : ",").append(item);
    return text + ']';
}

}  // namespace larder::test
