#include "scene/pool_size.hpp"

#include <gtest/gtest.h>

#include <list>

namespace larder::test {
namespace {

using internal::scene::Cutback;
using internal::scene::Holder;
using internal::scene::PoolSize;

PoolSize size_for(std::initializer_list<std::pair<Holder, std::size_t>> holders, const PoolOptions& prefab = {},
                  const std::optional<Cutback>& cutback = {}) {
    internal::scene::Demands demands;
    std::list<internal::scene::Demand> registered;
    for (const auto& [holder, objects] : holders) registered.emplace_back().set(demands, holder, objects);
    // One that has been withdrawn counts for nothing.
    internal::scene::Demand{}.set(demands, Holder::prewarm, 99999);
    return size_pool(demands, prefab, cutback);
}

constexpr std::size_t any_number = PoolOptions::no_max;
constexpr Cutback scene_left{Cutback::Cause::scene_left};
constexpr Cutback short_of_memory{Cutback::Cause::memory_pressure};

TEST(PoolSizing, APoolThatNobodyWantsHasNoObjects) {
    EXPECT_EQ(size_for({{Holder::new_version, 5}}, {.prewarm = 3}), (PoolSize{0, 0, false}));
    EXPECT_EQ(size_for({}, {.persist = true}), (PoolSize{0, any_number, true}));
    for (const Holder holder :
         {Holder::game, Holder::persistence, Holder::spawn, Holder::coming_scene, Holder::active_scene}) {
        EXPECT_EQ(size_for({{holder, 0}}), (PoolSize{0, any_number, true}));
    }
}

TEST(PoolSizing, ItGrowsToTheLargestPrewarmWithinThePrefabsBounds) {
    EXPECT_EQ(size_for({{Holder::prewarm, 5}, {Holder::prewarm, 9}}).at_least, 9U);
    EXPECT_EQ(size_for({{Holder::prewarm, 5}}, {.prewarm = 7}).at_least, 7U);
    EXPECT_EQ(size_for({{Holder::prewarm, 5}}, {.max = 4}).at_least, 4U);
    EXPECT_EQ(size_for({{Holder::game, 0}, {Holder::new_version, 6}}).at_least, 6U);
}

TEST(PoolSizing, AfterASceneItKeepsWhatTheOthersWantTogether) {
    EXPECT_EQ(
        size_for({{Holder::active_scene, 2}, {Holder::coming_scene, 3}, {Holder::new_version, 9}}, {}, scene_left),
        (PoolSize{5, 5, true}));
    EXPECT_EQ(size_for({{Holder::active_scene, 2}}, {.prewarm = 4}, scene_left).at_most, 4U);
    EXPECT_EQ(size_for({{Holder::game, 0}}, {}, Cutback{.keep = 8}).at_most, 8U);
}

TEST(PoolSizing, ShortOfMemoryItKeepsOnlyWhatIsAboutToBeUsed) {
    EXPECT_EQ(size_for({{Holder::active_scene, 2}, {Holder::new_version, 9}}, {.prewarm = 4}, short_of_memory),
              (PoolSize{0, 0, true}));
    EXPECT_EQ(size_for({{Holder::active_scene, 2}, {Holder::coming_scene, 3}}, {}, short_of_memory).at_most, 5U);
    EXPECT_EQ(size_for({{Holder::prewarm, 3}}, {}, short_of_memory), (PoolSize{3, 3, true}));
}

}  // namespace
}  // namespace larder::test
