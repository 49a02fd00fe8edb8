#pragma once

#include <larder/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace larder::internal {

struct ContentFile;

/// A hash that is the same on every system. Nothing that uses it loses data if two inputs collide.
std::uint64_t digest_of(std::string_view bytes, std::uint64_t seed = 0) noexcept;

/// The hash that a pack would have as its version, but never zero. Reads the file in pieces.
Result<std::uint64_t> digest_of_file(const ContentFile& file);
Result<std::uint64_t> digest_of_file(const std::string& path);

}  // namespace larder::internal
