#include "fixtures.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <set>
#include <unordered_set>

namespace larder::test {
namespace {

static_assert(sizeof(PoolId) == 8 && std::is_trivially_copyable_v<PoolId>);
static_assert(std::forward_iterator<Pool<Bullet>::iterator> && std::forward_iterator<Pool<Bullet>::const_iterator>);

TEST(Pool, RefusesASecondReleaseAndAnotherPoolsId) {
    Pool<Bullet> pool;
    Pool<Bullet> other;
    const PoolId released = pool.acquire();
    const PoolId foreign = other.acquire();
    ASSERT_TRUE(pool.release(released));
    const PoolStats before = pool.stats();

    EXPECT_TRUE(failed_with(pool.release(released), ErrorCode::stale_id, "already released"));
    EXPECT_TRUE(failed_with(pool.release(foreign), ErrorCode::wrong_pool));
    EXPECT_TRUE(failed_with(pool.release({}), ErrorCode::stale_id, "null"));
    EXPECT_EQ(pool.discard(foreign).code(), ErrorCode::wrong_pool);
    EXPECT_EQ(pool.restart_timer(released, 1s).code(), ErrorCode::stale_id);
    EXPECT_EQ(pool.get(PoolId::from_value(released.value() + 100000)), nullptr);
    EXPECT_EQ(pool.stats(), before);
    EXPECT_TRUE(other.contains(foreign));
}

TEST(Pool, AReusedObjectEqualsThePrototypeAndKeepsItsBuffer) {
    const Bullet prototype{std::string(40, 'p'), 3};
    Pool<Bullet> pool{prototype};
    const PoolId first = pool.acquire([](Bullet& bullet) { bullet = {std::string(500, 'x'), 9}; });
    pool.release(first);

    const Bullet& again = *pool.get(pool.acquire());
    EXPECT_EQ(again, prototype);
    EXPECT_GE(again.sprite.capacity(), 500U);
}

TEST(Pool, ResetsPlainAndUnassignableTypes) {
    Pool<int> numbers{5};
    numbers.release(numbers.acquire([](int& number) { number = 6; }));
    EXPECT_EQ(*numbers.get(numbers.acquire()), 5);

    struct Fixed {
        const std::string kind;
        int uses = 0;
    };
    Pool<Fixed> fixed{Fixed{std::string(40, 'k')}};
    fixed.release(fixed.acquire([](Fixed& object) { object.uses = 1; }));
    EXPECT_EQ(fixed.get(fixed.acquire())->uses, 0);
}

TEST(Pool, HoldsTypesThatCannotBeCopiedOrMoved) {
    Pool<std::unique_ptr<int>> owners{[] { return std::make_unique<int>(4); }};
    EXPECT_EQ(**owners.get(owners.acquire()), 4);

    Pool<std::mutex> locks{{.prewarm = 2}};
    EXPECT_NE(locks.get(locks.acquire()), nullptr);

    // This type claims to be copyable.
    using Owners = std::vector<std::unique_ptr<int>>;
    Pool<Owners> lists{[] { return Owners(3); }};
    EXPECT_EQ(lists.get(lists.acquire())->size(), 3U);
}

TEST(Pool, AFactoryMayFail) {
    int left = 2;
    Pool<int> pool{[&]() -> std::optional<int> { return left > 0 ? std::optional{left--} : std::nullopt; }};
    EXPECT_EQ(pool.prewarm({.count = 3}).code(), ErrorCode::loader_failed);
    acquire_many(pool, 2);
    EXPECT_TRUE(failed_with(pool.acquire().status(), ErrorCode::loader_failed, "factory"));
    EXPECT_EQ(pool.stats().created, 2U);
    EXPECT_EQ(pool.stats().refused, 1U);
}

TEST(Pool, ReportsEachBadOptionAndMakesNothing) {
    const std::pair<PoolOptions, const char*> cases[] = {
        {{.prewarm = 5, .max = 4}, "prewarm is above max"},
        {{.max = 0}, "max is zero"},
        {{.prewarm = 1, .when_full = WhenFull::recycle_oldest}, "needs a max"},
        {{.prewarm = 1, .lifetime = -1s}, "negative"},
        {{.prewarm = 1, .shrink_after = -1s}, "negative"},
        {{.prewarm = 20'000'000}, "at most"},
        {{.max = 20'000'000}, "at most"},
    };
    for (const auto& [options, words] : cases) {
        Pool<Bullet> pool{options};
        EXPECT_NE(std::string{pool.status().reason()}.find(words), std::string::npos) << words;
        EXPECT_STREQ(pool.acquire().status().reason(), pool.status().reason());
        EXPECT_FALSE(pool.adopt({}));
        EXPECT_TRUE(pool.advance(1s));
        EXPECT_EQ(pool.stats().created, 0U);
    }
}

TEST(Pool, RefusesWhenFullAndCountsIt) {
    Pool<Bullet> pool{{.prewarm = 1, .max = 3}};
    const auto ids = acquire_many(pool, 4);
    EXPECT_EQ(ids[3].status().code(), ErrorCode::pool_full);
    EXPECT_EQ(ids[3], PoolId{});
    EXPECT_EQ(ids[3].value(), 0U);
    pool.release(ids[0]);
    pool.release(ids[1]);
    pool.acquire();

    const PoolStats stats = pool.stats();
    EXPECT_EQ(
        stats,
        (PoolStats{.live = 2, .idle = 1, .peak = 3, .created = 3, .reused = 2, .refused = 1, .bytes = stats.bytes}));
}

TEST(Pool, RecyclesTheOldestLiveObject) {
    constexpr std::size_t count = 70'000;  // Past 16 bits of index.
    Pool<int> pool{{.max = count, .when_full = WhenFull::recycle_oldest}};
    const auto ids = acquire_many(pool, count);
    pool.release(ids[0]);
    const PoolId newest = pool.acquire();
    for (std::size_t index = 1; index < count; ++index) {
        ASSERT_TRUE(pool.contains(ids[index]));
        ASSERT_TRUE(pool.acquire());
        ASSERT_FALSE(pool.contains(ids[index]));
    }
    EXPECT_TRUE(pool.contains(newest));
    EXPECT_EQ(pool.stats().recycled, count - 1);
}

TEST(Pool, PrewarmsAFewAtATime) {
    Pool<Bullet> pool{{.prewarm = 10, .max = 12, .defer_prewarm = true}};
    EXPECT_EQ(pool.stats().idle, 0U);
    EXPECT_EQ(pool.prewarm({.max_steps = 4}).code(), ErrorCode::timed_out);
    EXPECT_EQ(pool.prewarm({.budget = 0ms}).code(), ErrorCode::timed_out);
    EXPECT_EQ(pool.stats().idle, 5U);
    pool.acquire();
    EXPECT_TRUE(pool.prewarm({.budget = 1h}));
    EXPECT_EQ(pool.prewarm({.count = 13}).code(), ErrorCode::invalid_argument);
    EXPECT_EQ(pool.stats().created, 10U);
}

TEST(Pool, AdoptsInPlaceOfAnIdleObjectButNotOfALiveOne) {
    Pool<std::unique_ptr<int>> pool{{.prewarm = 1, .max = 1}};
    const PoolId id = pool.adopt(std::make_unique<int>(1), {.lifetime = 1s});
    EXPECT_EQ(**pool.get(id), 1);
    EXPECT_EQ(pool.stats().destroyed, 1U);

    std::vector<std::unique_ptr<int>> outside;
    outside.push_back(std::make_unique<int>(2));
    EXPECT_EQ(pool.adopt(std::move(outside.back())).status().code(), ErrorCode::pool_full);
    EXPECT_NE(outside.back(), nullptr);

    pool.advance(1s);
    EXPECT_EQ(**pool.get(pool.acquire()), 1);
}

TEST(Pool, ASlotRetiresBeforeItsGenerationWraps) {
    int destroyed = 0;
    Pool<int> pool{{.max = 1}, {.on_destroy = [&](int&) { ++destroyed; }}};
    const PoolId first = pool.acquire();
    pool.release(first);
    int uses = 1;
    for (; destroyed == 0 && uses < 5'000'000; ++uses) pool.release(pool.acquire());
    EXPECT_EQ(uses, 4'194'304);

    EXPECT_TRUE(pool.contains(pool.acquire()));
    EXPECT_FALSE(pool.contains(first));
}

TEST(Pool, IdsAreDistinctAcrossPoolsAndSurviveAsNumbers) {
    std::unordered_set<PoolId> seen;
    for (int round = 0; round < 1000; ++round) {
        Pool<int> pool;
        const PoolId id = pool.acquire();
        ASSERT_TRUE(seen.insert(id).second);
        ASSERT_TRUE(pool.contains(PoolId::from_value(id.value())));
    }
}

TEST(Pool, AddressesIdsAndLeasesSurviveGrowthAndMoves) {
    Pool<Bullet> pool;
    Lease<Bullet> lease = pool.lease();
    const Bullet* address = lease.get();
    acquire_many(pool, 5000);

    Pool<Bullet> moved;
    moved.acquire();
    moved = std::move(pool);
    EXPECT_EQ(moved.get(lease.id()), address);
    EXPECT_TRUE(lease.release());
    EXPECT_EQ(moved.size(), 5000U);
}

TEST(Lease, ReleasesOnDestructionAndAssignment) {
    Pool<Bullet> pool{{.max = 2}};
    {
        std::vector<Lease<Bullet>> leases;
        leases.push_back(pool.lease([](Bullet& bullet) { bullet.damage = 1; }));
        leases.push_back(pool.lease([](Bullet& bullet) { bullet.damage = 2; }));
        EXPECT_EQ(pool.lease().id().status().code(), ErrorCode::pool_full);
        leases[0] = std::move(leases[1]);
        EXPECT_EQ(pool.size(), 1U);
        EXPECT_EQ(leases[0]->damage, 2);
        EXPECT_FALSE(leases[1]);
    }
    EXPECT_TRUE(pool.empty());
    const PoolId detached = pool.lease().detach();
    EXPECT_TRUE(pool.contains(detached));
}

TEST(Lease, IsEmptyOnceItsObjectOrPoolIsGone) {
    Lease<Bullet> survivor;
    {
        Pool<Bullet> pool;
        Lease<Bullet> expired = pool.lease({.lifetime = 1s});
        pool.advance(1s);
        survivor = pool.lease();
        EXPECT_FALSE(expired);
        EXPECT_EQ(expired.release().code(), ErrorCode::stale_id);
        EXPECT_TRUE(survivor);
    }
    EXPECT_EQ(survivor.get(), nullptr);
    EXPECT_EQ(survivor.release().code(), ErrorCode::stale_id);
}

TEST(Lease, MayBeAMemberOfThePooledType) {
    struct Link {
        Lease<Link> next;
    };
    Pool<Link> pool;
    Lease<Link> head = pool.lease([&](Link& link) { link.next = pool.lease(); });
    head = std::move(head->next);
    EXPECT_EQ(pool.size(), 1U);

    head->next = pool.lease();
    head.release();
    pool.shrink(0);
    EXPECT_TRUE(pool.empty());
}

/// Runs `check(loop)` for each way of looping, where `loop(pool, body)` calls `body(id)`.
template <class Check>
void with_each_loop(Check check) {
    check([](auto& pool, auto body) { pool.for_each([&](auto&, PoolId id) { body(id); }); });
    check([](auto& pool, auto body) {
        for (auto at = pool.begin(); at != pool.end(); ++at) body(at.id());
    });
}

template <class T>
void expect_safe_loops() {
    with_each_loop([](auto loop) {
        Pool<T> pool;
        const auto ids = acquire_many(pool, 300);
        std::vector<PoolId> visited;
        loop(pool, [&](PoolId id) {
            const std::size_t position = 2 * visited.size();
            visited.push_back(id);
            pool.release(ids.at(position + 1));
            acquire_many(pool, 2);
        });
        ASSERT_EQ(visited.size(), 150U);
        for (std::size_t index = 0; index < 150; ++index) EXPECT_EQ(visited[index], ids[2 * index]);
        EXPECT_EQ(std::distance(pool.begin(), pool.end()), 450);
    });
}

TEST(PoolLoop, SkipsWhatIsReleasedOrAcquiredMeanwhile) {
    expect_safe_loops<int>();
    expect_safe_loops<std::array<char, 3000>>();
}

TEST(PoolLoop, SurvivesThePoolBeingEmptiedAndShrunk) {
    with_each_loop([](auto loop) {
        Pool<Bullet> pool;
        acquire_many(pool, 1000);
        int visits = 0;
        loop(pool, [&](PoolId) {
            ++visits;
            pool.release_all();
            pool.shrink();
        });
        EXPECT_EQ(visits, 1);
    });
}

TEST(PoolLoop, AnInnerLoopSeesWhatTheOuterOneAcquired) {
    Pool<int> pool;
    acquire_many(pool, 3);
    std::vector<int> counts;
    pool.for_each([&](int&) {
        pool.acquire();
        counts.push_back(static_cast<int>(std::distance(pool.begin(), pool.end())));
    });
    EXPECT_EQ(counts, (std::vector{4, 5, 6}));
}

TEST(PoolLoop, WorksOnAConstPoolAndWithAlgorithms) {
    Pool<int> pool;
    for (int value = 1; value <= 100; ++value) pool.acquire([=](int& number) { number = value; });
    const Pool<int>& view = pool;
    int sum = 0;
    view.for_each([&](const int& number) { sum += number; });
    for (const int number : view) sum += number;
    EXPECT_EQ(sum, 10100);

    const auto found = std::find(pool.begin(), pool.end(), 70);
    EXPECT_EQ(pool.get(found.id()), &*found);
    pool.acquire();
    EXPECT_EQ(pool.release_all(), 101U);
}

}  // namespace
}  // namespace larder::test
