#pragma once

#include "content/findings.hpp"
#include "content/scanners/named.hpp"

#include <cstdint>
#include <functional>
#include <string_view>

// Chooses the built-in scanner for a file, by its name and then by its content.
namespace larder::internal {

/// The most bytes that a scanner is given.
constexpr std::uint64_t max_scanned_size = std::uint64_t{1} << 30U;
void refuse_as_too_large(Findings& findings);

/// Whether a Git LFS pointer could stand in for a file of this size.
constexpr bool has_size_of_lfs_pointer(std::uint64_t size) {
    return size >= 48 && size < 1024;
}

/// Gives a part of the file, clamped to its end.
using PartReader = std::function<Result<Bytes>(ByteRange)>;

/// Reads no more than it has to. Fails only if `read` does.
Result<void> scan_built_in(std::string_view address, std::uint64_t size, const PartReader& read, Findings& findings,
                           ScanAs scan_as = ScanAs::by_name);

}  // namespace larder::internal
