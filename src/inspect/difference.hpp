#pragma once

#include "inspect/input.hpp"

#include <map>

namespace larder::internal::inspect {

/// One side of a comparison.
struct Release {
    explicit Release(Input& opened);

    Input& input;
    std::vector<AssetInfo> assets;  ///< By address.
};

struct KeptAsset {
    const AssetInfo* before;
    const AssetInfo* after;
};

/// Each list is by address, and points into the two releases.
struct AssetChanges {
    std::vector<const AssetInfo*> added;
    std::vector<const AssetInfo*> removed;
    std::vector<KeptAsset> changed;
    std::vector<KeptAsset> moved;  ///< To another bundle, whether changed or not.
};

/// What a player who has the earlier release lacks.
struct Download {
    std::map<std::string, std::uint64_t> bundles;
    std::uint64_t catalog_bytes = 0;
    bool estimated = false;  ///< One side is a content folder, so the sizes are uncompressed.

    std::uint64_t bytes() const;
};

struct Difference {
    AssetChanges changes;
    Download download;
};

/// By address and content. An asset that cannot be read goes to the listener, and counts as changed.
Difference compare(const Release& before, const Release& after);

}  // namespace larder::internal::inspect
