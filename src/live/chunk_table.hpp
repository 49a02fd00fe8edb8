#pragma once

#include "live/segment.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace larder::internal::live {

struct StoredChunk {
    std::shared_ptr<Segment> segment;
    pack::ChunkRecord record;
};

/// Chunks by key, in one block, since the game's start fills it and every load searches it. A chunk with no segment
/// counts as absent, which is how one is removed. It has no lock.
class ChunkTable {
public:
    const StoredChunk* find(const ChunkKey& key) const noexcept {
        const StoredChunk& chunk = entries_[place_of(key)].chunk;
        return chunk.segment ? &chunk : nullptr;
    }

    /// The key's asset is not empty. The reference lasts until the next call.
    StoredChunk& find_or_add(const ChunkKey& key) {
        if (4 * used_ >= 3 * entries_.size()) rebuild();
        Entry& entry = entries_[place_of(key)];
        if (entry.is_free()) ++used_;
        entry.key = key;
        return entry.chunk;
    }

private:
    struct Entry {
        bool is_free() const noexcept { return key.asset.size == 0; }

        ChunkKey key;
        StoredChunk chunk;
    };

    static constexpr std::size_t fewest_entries = 64;

    std::size_t place_of(const ChunkKey& key) const noexcept {
        constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
        const std::size_t mask = entries_.size() - 1;
        std::size_t place = static_cast<std::size_t>((key.asset.hash + key.number) * odd >> 32U) & mask;
        while (!entries_[place].is_free() && entries_[place].key != key) place = (place + 1) & mask;
        return place;
    }

    void rebuild() {
        std::vector<Entry> present = std::move(entries_);
        std::erase_if(present, [](const Entry& entry) { return !entry.chunk.segment; });
        used_ = present.size();
        entries_ = std::vector<Entry>(std::max(fewest_entries, std::bit_ceil(2 * used_)));
        for (Entry& entry : present) entries_[place_of(entry.key)] = std::move(entry);
    }

    std::vector<Entry> entries_ = std::vector<Entry>(fewest_entries);
    std::size_t used_ = 0;  ///< The entries that are not free, with those whose chunk was removed.
};

}  // namespace larder::internal::live
