#include "fixtures.hpp"
#include "plugin.hpp"

#include <memory>
#include <set>
#include <stdexcept>

namespace larder::test {
namespace {

TEST(PoolRegistry, HoldsPoolsOfDifferentTypesByName) {
    PoolRegistry pools;
    const auto bullets = pools.create("bullets", Bullet{"shot", 2}, {.prewarm = 4});
    ASSERT_TRUE(succeeded(bullets));
    ASSERT_TRUE(succeeded(pools.create<std::unique_ptr<int>>("owners", [] { return std::make_unique<int>(8); })));
    EXPECT_EQ(pools.find<Bullet>("bullets"), *bullets);
    EXPECT_EQ(pools.find("owners")->type(), type_id<std::unique_ptr<int>>());

    const PoolId shot = pools.acquire<Bullet>("bullets", [](Bullet& bullet) { ++bullet.damage; }, {.lifetime = 1s});
    const PoolId owner = pools.acquire("owners");
    EXPECT_EQ(pools.get<Bullet>(shot)->damage, 3);
    EXPECT_EQ(**pools.get<std::unique_ptr<int>>(owner), 8);
    EXPECT_TRUE(pools.release(owner));
    EXPECT_TRUE(pools.advance(1s));

    const auto stats = pools.stats();
    ASSERT_EQ(stats.size(), 2U);
    EXPECT_EQ(stats[0].name, "bullets");
    EXPECT_EQ(stats[0].expired, 1U);
    EXPECT_EQ(stats[1].idle, 1U);
}

TEST(PoolRegistry, GivesEachMistakeItsOwnErrorAndChangesNothing) {
    PoolRegistry pools;
    ASSERT_TRUE(pools.create("bullets", Bullet{}));
    const PoolId shot = pools.acquire("bullets");
    Pool<Bullet> outside;
    const auto before = pools.stats();

    EXPECT_TRUE(failed_with(pools.create("big", 0, {.prewarm = 9, .max = 8}), ErrorCode::invalid_argument,
                            "big: prewarm is above max"));
    EXPECT_TRUE(failed_with(pools.create("bullets", 0), ErrorCode::already_exists, "bullets"));
    EXPECT_TRUE(failed_with(pools.create("", 0), ErrorCode::invalid_argument, "empty"));
    EXPECT_EQ(pools.acquire("rockets").status().code(), ErrorCode::not_found);
    EXPECT_EQ(pools.acquire<int>("rockets").status().code(), ErrorCode::not_found);
    EXPECT_EQ(pools.acquire<int>("bullets").status().code(), ErrorCode::wrong_type);
    EXPECT_EQ(pools.remove("rockets").code(), ErrorCode::not_found);
    EXPECT_EQ(pools.remove(outside).code(), ErrorCode::not_found);
    EXPECT_EQ(pools.release(outside.acquire()).code(), ErrorCode::wrong_pool);
    EXPECT_EQ(pools.release({}).code(), ErrorCode::stale_id);
    EXPECT_EQ(pools.advance(-1s).code(), ErrorCode::invalid_argument);
    EXPECT_EQ(pools.acquire_from(before, {.lifetime = -1s}).status().code(), ErrorCode::invalid_argument);
    EXPECT_EQ(pools.find<int>("bullets"), nullptr);
    EXPECT_EQ(pools.get<int>(shot), nullptr);
    EXPECT_EQ(pools.stats(), before);
}

template <class Prototype>
concept AcquirableFrom = requires(PoolRegistry& pools) { pools.acquire_from(std::declval<Prototype>()); };
static_assert(AcquirableFrom<Bullet&> && !AcquirableFrom<Bullet>, "a temporary has no lasting address");

TEST(PoolRegistry, MakesAPoolForEachPrototypeOnFirstUse) {
    PoolRegistry pools;
    const Bullet red{"red"};
    const Bullet blue{"blue"};
    const PoolId first = pools.acquire_from(red);
    EXPECT_EQ(pools.owner(pools.acquire_from(red)), pools.owner(first));
    EXPECT_EQ(*pools.get<Bullet>(pools.acquire_from(blue)), blue);
    EXPECT_EQ(*pools.get<std::string>(pools.acquire_from(red.sprite)), "red");
    EXPECT_EQ(pools.size(), 3U);
    EXPECT_EQ(pools.stats()[0].name, "larder::test::Bullet");

    EXPECT_TRUE(pools.remove(**pools.pool_for(red)));
    ASSERT_TRUE(pools.pool_for(red, {.max = 1}));
    EXPECT_TRUE(pools.acquire_from(red));
    EXPECT_FALSE(pools.acquire_from(red));
    EXPECT_FALSE(pools.release(first));
}

TEST(PoolRegistry, ShrinksAllButThePersistentPools) {
    PoolRegistry pools;
    ASSERT_TRUE(pools.create("level", 0, {.prewarm = 1}));
    ASSERT_TRUE(pools.create("menu", 0, {.persist = true}));
    acquire_many(*pools.find<int>("level"), 3);
    acquire_many(*pools.find<int>("menu"), 5);
    EXPECT_EQ(pools.release_all(), 8U);
    EXPECT_EQ(pools.shrink_all(), 2U);
    pools.find("menu")->set_persist(false);
    EXPECT_EQ(pools.shrink_all(), 5U);
}

TEST(PoolRegistry, HooksMayCreateAndRemoveOtherPools) {
    PoolRegistry pools;
    for (const char* name : {"first", "second", "third"}) ASSERT_TRUE(pools.create(name, 0, {.lifetime = 1s}));
    pools.acquire("first");
    pools.acquire("third");
    pools.acquire<int>("second", {.on_release = [&](int&) {
                           EXPECT_EQ(pools.remove("second").code(), ErrorCode::reentrant_call);
                           EXPECT_EQ(pools.advance(1s).code(), ErrorCode::reentrant_call);
                           EXPECT_TRUE(pools.remove("first") && pools.remove("third"));
                           EXPECT_TRUE(pools.create("third", 0, {.lifetime = 1s}));
                           pools.acquire("third");
                       }});
    pools.advance(1s);
    ASSERT_EQ(pools.size(), 2U);
    pools.find<int>("third")->for_each([&](int&) { EXPECT_FALSE(pools.remove("third")); });
    EXPECT_EQ(pools.find("third")->size(), 1U);
}

TEST(PoolRegistry, RemovingAPoolRunsItsHooksWhileItCanStillBeFound) {
    PoolRegistry pools;
    ASSERT_TRUE(pools.create("parts", 0));
    PoolId child;
    PoolStatus child_released = PoolId{}.status();
    pools.acquire<int>("parts", {.on_release = [&](int&) {
                           child_released = pools.release(child);
                           EXPECT_EQ(pools.acquire("parts").status().code(), ErrorCode::cancelled);
                       }});
    child = pools.acquire("parts");
    EXPECT_TRUE(pools.remove("parts"));
    EXPECT_TRUE(child_released);
    EXPECT_FALSE(pools.contains("parts"));
}

TEST(PoolRegistry, APrewarmThatThrowsLeavesNoPool) {
    PoolRegistry pools;
    const auto broken = []() -> int { throw std::runtime_error{"broken"}; };
    EXPECT_THROW(static_cast<void>(pools.create<int>("numbers", broken, {.prewarm = 1})), std::runtime_error);
    EXPECT_EQ(pools.size(), 0U);
}

// Made before any test runs, so that it has the program's first tag.
const PoolId first_id_of_the_program = Pool<Shared>{}.acquire();

TEST(PoolRegistry, TagsDifferAndTypesAgreeAcrossSharedLibraries) {
    PoolRegistry pools;
    const PoolId first_id_of_the_plugin = acquire_in_plugin(pools, "shared");
    EXPECT_NE(first_id_of_the_plugin, first_id_of_the_program);
    EXPECT_EQ(pools.get<Shared>(first_id_of_the_plugin)->value, 7);
    EXPECT_TRUE(pools.release(first_id_of_the_plugin));
}

TEST(PoolRegistry, ItsPoolsStayApartWhenTagsRepeat) {
    PoolRegistry pools;
    ASSERT_TRUE(pools.create("old", 1));
    const PoolId old = pools.acquire("old");
    const std::uint32_t tag = detail::IdParts::tag(old);
    const std::uint32_t previous = tag == 1 ? detail::IdParts::last_tag : tag - 1;
    for (int draw = 0; draw < 1'000'000 && detail::next_pool_tag() != previous;) ++draw;

    ASSERT_TRUE(pools.create("new", 2));
    EXPECT_EQ(*pools.get<int>(pools.acquire("new")), 2);
    EXPECT_EQ(*pools.get<int>(old), 1);
}

}  // namespace
}  // namespace larder::test
