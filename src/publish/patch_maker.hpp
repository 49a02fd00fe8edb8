#pragma once

#include "publish/job.hpp"
#include "publish/release.hpp"

#include <functional>

namespace larder::internal::publishing {

/// The size of a patch's file, in two parts.
struct PatchSize {
    std::uint64_t shipped = 0;    ///< The index, and the blocks that every player takes.
    std::uint64_t on_demand = 0;  ///< The others.

    static PatchSize of(std::uint64_t index_size, std::span<const site::Block> blocks, const OpenRelease& target);
};

struct MadePatch {
    Bytes index;
    PatchSize size;
};

/// Takes the stored bytes of each block in turn, on the calling thread.
using BlockSink = std::function<Result<void>(ByteSpan stored)>;

/// The same releases give the same bytes, whatever the threads. `step` names it in the job's progress. Blocks.
Result<MadePatch> make_patch(const OpenRelease& old, const OpenRelease& target, const std::string& step, Job& job,
                             const BlockSink& sink);

struct PatchEstimate {
    PatchSize size;
    bool is_rough = false;  ///< So much changed that it was compressed in haste, and the real patch will be smaller.
};

/// What publishing the pack `target` after the pack `old` would make. If either lacks on-demand bundles, it leaves
/// out all that is on demand. Writes nothing. Blocks.
Result<PatchEstimate> estimate_patch(const std::string& old, const std::string& target, Job& job);

}  // namespace larder::internal::publishing
