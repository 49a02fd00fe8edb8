#pragma once

#include <larder/core/result.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

// The records of a pack as they lie on disk. docs/pack-format.md is their specification.
namespace larder::internal::pack {

static_assert(std::endian::native == std::endian::little, "records are used as they are read");

constexpr std::uint32_t format_version = 1;
constexpr std::size_t chunk_size = std::size_t{256} << 10;
constexpr std::size_t stored_alignment = 16;

using Magic = std::array<char, 8>;
constexpr Magic catalog_magic{'L', 'A', 'R', 'D', 'R', 'C', 'A', 'T'};
constexpr Magic bundle_magic{'L', 'A', 'R', 'D', 'R', 'B', 'U', 'N'};
constexpr Magic one_file_magic{'L', 'A', 'R', 'D', 'R', 'P', 'A', 'K'};

/// Starts each kind of file.
struct FileHeader {
    Magic magic{};
    std::uint32_t version = format_version;
    std::uint32_t flags = 0;
    std::uint64_t size = 0;
    std::uint64_t hash = 0;  ///< Of every byte after the header; in a one-file pack, of its directory.
};

using SectionTag = std::array<char, 4>;
constexpr SectionTag text_tag{'T', 'E', 'X', 'T'};
constexpr std::uint32_t section_required = 1;

struct SectionRecord {
    SectionTag tag{};
    std::uint32_t flags = 0;
    std::uint64_t stride = 0;
    std::uint64_t offset = 0;
    std::uint64_t count = 0;
};

struct BundleRecord {
    static constexpr SectionTag tag{'B', 'N', 'D', 'L'};

    std::uint64_t name_offset = 0;
    std::uint64_t file_offset = 0;
    std::uint64_t size = 0;
    std::uint64_t hash = 0;
    std::uint32_t name_size = 0;
    std::uint16_t file_size = 0;
    std::uint16_t flags = 0;
    std::uint64_t first_dependency = 0;  ///< They end where the next bundle's start.
};

struct DependencyRecord {
    static constexpr SectionTag tag{'D', 'E', 'P', 'S'};

    std::uint32_t bundle = 0;
};

struct AssetRecord {
    static constexpr SectionTag tag{'A', 'S', 'S', 'T'};

    std::uint64_t address_offset = 0;
    std::uint64_t size = 0;
    std::uint64_t hash = 0;  ///< Of the plain bytes.
    std::uint32_t bundle = 0;
    std::uint32_t first_chunk = 0;
    std::uint32_t first_edge = 0;  ///< They end where the next asset's start.
    std::uint16_t address_size = 0;
    std::uint16_t flags = 0;
};

enum class ChunkCodec : std::uint16_t { stored = 0, lz4 = 1, zstd = 2 };

struct ChunkRecord {
    static constexpr SectionTag tag{'C', 'H', 'N', 'K'};

    std::uint64_t offset = 0;
    std::uint64_t hash = 0;  ///< Of the bytes in the bundle.
    std::uint32_t stored_size = 0;
    ChunkCodec codec = ChunkCodec::stored;
    std::uint16_t flags = 0;
};

constexpr std::uint16_t edge_link = 1;
constexpr std::uint16_t edge_recovered = 2;
constexpr std::uint16_t edge_allowed = 4;

struct EdgeRecord {
    static constexpr SectionTag tag{'E', 'D', 'G', 'E'};

    std::uint64_t reference_offset = 0;
    std::uint64_t target_offset = 0;
    std::uint32_t reference_size = 0;
    std::uint16_t target_size = 0;
    std::uint16_t flags = 0;
};

struct SlotRecord {
    static constexpr SectionTag tag{'I', 'N', 'D', 'X'};

    std::uint32_t asset_plus_one = 0;  ///< Zero is an empty slot.
};

/// Optional. One for each cooked asset, in the order of their numbers.
struct CookRecord {
    static constexpr SectionTag tag{'C', 'O', 'O', 'K'};

    std::uint64_t format_offset = 0;
    std::uint64_t cooker_offset = 0;
    std::uint64_t source_size = 0;
    std::uint32_t asset = 0;
    std::uint16_t format_size = 0;
    std::uint16_t cooker_size = 0;
};

enum class ToolKind : std::uint32_t { scanner = 1, cooker = 2 };

/// Optional. A scanner or cooker that the builder was given.
struct ToolRecord {
    static constexpr SectionTag tag{'T', 'O', 'O', 'L'};

    std::uint64_t name_offset = 0;
    std::uint32_t name_size = 0;
    ToolKind kind = ToolKind::scanner;
};

/// Optional. One for each bundle that is delivered on demand, in the order of their numbers.
struct OnDemandRecord {
    static constexpr SectionTag tag{'D', 'M', 'N', 'D'};

    std::uint32_t bundle = 0;
};

/// Optional. One for each asset: the run of `NameRecord`s that names its sets. Assets may share a run.
struct LabelRecord {
    static constexpr SectionTag tag{'L', 'A', 'B', 'L'};

    std::uint32_t first_name = 0;
    std::uint32_t names = 0;
};

enum class NameKind : std::uint32_t { label = 1, including_bundle = 2 };

/// Optional. A set that assets are in. A kind that is not known is skipped.
struct NameRecord {
    static constexpr SectionTag tag{'N', 'A', 'M', 'E'};

    std::uint64_t name_offset = 0;
    std::uint32_t name_size = 0;
    NameKind kind = NameKind::label;
};

/// Optional. One for each edge that has an `Edge::expected`, in the order of their numbers.
struct ExpectedRecord {
    static constexpr SectionTag tag{'X', 'P', 'C', 'T'};

    std::uint64_t address_offset = 0;
    std::uint32_t edge = 0;
    std::uint32_t address_size = 0;
};

/// Optional. An address that edges lead to, and that the pack was built to take from its base. Sorted.
struct BaseRecord {
    static constexpr SectionTag tag{'B', 'A', 'S', 'E'};

    std::uint64_t address_offset = 0;
    std::uint64_t address_size = 0;
};

/// The most records in a section other than the text.
constexpr std::uint64_t max_records = 0xffff'ffff;

template <class Record>
    requires std::has_unique_object_representations_v<Record>
std::span<const std::byte> bytes_of(const Record& record) noexcept {
    return std::as_bytes(std::span{&record, 1});
}

/// The record that starts at `start`, which need not be aligned.
template <class Record>
Record record_at(const std::byte* start) noexcept {
    Record record;
    std::memcpy(&record, start, sizeof record);
    return record;
}

constexpr std::uint64_t chunk_count(std::uint64_t asset_size) noexcept {
    return asset_size / chunk_size + (asset_size % chunk_size != 0 ? 1 : 0);
}

/// The plain size of an asset's chunk number `chunk`.
constexpr std::size_t plain_size(std::uint64_t asset_size, std::uint64_t chunk) noexcept {
    return static_cast<std::size_t>(std::min<std::uint64_t>(chunk_size, asset_size - chunk * chunk_size));
}

/// Where the search of the index for an address starts.
constexpr std::size_t home_slot(std::uint64_t address_hash, std::uint64_t slots) noexcept {
    return static_cast<std::size_t>((address_hash >> 32) * slots >> 32);
}

constexpr std::string_view bundle_extension = ".bundle";

/// Whether a catalog may name this file: a plain name that stays inside the pack's folder on every system.
bool is_bundle_file_name(std::string_view name) noexcept;

/// The header in `start`, the first bytes of a file, if this version can read it. The error names no file.
Result<FileHeader> parse_header(std::span<const std::byte> start, const Magic& magic);

/// Whether a file has the size that it should. The error names no file.
Result<void> check_file_size(std::uint64_t size, std::uint64_t expected);

/// The error for something that only a later version of Larder can have written.
Error too_new(std::string_view what);

}  // namespace larder::internal::pack
