#pragma once

#include "publish/job.hpp"
#include "site/release_catalog.hpp"

#include <vector>

namespace larder::internal::publishing {

struct SealedPart {
    std::uint64_t offset = 0;
    site::Seal seal;
};

/// Checks a file as it streams by. Its parts must match their seals and all else must be zeros, so no byte is unsigned.
/// Errors name no file.
class SealedFile {
public:
    /// `parts` are in order.
    SealedFile(std::uint64_t size, std::vector<SealedPart> parts) : size_(size), parts_(std::move(parts)) {}

    std::uint64_t size() const noexcept { return size_; }

    Result<void> take(ByteSpan bytes);
    /// Fails unless it has taken the whole file.
    Result<void> finish() const;

private:
    std::uint64_t size_;
    std::vector<SealedPart> parts_;
    std::uint64_t position_ = 0;
    std::size_t next_part_ = 0;
    std::vector<std::byte> held_;  ///< What has come of that part.
};

struct BundleChunk {
    std::uint32_t number = 0;  ///< In the catalog.
    SealedPart part;
};

/// For each bundle, the chunks of its assets in the order of the file, each once.
std::vector<std::vector<BundleChunk>> chunks_by_bundle(const site::ReleaseCatalog& catalog);

pack::FileHeader header_of(const pack::BundleRecord& bundle) noexcept;

SealedFile sealed_bundle(const pack::BundleRecord& bundle, std::span<const BundleChunk> chunks);

}  // namespace larder::internal::publishing
