#pragma once

#include "content/file_index.hpp"

#include <string>
#include <string_view>

namespace larder::internal {

/// The other files in the folder of `from` whose names the regular expression `pattern` is found in.
/// Fails if there is none, or if the pattern is not valid or takes too many steps on some name.
Result<FileNumbers> neighbours_matching(const FileIndex& index, std::string_view from, const std::string& pattern);

}  // namespace larder::internal
