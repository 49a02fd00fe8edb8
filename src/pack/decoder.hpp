#pragma once

#include "pack/bundles.hpp"
#include "pack/format.hpp"

#include <larder/core/bytes.hpp>

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

struct ZSTD_DCtx_s;

namespace larder::internal::pack {

/// Whether `stored` is what `chunk` describes. The error names no file.
Result<void> check_chunk(const ChunkRecord& chunk, std::span<const std::byte> stored);

/// Reads, checks and decompresses chunks, keeping its working memory between them. One thread at a time.
/// The chunks must be within their bundle. Errors name no file.
class Decoder {
public:
    explicit Decoder(std::pmr::memory_resource* memory) noexcept : memory_(memory) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder();

    /// `plain` has the chunk's plain size.
    Result<void> decode(const OpenBundle& bundle, const ChunkRecord& chunk, std::span<std::byte> plain);

    /// Decodes into a buffer of its own, which lasts until the next call. The last few chunks are remembered, so
    /// streams that take turns at small reads decode each chunk once.
    Result<std::span<const std::byte>> peek(const OpenBundle& bundle, const ChunkRecord& chunk, std::size_t size);

    /// False unless `stored` is exactly one block or frame, and fills `plain`.
    bool decompress(ChunkCodec codec, std::span<const std::byte> stored, std::span<std::byte> plain);

private:
    struct Peeked {
        std::uint64_t hash = 0;
        std::size_t size = 0;  ///< Zero if it holds nothing.
        std::optional<ByteBuffer> plain;
    };

    Result<std::byte*> room(std::optional<ByteBuffer>& buffer);

    std::pmr::memory_resource* memory_;
    ZSTD_DCtx_s* zstd_ = nullptr;
    std::optional<ByteBuffer> stored_;
    std::array<Peeked, 4> newest_first_;
};

/// Lends decoders to threads; there are as many as were ever in use at once.
class DecoderPool {
public:
    struct GiveBack {
        DecoderPool* pool;
        void operator()(Decoder* decoder) const;
    };
    using Loan = std::unique_ptr<Decoder, GiveBack>;

    explicit DecoderPool(std::pmr::memory_resource* memory) noexcept : memory_(memory) {}

    Loan borrow();

private:
    std::pmr::memory_resource* memory_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Decoder>> idle_;
};

}  // namespace larder::internal::pack
