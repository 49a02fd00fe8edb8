#pragma once

#include "content/content.hpp"

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace larder::internal {

/// Which bundle each file goes into. File numbers are those of the `Content`.
struct BundlePlan {
    static constexpr std::uint32_t omitted = std::numeric_limits<std::uint32_t>::max();

    std::vector<PlannedBundle> bundles;         ///< Sorted by name.
    std::vector<std::uint32_t> bundle_of_file;  ///< `omitted` also for what is left to the base.
    FileNumbers unused;
};

/// Whether a file's bundle can depend on what is in the files, and not on its address alone.
inline bool plan_depends_on_scans(const ContentConfig& config) {
    return !config.bundles.empty() || config.share_duplicates;
}

/// The bundle that a file is in where there is no `[[bundle]]`.
inline std::string_view top_folder_bundle(std::string_view address) {
    const std::size_t slash = address.find('/');
    return slash == std::string_view::npos ? default_bundle_name : address.substr(0, slash);
}

/// `graph` has an entry for each file. So has `digests` if duplicates are shared: zero for a file that has no twin.
/// Where the plan does not depend on scans both may be empty, and then the bundles list no dependencies.
BundlePlan plan_bundles(const Content& content, std::span<const Connections> graph,
                        std::span<const std::uint64_t> digests);

}  // namespace larder::internal
