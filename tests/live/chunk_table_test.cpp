#include "live/chunk_table.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace larder::test {

TEST(ChunkTable, AgreesWithAMapAsChunksComeAndGo) {
    namespace live = internal::live;
    const std::shared_ptr<live::Disk> disk = live::system_disk("unused", PackAccess::ranged);
    live::SegmentFiles files{*disk, 1};
    const auto segment = std::make_shared<live::Segment>(files, "segment");
    live::ChunkTable table;
    std::map<std::uint64_t, std::uint64_t> offsets;
    std::mt19937 random{1};
    for (std::uint64_t step = 0; step < 20'000; ++step) {
        // Many of these keys have one hash.
        const std::uint64_t id = step / 8 + random() % 1000;
        const live::ChunkKey key{{1 + id % 2, id / 16}, id / 2 % 8};
        const live::StoredChunk* found = table.find(key);
        ASSERT_EQ(found != nullptr, offsets.contains(id));
        ASSERT_EQ(found != nullptr ? found->record.offset : 0, found != nullptr ? offsets[id] : 0);
        if (random() % 3 == 0) {
            table.find_or_add(key) = {};
            offsets.erase(id);
        } else {
            table.find_or_add(key) = {segment, {.offset = step}};
            offsets[id] = step;
        }
    }
}

}  // namespace larder::test
