#pragma once

#include "live/chunk_table.hpp"

#include <mutex>

namespace larder::internal::live {

/// Where each downloaded chunk is. Of several copies, one counts. Any thread.
class ChunkIndex {
public:
    enum class Claim : std::uint8_t {
        if_better,  ///< Only in place of a copy that is lost or is not yet durable.
        always,
    };

    void add(const std::shared_ptr<Segment>& segment, const SegmentRecord& record, Claim claim) {
        const std::lock_guard lock{mutex_};
        StoredChunk& chunk = chunks_.find_or_add(record.key());
        const bool keep =
            chunk.segment && !chunk.segment->lost && (chunk.segment->is_sealed() || !segment->is_sealed());
        if (claim == Claim::always || !keep) {
            chunk = {segment, {record.offset, record.hash, record.stored_size, record.codec}};
        }
    }

    std::optional<StoredChunk> find(const ChunkKey& key) const {
        const std::lock_guard lock{mutex_};
        const StoredChunk* chunk = look_up(key);
        return chunk != nullptr ? std::optional{*chunk} : std::nullopt;
    }

    bool has(const ChunkKey& key) const {
        const std::lock_guard lock{mutex_};
        return look_up(key) != nullptr;
    }

    bool has_all(const AssetKey& asset) const {
        const std::lock_guard lock{mutex_};
        for (std::uint64_t number = 0; number < asset.chunks(); ++number) {
            if (look_up({asset, number}) == nullptr) return false;
        }
        return true;
    }

    /// Whether this is the copy that counts.
    bool counts(const Segment& segment, const SegmentRecord& record) const {
        const std::lock_guard lock{mutex_};
        const StoredChunk* chunk = look_up(record.key());
        return chunk != nullptr && chunk->segment.get() == &segment && chunk->record.offset == record.offset;
    }

    /// Forgets the chunk, if the copy that counts is in `segment`, and has the segment rewritten without it.
    void forget(const ChunkKey& key, Segment& segment) {
        segment.needs_rewrite = true;
        const std::lock_guard lock{mutex_};
        const StoredChunk* chunk = chunks_.find(key);
        if (chunk != nullptr && chunk->segment.get() == &segment) chunks_.find_or_add(key) = {};
    }

    void forget_all(const AssetKey& asset) {
        for (std::uint64_t number = 0; number < asset.chunks(); ++number) {
            if (const auto chunk = find({asset, number})) forget({asset, number}, *chunk->segment);
        }
    }

private:
    const StoredChunk* look_up(const ChunkKey& key) const {
        const StoredChunk* chunk = chunks_.find(key);
        return chunk != nullptr && !chunk->segment->lost ? chunk : nullptr;
    }

    mutable std::mutex mutex_;
    ChunkTable chunks_;
};

}  // namespace larder::internal::live
