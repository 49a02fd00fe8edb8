#pragma once

#include "core/platform/files.hpp"

#include <functional>

// Files that appear whole or not at all, and leave no litter for good if the process is killed.
namespace larder::internal {

using FillFile = std::function<Result<void>(const File&)>;

/// Lets `fill` write a hidden temporary file and renames that to `path`, so a failure leaves what was there.
Result<void> write_whole_file(const std::string& path, const FillFile& fill);

/// Removes the temporary files of writers that were killed, and leaves those of living ones. `entries` lists `folder`.
void remove_abandoned_files(const std::string& folder, std::span<const FolderEntry> entries);

/// Writes one file that a user named: through a symbolic link, and tidying its folder first. Refuses to replace
/// anything but a regular file.
Result<void> save_file(const std::string& path, std::span<const std::byte> bytes);

/// At most `size` bytes; none if the file cannot be read.
std::string first_bytes_of(const std::string& path, std::size_t size);

}  // namespace larder::internal
