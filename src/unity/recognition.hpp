#pragma once

#include "unity/disk.hpp"

#include <optional>
#include <set>
#include <string>
#include <string_view>

// Tells a build's files from whatever else is in its folder.
namespace larder::internal::unity {

/// Whether the file has a bundle's signature at its start. Further in, it must also end where that bundle does, or be
/// named like a bundle, so that an archive of bundles does not pass for one.
bool is_bundle_file(const std::string& path, std::uint64_t size);

/// For a file that is neither a bundle nor a catalog: why it looks as if it should be one, if it does.
/// `extensions` are those of the bundles beside it.
std::optional<std::string> why_suspect(const std::string& root, const FileMap& files, const std::string& name,
                                       const std::set<std::string, std::less<>>& extensions);

/// What `is_unity_build` gives.
bool looks_like_build(const std::string& path);

}  // namespace larder::internal::unity
