#pragma once

#include "core/platform/files.hpp"

#include <cstdint>

namespace larder::internal {

/// A digest of a file's status: while it stays the same, so do the file's bytes.
enum class Stamp : std::uint64_t { untrusted = 0 };

Stamp stamp_of(const FileStatus& status);

/// Whether a write from `now_ns` on is sure to get a later time than `written_ns`. Until then a file's stamp cannot
/// be trusted, since file systems tell time in ticks.
bool has_settled(std::int64_t written_ns, std::int64_t now_ns);
bool has_settled(const FileStatus& status, std::int64_t now_ns);

}  // namespace larder::internal
