#pragma once

#include "core/platform/files.hpp"

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace larder::internal::cook {

/// Bytes with equal hashes are taken to be identical. The halves are those of the builder's `Fingerprint`, so that it
/// knows a product without reading it: XXH3's 64-bit hash, and the upper half of its 128-bit one.
struct Hash {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    std::string hex() const;

    friend auto operator<=>(const Hash&, const Hash&) = default;
};

Hash hash_of(std::string_view bytes) noexcept;

/// Reads that part of the file in pieces.
Result<Hash> hash_of(const File& file, std::uint64_t offset, std::uint64_t size);

}  // namespace larder::internal::cook
