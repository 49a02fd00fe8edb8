#pragma once

#include "live/flusher.hpp"
#include "live/segment.hpp"

#include <unordered_map>

namespace larder::internal::live {

struct NewChunk {
    ChunkKey key;
    pack::ChunkCodec codec = pack::ChunkCodec::stored;
    std::span<const std::byte> stored{};
    std::uint64_t hash = 0;

    /// Set if all of the asset is coming, and plain. It is then laid out in one piece, so that reads are views.
    bool keep_together = false;
};

/// Appends chunks to a part, and at last makes it a segment. After a failure it can be used again. For steps.
class PartWriter {
public:
    /// `segment` reads through `file`. Its chunks and size say what the file already holds.
    PartWriter(std::shared_ptr<WritableFile> file, std::shared_ptr<Segment> segment)
        : file_(std::move(file)), segment_(std::move(segment)) {}

    const std::shared_ptr<Segment>& segment() const noexcept { return segment_; }
    bool has_unfilled_gaps() const noexcept { return !gaps_.empty(); }

    Result<SegmentRecord> append(const NewChunk& chunk);

    /// Writes the table, and gives the sync that `seal` will wait for. Append nothing more unless this or `seal` fails.
    Result<std::shared_ptr<Flush>> finish();

    /// Finishes the file if need be, syncs it and renames it.
    Result<void> seal(Disk& disk, const std::string& name);

private:
    struct Gap {
        std::uint64_t offset = 0;
        std::uint64_t unfilled_chunks = 0;
    };

    Result<void> open_gap(const AssetKey& asset);

    std::shared_ptr<WritableFile> file_;
    std::shared_ptr<Segment> segment_;
    std::unordered_map<AssetKey, Gap, KeyHash> gaps_;
    std::vector<std::byte> buffer_;
    std::shared_ptr<Flush> flush_;  ///< Set from `finish` to `seal`.
    std::size_t table_size_ = 0;
};

}  // namespace larder::internal::live
