#include "fixtures.hpp"
#include "heap_count.hpp"

#include <array>
#include <cstdint>

namespace larder::test {
namespace {

TEST(PoolMemory, AWarmPoolAllocatesNothing) {
    WatchedMemory memory;
    PoolRegistry registry{&memory};
    int events = 0;
    const auto count = [&](Bullet&) { ++events; };
    const std::size_t cold = heap_allocations();
    Pool<Bullet>& pool = **registry.create(
        "bullets", Bullet{std::string(40, 's')},
        {.prewarm = 500, .max = 500, .when_full = WhenFull::recycle_oldest, .lifetime = 1s, .shrink_after = 1s},
        {.on_acquire = count, .on_release = count});
    pool.release(pool.acquire({.on_release = count}));
    ASSERT_GT(heap_allocations(), cold + 500);

    const std::size_t warm = heap_allocations() + memory.allocations;
    for (int frame = 0; frame < 400; ++frame) {
        for (int shot = 0; shot < (frame < 200 ? 12 : 1); ++shot) pool.acquire(count, {.on_release = count});
        const Lease<Bullet> lease = pool.lease({.lifetime = 10ms});
        const PoolId id = registry.acquire("bullets");
        pool.restart_timer(id, 2s);
        registry.release(id);
        registry.release(id);
        registry.acquire("no such pool, under a long name");
        pool.for_each(count);
        for (Bullet& bullet : pool) count(bullet);
        registry.advance(16ms);
    }
    registry.release_all();
    const PoolStats stats = pool.stats();
    EXPECT_EQ(heap_allocations() + memory.allocations, warm);
    EXPECT_TRUE(stats.recycled > 0 && stats.expired > 0 && events > 0);
}

TEST(PoolMemory, ShrinkingDestroysTheExcessAndReturnsItsSlabs) {
    using Large = std::array<char, 8192>;  // Two to a slab.
    WatchedMemory memory;
    int destroyed = 0;
    {
        Pool<Large> pool{{.prewarm = 10, .memory = &memory}, {.on_destroy = [&](Large&) { ++destroyed; }}};
        const std::size_t prewarmed = memory.bytes;
        const auto ids = acquire_many(pool, 15);
        EXPECT_EQ(memory.bytes, prewarmed + 6 * sizeof(Large));
        EXPECT_EQ(pool.stats().bytes, memory.bytes);
        EXPECT_EQ(pool.release_all(), 15U);

        EXPECT_EQ(pool.shrink(), 5U);
        EXPECT_EQ(destroyed, 5);
        EXPECT_EQ(memory.bytes, prewarmed);

        EXPECT_EQ(pool.shrink(0), 10U);
        acquire_many(pool, 15);
        for (const PoolId id : ids) EXPECT_FALSE(pool.contains(id));
        EXPECT_EQ(pool.shrink(0), 0U);
    }
    EXPECT_EQ(memory.bytes, 0U);
}

TEST(PoolMemory, ReusesTheLowestSlotsOfALargePool) {
    Pool<int> pool;
    const auto ids = acquire_many(pool, 270'000);  // Enough for two words at the top of an index set.
    const std::size_t order[] = {5, 70, 4'100, 263'000, 269'999};
    std::vector<const int*> addresses;
    for (const std::size_t index : order) addresses.push_back(pool.get(ids[index]));
    for (const int position : {2, 4, 0, 3, 1}) pool.release(ids[order[position]]);
    pool.shrink(269'999);
    for (int position = 0; position < 4; ++position) EXPECT_EQ(pool.get(pool.acquire()), addresses[position]);
}

TEST(PoolMemory, AlignsOverAlignedTypes) {
    struct alignas(512) Wide {
        char first = 0;
    };
    Pool<Wide> pool;
    for (const PoolId id : acquire_many(pool, 100)) EXPECT_EQ(reinterpret_cast<std::uintptr_t>(pool.get(id)) % 512, 0U);
}

/// The most bytes for each object, beyond the object itself, while a pool grows from 20,000 objects to 30,000.
double worst_overhead(const PoolOptions& options) {
    using Object = std::array<char, 64>;
    Pool<Object> pool{options};
    double worst = 0;
    for (int count = 1; count <= 30'000; ++count) {
        pool.acquire();
        if (count >= 20'000) worst = std::max(worst, static_cast<double>(pool.stats().bytes) / count - sizeof(Object));
    }
    return worst;
}

TEST(PoolMemory, FeaturesCostOnlyWhereTheyAreUsed) {
    const double plain = worst_overhead({});
    EXPECT_LE(plain, 8);
    EXPECT_LE(worst_overhead({.lifetime = 1s}), plain + 12);
    EXPECT_LE(worst_overhead({.max = 30'000, .when_full = WhenFull::recycle_oldest}), plain + 8);
    EXPECT_LE(worst_overhead({.shrink_after = 1s}), plain + 1);
}

TEST(PoolMemory, RunningOutAtAnyPointLeavesThePoolWhole) {
    bool ran_out = true;
    for (std::size_t allowed = 0; ran_out; ++allowed) {
        WatchedMemory memory;
        memory.allowed = allowed;
        ran_out = false;
        {
            PoolRegistry registry{&memory};
            std::size_t acquired = 0;
            std::size_t released = 0;
            const auto fill = [&] {
                if (!registry.contains("numbers")) {
                    ASSERT_TRUE(registry.create("numbers", 0, {.prewarm = 3, .max = 999, .shrink_after = 1h}));
                }
                for (; acquired < 200; ++acquired) {
                    registry.acquire<int>("numbers", {.lifetime = 1s, .on_release = [&](int&) { ++released; }});
                }
            };
            try {
                fill();
            } catch (const std::bad_alloc&) {
                ran_out = true;
            }
            memory.allowed = std::numeric_limits<std::size_t>::max();
            fill();
            registry.advance(1s);
            ASSERT_EQ(released, 200U);
            ASSERT_EQ(registry.stats().at(0).idle, 200U);
        }
        ASSERT_EQ(memory.bytes, 0U);
    }
}

}  // namespace
}  // namespace larder::test
