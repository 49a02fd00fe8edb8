#pragma once

#include "assets/workers/job.hpp"

// Reads that may find that their bytes are not here yet. They then set `Work::late_bytes` and give `would_block`.
namespace larder::internal::assets {

/// Has the source fetch an asset if it must, unless the job has waited for that already.
Result<void> ensure_fetched(Job& job, const Found& found);

/// `DecodeContext::read`.
Result<Bytes> read_for_loader(Job& job, const std::string& address);

}  // namespace larder::internal::assets
