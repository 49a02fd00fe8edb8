#pragma once

#include "zip/directory.hpp"

#include <span>

// Finds the entries that cannot be read, or must not be, without inflating any.
namespace larder::internal::zip {

/// Gives each entry its limit, or a fault. Afterwards no two without one share a byte, and none claims more than
/// its stored bytes could hold.
void screen_records(const ZipFile& file, Directory& directory);

/// An entry, and the bytes of the zip that it alone accounts for: none if it is a link to another.
struct Claim {
    Entry* entry;
    std::uint64_t own_bytes;
};

/// What all entries together may hold beyond the ratio, so that blank pictures and the like are not taken for bombs.
constexpr std::uint64_t growth_allowance = std::uint64_t{256} << 20U;

/// Marks those that grow most as bombs, until the rest fit in the allowance.
void screen_growth(std::vector<Claim> claims, std::uint32_t max_ratio);

}  // namespace larder::internal::zip
