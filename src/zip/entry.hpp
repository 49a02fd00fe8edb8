#pragma once

#include "zip/zip_file.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

// One file of a zip. No error here names the file or the zip.
namespace larder::internal::zip {

constexpr std::uint16_t stored_method = 0;
constexpr std::uint16_t deflated_method = 8;
constexpr std::string_view local_header_signature = "PK\3\4";
constexpr std::size_t local_header_size = 30;

/// Why an entry cannot be read, as far as the directory shows.
enum class Fault : std::uint8_t { none, encrypted, unknown_method, false_size, misplaced, overlapping, bomb };

struct Entry {
    /// Its local header and its bytes, if the header is as short as most.
    ByteRange likely_extent() const noexcept {
        constexpr std::uint64_t usual_header = 512;
        return {header_offset, std::min(limit - header_offset, usual_header + stored_size)};
    }

    std::uint64_t header_offset = 0;  ///< Of its local header, in the file.
    std::uint64_t limit = 0;          ///< Where the next entry or the directory starts.
    std::uint64_t stored_size = 0;
    std::uint64_t size = 0;
    std::uint32_t crc = 0;
    std::uint16_t method = stored_method;
    Fault fault = Fault::none;
};

Error error_for(Fault fault, const Entry& entry);

/// What inflating an entry can show.
enum class Damage : std::uint8_t { bad_data, too_short, too_long, wrong_crc };

Error error_for(Damage damage, const Entry& entry);

/// Continues `crc`, which starts at zero.
std::uint32_t crc_of(std::span<const std::byte> bytes, std::uint32_t crc = 0) noexcept;

/// Where the entry's stored bytes start. They are sure to end before its limit.
Result<std::uint64_t> find_data(const ZipFile& file, const Entry& entry);

/// All of an entry with no fault, checked against its size and its CRC.
Result<Bytes> read_whole(const ZipFile& file, const Entry& entry, std::pmr::memory_resource* memory = nullptr);

}  // namespace larder::internal::zip
