#pragma once

#include <larder/core/result.hpp>

#include <string>

namespace larder::internal {

/// A UTF-8 path for the calls of Windows. One that would pass MAX_PATH is given in the form that has no such limit.
Result<std::wstring> to_system_path(const std::string& path);

}  // namespace larder::internal
