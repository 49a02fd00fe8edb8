#pragma once

#include <larder/core/bytes.hpp>

#include "core/platform/files.hpp"
#include "unity/blocks.hpp"

#include <cstddef>
#include <map>
#include <string>

namespace larder::internal::unity {

/// The regular files under `root` by their relative paths, stopping once there are `most`. Follows symbolic links,
/// enters no folder twice, and leaves out hidden folders and those that cannot be read.
std::map<std::string, FileStatus> files_under(const std::string& root, std::size_t most = SIZE_MAX);

/// At most `size` bytes. Empty if the file cannot be read.
std::string start_of_file(const std::string& path, std::size_t size);

/// The whole file, mapped unless it is small. It holds no descriptor.
Bytes map_file(const std::string& path, const Memory& memory);

}  // namespace larder::internal::unity
