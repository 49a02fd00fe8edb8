#pragma once

#include "builder/encoder.hpp"
#include "builder/layout.hpp"

#include <optional>
#include <span>
#include <vector>

namespace larder::internal::builder {

/// One thread's job, of at most a chunk's size: one chunk of a large blob, or the whole of several small ones.
struct Batch {
    std::size_t bundle = 0;
    std::span<const BlobLayout> blobs;
    std::uint64_t chunk = 0;
};

/// The batches of every bundle that is not kept, in the order of their bytes.
std::vector<Batch> split_into_batches(const Layout& layout);

/// What a batch gives for one of its blobs.
struct Piece {
    std::span<const std::byte> plain;  ///< Empty if the chunk came from the earlier pack.
    EncodedChunk encoded;              ///< Empty if the blob is.
};

/// Holds a batch's pieces on their way to the bundle, and is then used again.
class BatchBuffer {
public:
    Result<void> fill(const Batch& batch, const BundleLayout& bundle, const OutputFolder& output, Encoder& encoder);
    std::span<const Piece> pieces() const { return pieces_; }

private:
    std::optional<ByteBuffer> room_;
    std::vector<Piece> pieces_;
};

}  // namespace larder::internal::builder
