#pragma once

#include "unity/disk.hpp"
#include "unity/manifests.hpp"

#include <optional>
#include <string>
#include <vector>

namespace larder::internal::unity {

struct BuildManifest {
    std::string bundle;  ///< The manifest bundle's name, whether or not there is one.
    std::vector<Listing> listings;
};

/// Finds the manifest of a whole build. Unity names it after the output folder, which may have been renamed since.
/// A damaged text that belongs to no bundle is added to `errors`.
std::optional<BuildManifest> find_manifest(const std::string& root, const FileMap& files, const Memory& memory,
                                           std::vector<Error>& errors);

}  // namespace larder::internal::unity
