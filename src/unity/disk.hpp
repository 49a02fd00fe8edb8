#pragma once

#include <larder/core/bytes.hpp>

#include "core/platform/files.hpp"
#include "unity/blocks.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace larder::internal::unity {

using FileMap = std::map<std::string, FileStatus>;

/// The regular files under `root` by their relative paths, stopping once there are `most`. Follows symbolic links,
/// enters no folder twice, and leaves out hidden folders and those that cannot be read.
FileMap files_under(const std::string& root, std::size_t most = SIZE_MAX);

/// How near two relative paths are: the folders that they share, from the top.
std::size_t folders_in_common(std::string_view left, std::string_view right);

/// At most `size` bytes. Empty if the file cannot be read.
std::string start_of_file(const std::string& path, std::size_t size);

/// Whether a file starts as what Git leaves in place of a large file that it has not fetched.
inline bool is_lfs_pointer(std::string_view start) {
    return start.starts_with("version https://git-lfs.");
}

/// The whole file, mapped unless it is small. It holds no descriptor.
Bytes map_file(const std::string& path, const Memory& memory);

}  // namespace larder::internal::unity
