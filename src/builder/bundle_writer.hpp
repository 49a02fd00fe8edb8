#pragma once

#include "builder/encoder.hpp"
#include "builder/packed_bundle.hpp"
#include "core/platform/files.hpp"

#include <vector>

namespace larder::internal::builder {

/// Writes a bundle's file from front to back, a blob at a time, in bounded memory.
class BundleWriter {
public:
    /// Fills in `bundle` as it goes. Both must outlive the writer.
    BundleWriter(const File& file, PackedBundle& bundle) : file_(file), bundle_(bundle) {}

    /// Appends a chunk to the blob under way.
    Result<void> add(const EncodedChunk& chunk);

    /// What the blob under way takes up so far, without padding.
    std::uint64_t blob_size() const { return chunks_.empty() ? 0 : end() - chunks_.front().offset; }

    /// Takes back every chunk of the blob under way. Those that follow must take up no less.
    void restart_blob();
    void end_blob(const Fingerprint& content);

    /// Completes the file, but does not sync it.
    Result<void> finish();

private:
    std::uint64_t end() const { return buffer_start_ + buffer_.size(); }
    Result<void> append(std::span<const std::byte> bytes);
    Result<void> flush_to(std::uint64_t offset);

    const File& file_;
    PackedBundle& bundle_;
    std::vector<std::byte> buffer_;
    std::uint64_t buffer_start_ = sizeof(pack::FileHeader);
    pack::Hasher hasher_;

    std::vector<pack::ChunkRecord> chunks_;
    std::uint64_t blob_start_ = sizeof(pack::FileHeader);
    pack::Hasher hasher_at_blob_start_;
};

}  // namespace larder::internal::builder
