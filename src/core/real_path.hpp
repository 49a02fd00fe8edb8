#pragma once

#include <string>
#include <string_view>

// Where a path really leads, however it is spelt. Paths are UTF-8.
namespace larder::internal {

/// The same place from any working folder, since a game may change its own. An empty path stays empty.
std::string lasting_path(std::string_view path);

/// Absolute, with no `.`, `..` or symbolic link. If folders are missing, it is where the path leads once they are made.
std::string real_path(const std::string& path);

/// Whether `path`, which need not exist, is `folder` or is somewhere below it.
bool is_within(const std::string& path, const std::string& folder);

}  // namespace larder::internal
