#include "fixtures.hpp"

#include <functional>
#include <memory>
#include <set>
#include <stdexcept>

namespace larder::test {
namespace {

/// Tells a listener of each step in its life.
struct Traced {
    void on_pool_create() const { (*listener)("own create"); }
    void on_pool_acquire() const { (*listener)("own acquire"); }
    void on_pool_release() const { (*listener)("own release"); }
    void on_pool_destroy() const { (*listener)("own destroy"); }

    std::shared_ptr<std::function<void(std::string_view)>> listener;
};

/// A pool with every hook, which logs them and can throw from one.
struct TracedPool {
    std::function<void(Traced&)> step(const char* name) {
        return [this, name](Traced&) { (*listener)(name); };
    }
    PoolId acquire() { return pool.acquire(step("setup"), {.lifetime = 1s, .on_release = step("callback")}); }
    /// Counted without the pool's help: the listener's owners, less the prototype and this.
    std::size_t objects() const { return static_cast<std::size_t>(listener.use_count()) - 2; }

    std::string log;
    std::string throw_at;
    decltype(Traced::listener) listener =
        std::make_shared<std::function<void(std::string_view)>>([this](std::string_view name) {
            log.append(name).append(", ");
            if (name == throw_at) throw std::runtime_error{throw_at};
        });
    Pool<Traced> pool{Traced{listener},
                      {.max = 2},
                      {.on_create = step("create"),
                       .on_acquire = step("acquire"),
                       .on_release = step("release"),
                       .on_destroy = step("destroy"),
                       .validate = [this](Traced&) { return (*listener)("validate"), true; }}};
};

TEST(PoolHooks, RunInOrder) {
    TracedPool traced;
    traced.pool.release(traced.acquire());
    EXPECT_EQ(std::exchange(traced.log, {}),
              "own create, create, setup, own acquire, acquire, callback, release, own release, ");
    traced.pool.release(traced.pool.acquire());
    EXPECT_EQ(std::exchange(traced.log, {}), "validate, own acquire, acquire, release, own release, ");
    traced.pool.adopt(Traced{traced.listener});
    EXPECT_EQ(std::exchange(traced.log, {}), "own acquire, acquire, ");
    traced.pool.shrink();
    EXPECT_EQ(std::exchange(traced.log, {}), "validate, destroy, own destroy, ");
    traced.pool = Pool<Traced>{};
    EXPECT_EQ(traced.log, "release, own release, validate, destroy, own destroy, ");
}

TEST(PoolHooks, OneThatThrowsLeavesEveryCountRight) {
    for (const char* step : {"own create", "create", "setup", "own acquire", "acquire", "callback", "release",
                             "own release", "validate", "destroy", "own destroy"}) {
        SCOPED_TRACE(step);
        TracedPool traced;
        Pool<Traced>& pool = traced.pool;
        traced.throw_at = step;
        std::vector<PoolId> ids;
        const auto acquire = [&] { ids.push_back(traced.acquire()); };
        const std::function<void()> calls[] = {
            acquire, acquire, [&] { pool.advance(1s); }, acquire, [&] { pool.release_all(); }, [&] { pool.shrink(); },
        };
        int thrown = 0;
        for (const auto& call : calls) {
            try {
                call();
            } catch (const std::runtime_error&) {
                ++thrown;
            }
            const PoolStats stats = pool.stats();
            EXPECT_EQ(stats.live, std::ranges::count_if(ids, [&](PoolId id) { return pool.contains(id); }));
            EXPECT_EQ(stats.live + stats.idle, traced.objects());
            EXPECT_EQ(stats.created - stats.destroyed, traced.objects());
        }
        EXPECT_GT(thrown, 0);

        traced.throw_at.clear();
        pool.advance(1s);
        EXPECT_TRUE(traced.acquire() && traced.acquire());
        traced.throw_at = step;
        pool = Pool<Traced>{};
        EXPECT_EQ(traced.listener.use_count(), 1);
    }
}

TEST(PoolHooks, APrewarmOrResetThatThrowsLosesNothing) {
    int made = 0;
    int destroyed = 0;
    const auto third_fails = [&] { return ++made < 3 ? made : throw std::runtime_error{"no more"}; };
    EXPECT_THROW((Pool<int>{third_fails, {.prewarm = 5}, {.on_destroy = [&](int&) { ++destroyed; }}}),
                 std::runtime_error);
    EXPECT_EQ(destroyed, 2);

    struct Stubborn {
        Stubborn() = default;
        Stubborn(const Stubborn&) = default;
        Stubborn& operator=(const Stubborn&) { throw std::runtime_error{"no reset"}; }
    };
    Pool<Stubborn> pool{{.prewarm = 1}};
    const PoolStats before = pool.stats();
    EXPECT_THROW(pool.acquire(), std::runtime_error);
    EXPECT_EQ(pool.stats(), before);
}

TEST(PoolHooks, AReleaseHookCannotReleaseOrBeGivenItsOwnObject) {
    Pool<int> pool;
    int calls = 0;
    pool.release(pool.acquire({.on_release = [&](int& object, PoolId id) {
        ++calls;
        EXPECT_EQ(pool.release(id).code(), ErrorCode::stale_id);
        EXPECT_NE(pool.get(pool.acquire()), &object);
    }}));
    EXPECT_EQ(calls, 1);
}

TEST(PoolHooks, RecyclingDoesNotCascade) {
    Pool<int> pool{{.max = 3, .when_full = WhenFull::recycle_oldest}};
    std::vector<PoolId> respawned;
    for (int count = 0; count < 3; ++count) {
        pool.acquire({.on_release = [&](int&) { respawned.push_back(pool.acquire()); }});
    }
    EXPECT_TRUE(pool.acquire());
    ASSERT_EQ(respawned.size(), 1U);
    EXPECT_EQ(respawned[0].status().code(), ErrorCode::pool_full);
    pool.discard_if([](int) { return true; });
}

TEST(PoolHooks, ASetupThatReleasesEndsTheAcquire) {
    TracedPool traced;
    const PoolId id = traced.pool.acquire([&](Traced&, PoolId own) { traced.pool.discard(own); });
    EXPECT_FALSE(traced.pool.contains(id));
    EXPECT_EQ(traced.log, "own create, create, ");
}

TEST(PoolHooks, AnEmptyFunctionIsNoHook) {
    EXPECT_FALSE(PoolHook<int>{std::function<void(int&)>{}});
    EXPECT_FALSE(PoolHook<int>{static_cast<void (*)(int&)>(nullptr)});
    EXPECT_TRUE(PoolHook<int>{[](int&) {}});
}

/// Entities that the game can destroy behind the pool's back.
struct Entities {
    std::set<int> alive;
    int last = 0;
    Pool<int> pool{[this] { return *alive.insert(++last).first; },
                   {.prewarm = 3, .max = 3},
                   {.on_release = [this](int entity) { EXPECT_TRUE(alive.contains(entity)); },
                    .on_destroy = [this](int entity) { EXPECT_EQ(alive.erase(entity), 1U); },
                    .validate = [this](int entity) { return alive.contains(entity); }}};
};

TEST(PoolDiscard, WhatTheGameDestroyedIsNeverHandedOutAndItsCapacityReturns) {
    Entities world;
    const PoolId live = world.pool.acquire({.on_release = [](int&) { ADD_FAILURE(); }});
    world.alive = {3};
    EXPECT_TRUE(world.pool.discard(live));

    std::set<int> handed_out;
    for (const PoolId id : acquire_many(world.pool, 3)) handed_out.insert(*world.pool.get(id));
    EXPECT_EQ(handed_out, (std::set{3, 4, 5}));
}

TEST(PoolDiscard, FindsLiveAndIdleObjectsAndDestroysNoneTwice) {
    Entities world;
    world.pool.acquire();
    EXPECT_EQ(world.pool.discard_if([](int entity) { return entity != 2; }), 2U);
    EXPECT_EQ(world.pool.stats().idle, 1U);
    world.alive.clear();
    EXPECT_EQ(world.pool.shrink(0), 1U);
}

}  // namespace
}  // namespace larder::test
