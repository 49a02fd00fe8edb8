#include "assets/support/hash_table.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace larder::test {

TEST(HashTable, KeepsEveryNodeThroughSplitsOverflowsAndASlowWalk) {
    struct Entry {
        std::uint32_t hash = 0;
        bool in = false;
    };
    std::mt19937 random{1};
    for (const std::uint32_t hashes : {1U, 40U, 0xffff'ffffU}) {
        std::vector<Entry> entries(600);
        for (Entry& entry : entries) entry.hash = static_cast<std::uint32_t>(random() % hashes);
        internal::assets::HashTable<Entry> table;
        std::set<const Entry*> unmet;  // Those that have been in the table since the walk began.
        std::size_t bucket = 0;
        for (int step = 0; step < 5000; ++step) {
            Entry& entry = entries[random() % entries.size()];
            const Entry* found = table.find(entry.hash, [&](const Entry& other) { return &other == &entry; });
            ASSERT_EQ(found != nullptr, entry.in);
            entry.in ? table.remove(entry) : table.insert(entry);
            entry.in = !entry.in;
            unmet.erase(&entry);
            if (table.visit_bucket(bucket++, [&](const Entry& met) { unmet.erase(&met); })) continue;
            ASSERT_TRUE(unmet.empty());
            const std::vector<Entry*> all = table.all();
            unmet.insert(all.begin(), all.end());
            ASSERT_EQ(std::ssize(all), std::ranges::count(entries, true, &Entry::in));
            bucket = 0;
        }
    }
}

}  // namespace larder::test
