#pragma once

#include "publish/patch_maker.hpp"

namespace larder::internal::publishing {

/// Applies the patch in the file at `path` as a player would, and fails unless that gives exactly `target`. Blocks.
Result<PatchSize> check_patch(const std::string& path, const site::EarlierRelease& from, const OpenRelease& old,
                              const OpenRelease& target, Job& job);

/// The blocks of a patch whose index is `index`, if its delta leads from `old` to `target`. The error names no file.
Result<std::vector<site::Block>> blocks_between(Bytes index, const site::EarlierRelease& from,
                                                const site::ReleaseCatalog& old, const site::ReleaseCatalog& target);

}  // namespace larder::internal::publishing
