#pragma once

#include "live/patching.hpp"
#include "live/selection.hpp"

namespace larder::internal::live {

/// How to get those of some assets that are not here.
struct Plan {
    std::unordered_set<AssetKey, KeyHash> missing;
    std::vector<std::uint32_t> blocks;    ///< Of the patch.
    std::vector<std::uint32_t> by_range;  ///< The assets with a missing chunk that no block gives.

    std::uint64_t download_bytes = 0;
    std::uint64_t disk_bytes = 0;
    std::uint64_t held_bytes = 0;  ///< What the assets already take up in the folder.
};

/// It fetches the site's catalog if it has to. `patch` may be null. The references must outlive the routine.
Routine<Plan> make_plan(Parts parts, std::shared_ptr<Release> release, const AssetSet& assets, const Patch* patch,
                        std::shared_ptr<Ticket> ticket);

/// Fails if `bytes` more do not fit on the disk, or if `total` is over the folder's bound.
Result<void> check_room(Parts parts, std::uint64_t bytes, std::uint64_t total);

/// Downloads until all of `assets` are here and durable: first from the patch, if there is one, and then by Range.
Routine<> download_assets(Parts parts, std::shared_ptr<Release> release, const AssetSet& assets, const Patch* patch,
                          std::shared_ptr<Ticket> ticket);

}  // namespace larder::internal::live
