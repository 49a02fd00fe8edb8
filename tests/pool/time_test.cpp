#include "fixtures.hpp"

#include <cmath>

namespace larder::test {
namespace {

TEST(PoolTimer, TheOldHolderCannotReleaseAnExpiredObjectsSuccessor) {
    Pool<Bullet> pool{{.max = 1}};
    const PoolId old = pool.acquire({.lifetime = 1s});
    pool.advance(1s);
    const PoolId successor = pool.acquire();
    EXPECT_EQ(pool.release(old).code(), ErrorCode::stale_id);
    EXPECT_TRUE(pool.contains(successor));
}

TEST(PoolTimer, AReusedObjectGetsAWholeNewLifetime) {
    Pool<Bullet> pool{{.lifetime = 5s}};
    const PoolId first = pool.acquire();
    pool.advance(4s);
    pool.release(first);
    const PoolId second = pool.acquire();
    pool.advance(5s - 1ns);
    EXPECT_EQ(pool.time_left(second), 1ns);
    pool.advance(1ns);
    EXPECT_FALSE(pool.contains(second));
}

TEST(PoolTimer, EachExpiresOnceAndNeverEarlyWhateverTheStep) {
    int releases = 0;
    Pool<Bullet> pool{{}, {.on_release = [&](Bullet&) { ++releases; }}};
    for (int round = 1; round <= 5; ++round) {
        for (int count = 0; count < 1000; ++count) pool.acquire({.lifetime = 1ms * count});
        const PoolId patient = pool.acquire({.lifetime = 100h});
        pool.advance(100h - 1ns);
        EXPECT_EQ(pool.size(), 1U);
        EXPECT_TRUE(pool.contains(patient));
        pool.advance(std::chrono::hours::max());
        EXPECT_EQ(releases, 1001 * round);
    }
}

TEST(PoolTimer, FindsTheFewThatAreDueInALargePool) {
    Pool<int> pool{{.lifetime = 1h}};
    const auto ids = acquire_many(pool, 70'000);
    const std::size_t due[] = {69'999, 0, 32'768, 511, 32'767, 512};
    for (std::size_t turn = 0; turn < std::size(due); ++turn) pool.restart_timer(ids[due[turn]], 1s * (turn + 1));
    for (const std::size_t index : due) {
        EXPECT_TRUE(pool.contains(ids[index]));
        pool.advance(1s);
        EXPECT_FALSE(pool.contains(ids[index]));
    }
    EXPECT_EQ(pool.stats().expired, std::size(due));
}

TEST(PoolTimer, StaysExactAsTheClockPassesItsRange) {
    Pool<int> pool;
    const std::chrono::years century{100};
    for (int round = 0; round < 6; ++round) {
        const PoolId id = pool.acquire({.lifetime = century + 1ns});
        pool.advance(century);
        EXPECT_EQ(pool.time_left(id), 1ns);
        pool.advance(1ns);
        EXPECT_TRUE(pool.empty());
    }
}

TEST(PoolTimer, CanBeOverriddenRestartedAndCancelled) {
    Pool<Bullet> pool{{.lifetime = 2s}};
    const PoolId lasting = pool.acquire({.lifetime = Duration::forever()});
    const auto ids = acquire_many(pool, 3);
    pool.advance(1s);
    EXPECT_TRUE(pool.restart_timer(ids[0]));
    EXPECT_TRUE(pool.restart_timer(ids[1], 10ms));
    EXPECT_TRUE(pool.cancel_timer(ids[2]));
    pool.advance(10ms);
    EXPECT_FALSE(pool.contains(ids[1]));
    EXPECT_EQ(pool.time_left(ids[0]), 1990ms);
    EXPECT_EQ(pool.time_left(lasting), std::nullopt);
    pool.advance(1h);
    EXPECT_EQ(pool.size(), 2U);
    EXPECT_EQ(pool.stats().expired, 2U);
}

TEST(PoolTimer, RefusesBadTimesAndChangesNothing) {
    Pool<Bullet> pool;
    const PoolId id = pool.acquire({.lifetime = 1s});
    const PoolStats before = pool.stats();
    EXPECT_EQ(pool.advance(-1ns).code(), ErrorCode::invalid_argument);
    EXPECT_EQ(pool.advance(std::chrono::duration<float>{NAN}).code(), ErrorCode::invalid_argument);
    EXPECT_EQ(pool.acquire({.lifetime = -1s}).status().code(), ErrorCode::invalid_argument);
    EXPECT_EQ(pool.restart_timer(id, -1s).code(), ErrorCode::invalid_argument);
    EXPECT_TRUE(failed_with(pool.restart_timer(id), ErrorCode::invalid_argument, "no lifetime"));
    EXPECT_EQ(pool.time_left(id), 1s);
    EXPECT_EQ(pool.stats(), before);
}

TEST(PoolTimer, TakesAnyDuration) {
    using Ticks = std::chrono::duration<int, std::ratio<1, 60>>;
    EXPECT_EQ(Duration{Ticks{90}}.nanoseconds(), 1500ms);
    EXPECT_EQ(Duration{Ticks{1}}.nanoseconds(), 16'666'667ns);
    EXPECT_EQ(Duration{0.25s}.nanoseconds(), 250ms);
    EXPECT_EQ(Duration{std::chrono::duration<double>{INFINITY}}, Duration::forever());
    EXPECT_EQ(Duration{std::chrono::duration<std::uint64_t>::max()}, Duration::forever());
}

TEST(PoolTimer, AHookMayRespawnWithNoLifetimeLeftButNotAdvance) {
    Pool<int>* self = nullptr;
    PoolStatus nested;
    Pool<int> pool{{}, {.on_release = [&](int&) {
                       nested = self->advance(1s);
                       for (int count = 0; count < 100; ++count) self->acquire({.lifetime = 0s});
                   }}};
    self = &pool;
    pool.acquire({.lifetime = 0s});
    pool.advance(0s);
    EXPECT_EQ(nested.code(), ErrorCode::reentrant_call);
    EXPECT_EQ(pool.size(), 100U);
    pool.advance(1ns);
    EXPECT_EQ(pool.size(), 10'000U);
    pool.discard_if([](int) { return true; });
}

TEST(PoolIdleShrinking, DestroysEachBatchWhenItsTimeIsUp) {
    Pool<Bullet> pool{{.prewarm = 2, .shrink_after = 10s}};
    const auto ids = acquire_many(pool, 10);
    for (int index = 0; index < 3; ++index) pool.release(ids[index]);
    pool.advance(4s);
    pool.release_all();
    pool.advance(6s - 1ns);
    EXPECT_EQ(pool.stats().idle, 10U);
    pool.advance(1ns);
    EXPECT_EQ(pool.stats().idle, 7U);
    pool.advance(4s);
    EXPECT_EQ(pool.stats().idle, 2U);
}

TEST(PoolIdleShrinking, KeepsWhatIsNeededBetweenTwoAdvances) {
    Pool<Bullet> pool{{.prewarm = 10, .shrink_after = 1s, .shrink_to = 0}};
    for (int frame = 0; frame < 200; ++frame) {
        acquire_many(pool, 4);
        pool.release_all();
        pool.advance(16ms);
    }
    EXPECT_EQ(pool.stats().idle, 4U);
    EXPECT_EQ(pool.stats().created, 10U);

    for (int frame = 0; frame < 100; ++frame) {
        pool.discard_if([](const Bullet&) { return false; });
        pool.advance(16ms);
    }
    EXPECT_EQ(pool.stats().idle, 0U);
}

TEST(PoolIdleShrinking, IsNeverEarlyAndAtMostASixtyFourthLate) {
    Pool<int> pool{{.shrink_after = 640ms}};
    const auto ids = acquire_many(pool, 2000);
    const std::size_t bytes = pool.stats().bytes;
    for (int elapsed = 1; elapsed <= 1000; ++elapsed) {
        pool.release(ids[elapsed]);
        pool.advance(1ms);
        const auto destroyed = static_cast<int>(pool.stats().destroyed);
        ASSERT_LE(destroyed, std::max(0, elapsed - 639));
        ASSERT_GE(destroyed, elapsed - 649);
    }
    EXPECT_EQ(pool.stats().bytes, bytes);
}

}  // namespace
}  // namespace larder::test
