#pragma once

#include "live/release.hpp"
#include "live/routine.hpp"

#include <larder/live.hpp>

namespace larder::internal::live {

/// One flag for each asset of a release.
using AssetSet = std::vector<bool>;

enum class Unmatched : std::uint8_t { fail, ignore };

/// The assets that the group names, with all that they need. The arguments must outlive the routine.
Routine<AssetSet> select_group(const Release& release, const LiveGroup& group, Unmatched unmatched);

/// What must be on the disk: all that is not on demand, the bundles that were shipped, and what is pinned.
Routine<AssetSet> select_kept(const Release& release, const LiveGroup& pins);

/// The assets of this release that `asset` needs directly.
std::vector<std::uint32_t> needs_of(const Release& release, std::uint32_t asset);

void add_pins(LiveGroup& pins, const LiveGroup& group);
void remove_pins(LiveGroup& pins, const LiveGroup& group);

}  // namespace larder::internal::live
