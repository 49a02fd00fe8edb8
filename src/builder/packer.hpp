#pragma once

#include "builder/layout.hpp"

namespace larder::internal::builder {

struct PackedBundles {
    std::vector<PackedBundle> bundles;  ///< One for each of the layout's, kept or staged.
    std::size_t blobs_compressed = 0;
};

/// Stages and syncs every bundle that is not kept, with a fixed amount of content in memory at a time.
/// `options.threads` is not zero.
Result<PackedBundles> pack_bundles(const Layout& layout, OutputFolder& output, const BuildOptions& options);

}  // namespace larder::internal::builder
