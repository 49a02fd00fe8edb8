#pragma once

#include "publish/anchors.hpp"
#include "publish/changes.hpp"

namespace larder::internal::publishing {

/// What stays the same while the blocks of one patch are made.
struct PatchInputs {
    const OpenRelease& old;
    const OpenRelease& target;
    const Changes& changes;
    const AnchorIndex& anchors;
};

/// Sets the copies and the base of a block whose outputs are set and hold `plain`. Long runs that the old release has
/// become copies. For the rest, the prefix is what lay at the same place in each asset's counterpart, and the pages
/// that share the most anchors with it. Blocks; any thread.
Result<void> choose_base(const PatchInputs& inputs, ByteSpan plain, site::Block& block);

}  // namespace larder::internal::publishing
