#pragma once

#include <larder/core/stop.hpp>

#include "builder/packed_bundle.hpp"
#include "content/survey.hpp"

#include <functional>
#include <span>

// Reading content files, which someone may be saving at the same time, and products, which may have been damaged in the
// cook cache. Any fault in a product is `corrupt`.
namespace larder::internal::builder {

Error changed_while_packing(const ContentFile& file);

/// Fails if the file has been saved since the survey, so that chunks read at different times may not belong together.
Result<void> check_unchanged(const ContentFile& file);

/// Fills `into` with the file's chunk number `chunk`.
Result<void> read_chunk(const ContentFile& file, std::uint64_t chunk, std::span<std::byte> into);

using ChunkVisitor = std::function<Result<void>(std::span<const std::byte> plain)>;

/// Reads the whole file, and shows each chunk to `visit` if there is one.
Result<Fingerprint> read_through(const ContentFile& file, const StopToken& stop, const ChunkVisitor& visit = {});

}  // namespace larder::internal::builder
