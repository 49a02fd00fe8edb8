#pragma once

#include <larder/core/result.hpp>

#include <string>

namespace larder::internal {

/// Creates an empty file that only its owner can read. Fails with `already_exists` if anything is there, even a link
/// that leads nowhere.
Result<void> create_private_file(const std::string& path);

}  // namespace larder::internal
