#pragma once

#include "content/file_index.hpp"

#include <cstdint>
#include <string>
#include <unordered_map>

namespace larder::internal {

/// The files that are surely an editor's backups. The first that each `exclude` pattern would take has a warning
/// that gives the pattern, and the others have an empty string.
std::unordered_map<std::uint32_t, std::string> find_backups(const FileIndex& index);

}  // namespace larder::internal
