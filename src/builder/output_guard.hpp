#pragma once

#include <larder/builder.hpp>

#include <string>

// Keeps a mix-up of a build's two folders from destroying a pack or content.
namespace larder::internal::builder {

/// Refuses content that is really a pack, and an output that would lose what the content cannot make again.
/// Reads little and writes nothing, so it comes before all else.
Result<void> check_folders(const std::string& content, const std::string& output);

/// Refuses an output of the other shape, one that is a base, and for one file, any file that is no pack of this content
/// or could be content itself.
Result<void> check_output(const std::string& content, const std::string& output, const BuildOptions& options);

/// Refuses to put an empty pack in a place that holds something else.
Result<void> check_empty_build(const std::string& content, const std::string& output);

}  // namespace larder::internal::builder
