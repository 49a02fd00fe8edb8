#pragma once

#include "live/disk.hpp"
#include "pack/format.hpp"

#include <vector>

// A segment is a file of chunks. While it is being written it is a part, and a log; sealing adds a table of the same
// records. docs/folder-format.md is the specification.
namespace larder::internal::live {

/// Assets are stored by what they hold, so any release finds those that it shares with another.
struct AssetKey {
    std::uint64_t size = 0;
    std::uint64_t hash = 0;

    static AssetKey of(const pack::AssetRecord& asset) noexcept { return {asset.size, asset.hash}; }
    std::uint64_t chunks() const noexcept { return pack::chunk_count(size); }
    friend bool operator==(const AssetKey&, const AssetKey&) = default;
};

struct ChunkKey {
    AssetKey asset;
    std::uint64_t number = 0;

    std::size_t plain_size() const noexcept { return pack::plain_size(asset.size, number); }
    friend bool operator==(const ChunkKey&, const ChunkKey&) = default;
};

struct KeyHash {
    std::size_t operator()(const AssetKey& key) const noexcept { return static_cast<std::size_t>(key.hash); }
    std::size_t operator()(const ChunkKey& key) const noexcept {
        return static_cast<std::size_t>(key.asset.hash + key.number);
    }
};

struct SegmentHeader {
    pack::Magic magic{'L', 'A', 'R', 'D', 'R', 'S', 'E', 'G'};
    std::uint32_t version = 1;
    std::uint32_t flags = 0;

    friend bool operator==(const SegmentHeader&, const SegmentHeader&) = default;
};

enum class RecordKind : std::uint16_t {
    chunk = 1,  ///< Its bytes follow it, or lie in an earlier gap.
    gap = 2,    ///< Room for all of an asset follows it, so that chunks that come in any order still adjoin.
    table = 3,
};

struct SegmentRecord {
    AssetKey asset{};
    std::uint64_t offset = 0;
    std::uint64_t hash = 0;  ///< Of the stored bytes.
    std::uint32_t number = 0;
    std::uint32_t stored_size = 0;
    pack::ChunkCodec codec = pack::ChunkCodec::stored;
    RecordKind kind = RecordKind::chunk;
    std::uint32_t check = 0;

    ChunkKey key() const noexcept { return {asset, number}; }
    /// With `check` set to match the other fields.
    SegmentRecord checked() const noexcept;
    bool is_intact() const noexcept { return checked().check == check; }
    /// Whether it describes a possible chunk within a file of that size.
    bool fits(std::uint64_t file_size) const noexcept;
};

constexpr std::uint64_t padded(std::uint64_t size) noexcept {
    return (size + pack::stored_alignment - 1) / pack::stored_alignment * pack::stored_alignment;
}

/// What a chunk takes up in a segment.
constexpr std::uint64_t footprint(std::uint64_t stored_size) noexcept {
    return padded(stored_size) + 2 * sizeof(SegmentRecord);
}

/// The end of a segment.
std::vector<std::byte> write_table(std::span<const SegmentRecord> chunks);
/// Every record fits the file.
Result<std::vector<SegmentRecord>> read_table(PackFile& segment);

/// Walks a part that its writer may have left at any byte.
class PartReader {
public:
    explicit PartReader(PackFile& part) : part_(part) {}

    /// Reads one record, and keeps it if it is a chunk whose bytes are sound. False at the end.
    Result<bool> advance();

    std::vector<SegmentRecord> take_chunks() { return std::move(chunks_); }
    /// Where the last sound chunk's record, or its bytes, end.
    std::uint64_t end() const noexcept { return end_; }

private:
    PackFile& part_;
    std::uint64_t next_ = 0;
    std::uint64_t end_ = 0;
    std::vector<SegmentRecord> chunks_;
    std::vector<std::byte> buffer_;
};

}  // namespace larder::internal::live
