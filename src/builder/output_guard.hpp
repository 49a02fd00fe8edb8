#pragma once

#include <larder/core/result.hpp>

#include <string>

// Keeps a mix-up of a build's two folders from destroying a pack or content.
namespace larder::internal::builder {

/// Refuses content that is really a pack, and an output that would lose what the content cannot make again.
/// Reads little and writes nothing, so it comes before all else.
Result<void> check_folders(const std::string& content, const std::string& output);

/// Refuses to put an empty pack in a folder that holds something else.
Result<void> check_empty_build(const std::string& content, const std::string& output);

}  // namespace larder::internal::builder
