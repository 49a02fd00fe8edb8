#include "stage.hpp"

#include <cstdlib>
#include <random>
#include <set>

namespace larder::test {
namespace {

/// Does anything, from anywhere, and keeps just enough account to say what may be left once every scene has gone.
class RandomUse : public Stage, public ::testing::WithParamInterface<int> {
protected:
    RandomUse() : Stage(GetParam()) {
        files->count_reads = false;
        for (const std::string name : {"tree", "bat", "crab"}) {
            files->put(name + ".png", name);
            put_prefab(name + ".prefab");
        }
        files->put("music.ogg", "la");
        files->put("cave.scene", R"({"preload": ["music.ogg"], "pools": [{"prefab": "bat.prefab", "prewarm": 5}],
            "instances": [{"prefab": "tree.prefab"},
                          {"prefab": "bat.prefab", "name": "boss", "components": {"Body": {"health": 50}}}]})");
        files->put("beach.scene", R"({"instances": [{"prefab": "tree.prefab"}, {"prefab": "crab.prefab"}]})");
        files->put("odd.scene", R"({"instances": [{}, {"prefab": "bat.prefab", "children": [{}]},
                                                  {"name": "lasting", "persist": true}]})");
    }

    void act() {
        const char* prefab = prefabs_[random_() % 4];
        switch (random_() % 11) {
            case 0: {
                const SceneOptions options{one_in(2), one_in(4), one_in(20)};
                loads_.push_back({world.load_scene(scenes_[random_() % 4], options), options});
                break;
            }
            case 1:
                recent(loads_).request.activate();
                break;
            case 2:
                recent(loads_).request.unload();
                break;
            case 3:
                spawn(prefab);
                break;
            case 4:
                world.despawn(recent(spawns_).request.id());
                break;
            case 5:
                one_in(2) ? recent(spawns_).request.cancel() : recent(prewarms_).cancel();
                break;
            case 6:
                asked_for_.insert(prefab);
                prewarms_.push_back(world.prewarm(prefab, {.count = random_() % 4}));
                break;
            case 7:
                world.advance(300ms);
                break;
            case 8:
                files->touch(scenes_[random_() % 3]);
                break;
            case 9:
                save_prefab(prefabs_[random_() % 3]);
                break;
            default:
                assets.set_memory_budget(one_in(4) ? 1 : 1000000);
        }
    }

    void play(int rounds) {
        tally.before = [this](std::string_view, PoolId) {
            if (one_in(8)) act();
        };
        for (int round = 0; round < rounds; ++round) {
            act();
            frame({.max_steps = 1 + random_() % 12});
            ASSERT_EQ(world.size(), static_cast<std::size_t>(tally.active));
        }
        tally.before = [](std::string_view, PoolId) {};
        assets.set_memory_budget(1000000);
        settle();
        for (const Spawned& spawned : spawns_) ASSERT_FALSE(spawned.request.pending());
        for (const WorldRequest& prewarm : prewarms_) ASSERT_FALSE(prewarm.pending());
        for (const Load& load : loads_) ASSERT_FALSE(load.request.pending());
    }

    /// Unloading the scenes must be enough: nothing else is despawned, and no other scene comes to take the pools.
    void expect_only_what_belongs_to_no_scene() {
        if (has_current_scene()) asked_for_.clear();
        for (const Load& load : std::exchange(loads_, {})) ASSERT_TRUE(succeeded(world.wait(load.request.unload())));
        settle();
        std::vector<PoolId> may_stay;
        for (const Spawned& spawned : std::exchange(spawns_, {})) {
            if (!spawned.in_a_scene && spawned.request) may_stay.push_back(spawned.request.id());
        }
        world.for_each([&](const Actor& actor, PoolId id) {
            if (actor.name == "lasting") may_stay.push_back(id);
        });
        ASSERT_EQ(world.size(), may_stay.size());
        ASSERT_TRUE(world.scenes().empty());
        expect_no_unwanted_pool();
        for (const PoolId id : may_stay) world.despawn(id);
        settle();
        expect_no_unwanted_pool();
        strict_checks += asked_for_.empty() ? 1 : 0;
        prewarms_.clear();
        log.clear();
    }

    int strict_checks = 0;  ///< After which no pool at all could be left.

private:
    struct Load {
        SceneRequest request;
        SceneOptions options;
    };

    struct Spawned {
        Spawn<Actor> request;
        bool in_a_scene = false;
    };

    bool one_in(unsigned count) { return random_() % count == 0; }

    template <class Item>
    Item recent(const std::vector<Item>& all) {
        return all.empty() ? Item{} : all[all.size() - 1 - random_() % std::min<std::size_t>(all.size(), 4)];
    }

    void put_prefab(const std::string& address) {
        const std::string image = address.substr(0, address.find('.')) + ".png";
        files->put(address, R"({"components": {"Body": {"image": {"$need": ")" + image + R"("}}}})");
    }

    void save_prefab(const std::string& address) {
        put_prefab(address);
        if (one_in(10)) files->put(address, one_in(2) ? "{" : R"({"components": {"Body": {"health": "refused"}}})");
        files->touch(address);
    }

    /// A persistent scene may have been followed by another, so it proves nothing once it is active.
    bool has_current_scene() const {
        return std::ranges::any_of(loads_, [](const Load& load) {
            const bool in_play =
                load.request.stage() == SceneStage::activating || (load.request.active() && !load.options.persist);
            return in_play && !load.options.additive;
        });
    }

    void spawn(const char* prefab) {
        const SpawnOptions options{.lifetime = one_in(2) ? Duration{1s} : Duration::forever(), .persist = one_in(4)};
        const bool in_a_scene = !options.persist && has_current_scene();
        asked_for_.insert(prefab);
        Spawn<Actor> request = world.spawn(prefab, options);
        spawns_.push_back({std::move(request), in_a_scene});
    }

    void expect_no_unwanted_pool() const {
        for (const PoolStats& stats : world.pool_stats()) {
            if (asked_for_.contains(std::string{stats.name})) continue;
            // A prefab's pools go together, with the last instance of any of its versions.
            ASSERT_NE(stats.name == "(no prefab)" ? stats.live : world.count(stats.name), 0U) << stats.name;
            ASSERT_EQ(stats.idle, 0U) << stats.name;
        }
    }

    static constexpr const char* scenes_[] = {"cave.scene", "beach.scene", "odd.scene", "missing.scene"};
    static constexpr const char* prefabs_[] = {"tree.prefab", "bat.prefab", "crab.prefab", "missing.prefab"};

    std::mt19937 random_{7};
    std::vector<Load> loads_;
    std::vector<Spawned> spawns_;
    std::vector<WorldRequest> prewarms_;
    std::set<std::string> asked_for_;  // By the game, since a scene is last known to have taken the game's pools.
};

INSTANTIATE_TEST_SUITE_P(Workers, RandomUse, ::testing::Values(0, 1, 3));

TEST_P(RandomUse, EndsEveryRequestAndLeavesNothing) {
    constexpr int stretch = 250;
    const char* asked = std::getenv("LARDER_SIMULATION_STEPS");
    const long long steps = asked != nullptr ? std::stoll(asked) : 6000;
    for (long long done = 0; done < steps; done += stretch) {
        play(stretch);
        if (!HasFailure()) expect_only_what_belongs_to_no_scene();
        ASSERT_FALSE(HasFailure()) << "after " << done + stretch << " steps";
    }
    EXPECT_GT(strict_checks, 0);
}

}  // namespace
}  // namespace larder::test
