#pragma once

#include "live/parts.hpp"
#include "site/patch.hpp"

#include <unordered_set>

namespace larder::internal::live {

/// A patch from a release that the player has.
struct Patch {
    std::string path;
    std::shared_ptr<Release> base;
    std::vector<site::Block> blocks;
};

/// Whether the bytes that the block builds on are here. They may yet turn out to be damaged.
bool has_base(const Content& content, const Patch& patch, const site::Block& block);

/// Fetches the `chosen` blocks, and stores their chunks of the `wanted` assets. A block that cannot be had or used is
/// passed over, which leaves its chunks missing; only the disk makes it fail. The arguments must outlive the routine.
Routine<> apply_patch(Parts parts, const Patch& patch, const std::vector<std::uint32_t>& chosen, const Release& target,
                      const std::unordered_set<AssetKey, KeyHash>& wanted, std::shared_ptr<Ticket> ticket);

}  // namespace larder::internal::live
