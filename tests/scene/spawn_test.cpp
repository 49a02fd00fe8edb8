#include "heap.hpp"
#include "stage.hpp"

#include <coroutine>
#include <stdexcept>

namespace larder::test {
namespace {

class Spawning : public Stage {
protected:
    Spawning() {
        files->put("fx/shot.png", std::string(1000, 'x'));
        put_shot(3);
    }

    void put_shot(int health, const std::string& pool_settings = "{}") {
        files->put(shot, R"({"name": "a name that is too long for a small string", "pool": )" + pool_settings +
                             R"(, "components": {"Body": {"image": {"$need": "shot.png"}, "health": )" +
                             std::to_string(health) + "}}}");
    }

    static constexpr const char* shot = "fx/shot.prefab";
};

struct Detached {
    struct promise_type {
        Detached get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::abort(); }
    };
};

TEST_F(Spawning, AResidentPrefabSpawnsAtOnce) {
    const Handle<Prefab> prefab = assets.load<Prefab>(shot);
    settle();
    const Spawn<Actor> spawn = world.spawn(shot);
    ASSERT_TRUE(succeeded(spawn));
    EXPECT_EQ(spawn->health, 3);
    EXPECT_EQ(world.get(spawn.id()), spawn.get());
    EXPECT_TRUE(world.despawn(spawn.id()));
    EXPECT_FALSE(spawn);
    EXPECT_EQ(world.despawn(spawn.id()).code(), ErrorCode::stale_id);
}

TEST_F(Spawning, AnyOtherSpawnsThroughARequest) {
    const Spawn<Actor> kept = world.spawn(shot);
    int calls = 0;
    world.spawn("./fx\\shot.prefab").on_done([&](const Spawn<Actor>& done) { calls += done->health; });
    EXPECT_TRUE(kept.pending());
    EXPECT_FALSE(kept);
    settle();
    EXPECT_TRUE(kept);
    EXPECT_EQ(calls, 3);
    EXPECT_EQ(world.count(shot), 2U);
    EXPECT_EQ(world.pool_stats().size(), 1U);
}

TEST_F(Spawning, ARequestCanBeAwaited) {
    std::vector<State> outcomes;
    Spawn<Actor> dropped = world.spawn(shot);
    const auto script = [&]() -> Detached {
        outcomes.push_back((co_await dropped).state());
        outcomes.push_back((co_await world.spawn(shot)).state());
        outcomes.push_back((co_await world.spawn("missing.prefab")).state());
        outcomes.push_back((co_await world.load_scene("missing.scene")).state());
    };
    script();
    dropped = {};
    settle();
    EXPECT_EQ(outcomes, (std::vector{State::cancelled, State::ready, State::failed, State::failed}));
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Spawning, CancellingTheOnlyRequestCancelsTheLoad) {
    const Spawn<Actor> spawn = world.spawn(shot);
    bool told = false;
    spawn.on_done([&](const Spawn<Actor>& done) { told = done.cancelled(); });
    spawn.cancel();
    world.update();
    settle();
    EXPECT_TRUE(told);
    EXPECT_EQ(files->reads(shot), 0);
}

TEST_F(Spawning, ADroppedRequestSpawnsNothingButTheNextIsWarm) {
    world.spawn(shot);
    world.spawn(shot);
    settle();
    EXPECT_EQ(world.size(), 0U);
    EXPECT_EQ(logged("dropped before the prefab had loaded"), 1);
    EXPECT_TRUE(world.spawn(shot));
}

TEST_F(Spawning, AFailedPrefabIsTriedAgain) {
    EXPECT_TRUE(failed_with(world.spawn("../x.prefab"), ErrorCode::invalid_address));
    EXPECT_TRUE(failed_with(world.wait(world.spawn("new.prefab")), ErrorCode::not_found, "new.prefab"));
    files->put("new.prefab", "{}");
    EXPECT_TRUE(succeeded(world.wait(world.spawn("new.prefab"))));
}

TEST_F(Spawning, AWarmSpawnReadsNoJsonAndAllocatesNothing) {
    put_shot(3, R"({"prewarm": 8, "max": 8, "lifetime": 1})");
    files->put("a.scene", R"({"pools": [{"prefab": "fx/shot.prefab"}]})");
    enter("a.scene");
    const std::size_t before = allocations_here();
    std::size_t spawned = 0;
    for (int round = 0; round < 100; ++round) {
        for (int count = 0; count < 9; ++count) spawned += world.spawn(shot) ? 1 : 0;
        world.for_each(shot, [&](Actor& actor, PoolId id) { actor.health = world.despawn(id) ? 0 : 1; });
        spawned += world.spawn(shot)->health == 3 ? 1 : 0;
        world.advance(1s);
        world.update();
    }
    EXPECT_EQ(allocations_here(), before);
    EXPECT_EQ(spawned, 900U);
    EXPECT_EQ(tally.prepared, 1);
    EXPECT_EQ(tally.created, 8);
}

TEST_F(Spawning, ThePrefabSetsTheLifetimeAndTheMaximum) {
    put_shot(3, R"({"max": 2, "lifetime": 1})");
    warm(shot);
    const PoolId brief = world.spawn(shot).id();
    const PoolId lasting = world.spawn(shot, {.lifetime = 5s}).id();
    EXPECT_TRUE(failed_with(world.spawn(shot), ErrorCode::pool_full));
    world.advance(1s);
    EXPECT_FALSE(world.contains(brief));
    EXPECT_EQ(world.time_left(lasting), 4s);
    EXPECT_TRUE(world.restart_timer(lasting));
    EXPECT_EQ(world.time_left(lasting), 1s);
}

TEST_F(Spawning, PrewarmingKeepsToTheBudget) {
    const WorldRequest warming = world.prewarm(shot, {.count = 100});
    for (int before = 0; warming.pending(); before = tally.created) {
        frame({.max_steps = 10});
        ASSERT_LE(tally.created - before, 10);
    }
    EXPECT_EQ(pool(shot).idle, 100U);
}

TEST_F(Spawning, AfterAReloadNewSpawnsUseTheNewPrefab) {
    warm(shot, {.count = 4});
    const Spawn<Actor> old = world.spawn(shot);
    put_shot(9);
    files->touch(shot);
    while (assets.update().steps != 0) continue;
    EXPECT_EQ(world.spawn(shot)->health, 9);
    EXPECT_EQ(old->health, 3);
    EXPECT_EQ(world.count(shot), 2U);
    world.despawn(old.id());
    settle();
    EXPECT_EQ(world.pool_stats().size(), 1U);
    EXPECT_EQ(tally.objects(), 4);
}

TEST_F(Spawning, AReloadReachesDerivedPrefabsAndLiveNeeds) {
    files->put("big.prefab", R"({"extends": "fx/shot.prefab"})");
    warm("big.prefab");
    const Spawn<Actor> old = world.spawn("big.prefab");
    put_shot(9);
    files->put("fx/shot.png", "new");
    files->touch(shot);
    files->touch("fx/shot.png");
    settle();
    EXPECT_EQ(world.spawn("big.prefab")->health, 9);
    EXPECT_EQ(old->image->text(), "new");
}

TEST_F(Spawning, AReloadThatTheAdapterRefusesKeepsTheOldVersion) {
    warm(shot);
    files->put(shot, R"({"components": {"Body": {"health": "x"}}})");
    files->touch(shot);
    settle();
    EXPECT_EQ(world.spawn(shot)->health, 3);
    EXPECT_EQ(logged("kept the old version"), 1);
}

TEST_F(Spawning, OverBudgetIdleInstancesGoFirstThenThePoolThenItsAssets) {
    warm(shot, {.count = 6});
    assets.set_memory_budget(1);
    std::vector<std::string> order;
    const auto note = [&](const char* what, bool gone) {
        if (gone && std::ranges::find(order, what) == order.end()) order.insert(order.begin(), what);
    };
    for (int count = 0; count < 100; ++count) {
        frame({.max_steps = 1});
        note("assets", !resident("fx/shot.png"));
        note("pool", world.pool_stats().empty());
        note("idle", tally.objects() == 0);
    }
    EXPECT_EQ(order, (std::vector<std::string>{"assets", "pool", "idle"}));
}

TEST_F(Spawning, PressureTakesOnlyTheLeastRecentPoolsThatItNeeds) {
    files->put("other.prefab", "{}");
    warm(shot, {.count = 2});
    settle();
    warm("other.prefab");
    assets.set_memory_budget(assets.stats().resident_bytes - 1);
    settle();
    EXPECT_FALSE(resident(shot));
    EXPECT_TRUE(resident("other.prefab"));
}

TEST_F(Spawning, PressureSparesABusyPoolAndNeverALiveInstancesAssets) {
    warm(shot, {.count = 4});
    const Spawn<Actor> live = world.spawn(shot);
    assets.set_memory_budget(1);
    for (int count = 0; count < 10; ++count) frame();
    EXPECT_EQ(pool(shot).idle, 3U);
    for (int count = 0; count < 100; ++count) frame();
    EXPECT_EQ(pool(shot).idle, 0U);
    EXPECT_EQ(live->image->size(), 1000U);
    EXPECT_TRUE(resident(shot));
}

TEST_F(Spawning, HooksAndLoopsMaySpawnAndDespawnButNotUpdate) {
    files->put("spark.prefab", "{}");
    const Handle<Prefab> spark = assets.load<Prefab>("spark.prefab");
    settle();
    warm(shot);
    for (int count = 0; count < 5; ++count) world.spawn(shot);
    tally.before = [&](std::string_view hook, PoolId id) {
        if (hook == "activate") {
            EXPECT_NE(world.get(id), nullptr);
        }
        if (hook != "deactivate") return;
        EXPECT_TRUE(world.spawn("spark.prefab"));
        EXPECT_FALSE(world.despawn(id));
        EXPECT_TRUE(world.update().error);
        EXPECT_TRUE(failed_with(world.clear(), ErrorCode::reentrant_call));
        EXPECT_TRUE(failed_with(world.wait({}), ErrorCode::reentrant_call));
    };
    world.for_each([&](Actor&, PoolId id) { world.despawn(id); });
    EXPECT_EQ(world.count("spark.prefab"), 5U);
    EXPECT_EQ(world.count(shot), 0U);
}

TEST_F(Spawning, AHookThatThrowsFailsTheSpawnAndLeavesTheCountsRight) {
    for (const std::string_view thrower : {"prepare", "create", "activate"}) {
        tally.before = [&](std::string_view hook, PoolId) {
            if (hook == thrower) throw std::runtime_error{"no room"};
        };
        EXPECT_TRUE(
            failed_with(world.wait(world.spawn(shot)), ErrorCode::loader_failed, "shot.prefab: threw: no room"));
        EXPECT_TRUE(failed_with(world.spawn(shot), ErrorCode::loader_failed, "shot.prefab: threw: no room"));
        EXPECT_EQ(world.size(), 0U);
        EXPECT_EQ(tally.active, 0);
        EXPECT_TRUE(world.clear());
    }
}

TEST_F(Spawning, OnlyAnObjectThatWasActivatedIsDeactivated) {
    struct Adapter {
        std::function<void()> in_reset;
        int active = 0;

        static int prepare(const Prefab&) { return 0; }
        void reset(int&, const int&) const { in_reset(); }
        void activate(int&) { ++active; }
        void deactivate(int&) { --active; }
    };
    World<Adapter> other{assets, {}, {.log = keep_log()}};
    other.adapter().in_reset = [] { throw std::runtime_error{"no room"}; };
    EXPECT_TRUE(failed_with(other.wait(other.spawn(shot)), ErrorCode::loader_failed, "no room"));
    EXPECT_EQ(other.adapter().active, 0);
    other.adapter().in_reset = [&] { other.for_each([&](int&, PoolId id) { other.despawn(id); }); };
    EXPECT_FALSE(other.spawn(shot));
    EXPECT_EQ(other.adapter().active, 0);
    other.adapter().in_reset = [] {};
    const PoolId id = other.spawn(shot).id();
    EXPECT_EQ(other.adapter().active, 1);
    other.despawn(id);
    EXPECT_EQ(other.adapter().active, 0);
}

TEST_F(Spawning, EachPrewarmHasItsOwnCount) {
    const WorldRequest large = world.prewarm(shot, {.count = 1000});
    const WorldRequest medium = world.prewarm(shot, {.count = 20});
    warm(shot, {.count = 3});
    EXPECT_EQ(tally.objects(), 3);
    large.cancel();
    settle();
    EXPECT_TRUE(medium.ready());
    EXPECT_EQ(tally.objects(), 20);
}

TEST_F(Spawning, RequestsOutliveTheirWorld) {
    auto other = std::make_unique<World<ActorAdapter>>(assets, ActorAdapter{&tally});
    const Spawn<Actor> live = other->spawn(shot);
    ASSERT_TRUE(succeeded(other->wait(live)));
    const Spawn<Actor> waiting = other->spawn("late.prefab");
    const SceneRequest level = other->load_scene("late.scene");
    const auto captured = std::make_shared<int>();
    other->spawn("late.prefab").on_done([captured](const auto&) { ADD_FAILURE(); });
    EXPECT_TRUE(failed_with(world.wait(waiting), ErrorCode::invalid_argument));
    other.reset();
    EXPECT_EQ(live.get(), nullptr);
    EXPECT_TRUE(waiting.cancelled());
    EXPECT_TRUE(level.cancelled());
    EXPECT_TRUE(level.activate().cancelled());
    EXPECT_EQ(captured.use_count(), 1);
}

}  // namespace
}  // namespace larder::test
