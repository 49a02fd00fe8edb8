#include "content/owner_sets.hpp"
#include "content/plan.hpp"
#include "surveys.hpp"

#include <map>
#include <random>
#include <set>

namespace larder::test {
namespace {

using internal::OwnerSets;

OwnerSets numbered_owners(std::size_t count) {
    std::vector<OwnerSets::Owner> owners(count);
    for (std::size_t owner = 0; owner < count; ++owner) owners[owner].name = std::to_string(owner);
    return OwnerSets{std::move(owners)};
}

TEST(OwnerSets, AgreeWithPlainSetsAndEqualOnesHaveOneId) {
    OwnerSets sets = numbered_owners(13);
    std::vector<std::pair<OwnerSets::Id, std::set<std::string>>> made;
    made.reserve(1000);
    for (int owner = 0; owner < 13; ++owner)
        made.emplace_back(sets.only(std::to_string(owner)), std::set{std::to_string(owner)});
    std::map<std::set<std::string>, OwnerSets::Id> ids;
    for (std::mt19937 random{5}; made.size() < 1000;) {
        auto [id, names] = made[random() % made.size()];
        const auto& [other_id, other_names] = made[random() % (random() % 2 == 0 ? 13 : made.size())];
        id = sets.unite(id, other_id);
        names.insert(other_names.begin(), other_names.end());
        ASSERT_TRUE(std::ranges::equal(sets.names_in(id, 99), names));
        ASSERT_EQ(sets.size_of(id), names.size());
        ASSERT_EQ(ids.emplace(names, id).first->second, id);
        made.emplace_back(id, names);
    }
}

TEST(OwnerSets, AChainOfSetsTakesAFewNodesEach) {
    constexpr std::size_t count = 4096;
    OwnerSets sets = numbered_owners(count);
    OwnerSets::Id all = OwnerSets::nobody;
    for (std::size_t owner = 0; owner < count; ++owner) all = sets.unite(all, sets.only(std::to_string(owner)));
    EXPECT_EQ(sets.size_of(all), count);
    EXPECT_LT(sets.id_count(), count * 14);
}

TEST(Plan, ALongChainOfLevelsListsOnlyTheFirstOfThoseThatShare) {
    constexpr std::uint32_t levels = 1200;
    std::string config;
    internal::Listing listing;
    listing.files.resize(std::size_t{levels} * 2);
    std::vector<internal::Connections> graph(listing.files.size());
    for (std::uint32_t level = 0; level < levels; ++level) {
        const std::string number = std::to_string(1000 + level);
        listing.files[level].address = "exit" + number;
        listing.files[levels + level].address = "level" + number;
        graph[level].arcs.push_back({std::min(level + 1, levels - 1), EdgeKind::link});
        graph[levels + level].arcs.push_back({level, EdgeKind::need});
        config.append("[[bundle]]\nname = '").append(number).append("'\ninclude = 'level").append(number).append("'\n");
    }
    const internal::Content content{*internal::parse_config(config, ""), std::move(listing)};
    const internal::BundlePlan plan = internal::plan_bundles(content, graph, {});
    std::size_t listed = 0;
    for (std::uint32_t level = 1; level < levels; ++level) {
        const internal::PlannedBundle& bundle = plan.bundles[plan.bundle_of_file[level]];
        ASSERT_EQ(bundle.sharers, level + 1);
        ASSERT_EQ(bundle.shared_by.at(1), "1001");
        listed += bundle.shared_by.size();
    }
    EXPECT_LE(listed, 500'000U);
    EXPECT_TRUE(plan.bundles[plan.bundle_of_file[levels - 1]].name.starts_with("shared/1000+1199-more-"));
    // As the first release named it.
    EXPECT_EQ(plan.bundles[plan.bundle_of_file[29]].name, "shared/1000+29-more-a1442505e80af64c");
}

}  // namespace
}  // namespace larder::test
