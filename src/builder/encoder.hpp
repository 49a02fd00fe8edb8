#pragma once

#include <larder/content/codec.hpp>

#include "pack/format.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct ZSTD_CCtx_s;

namespace larder::internal::builder {

/// Whether compression saves enough, 5%, to be worth a copy when reading.
constexpr bool shrinks_enough(std::uint64_t plain_size, std::uint64_t stored_size) noexcept {
    return stored_size * 20 <= plain_size * 19;
}

/// A chunk as it goes into a bundle.
struct EncodedChunk {
    pack::ChunkCodec codec = pack::ChunkCodec::stored;
    std::span<const std::byte> bytes;
    std::uint64_t hash = 0;

    /// `plain` as it is.
    static EncodedChunk stored(std::span<const std::byte> plain);
};

/// Compresses chunks, keeping its working memory between them. One thread at a time.
class Encoder {
public:
    /// The result is in `room`, which is as large as `plain`, or is `plain` itself. It depends on nothing but the
    /// arguments and `version()`. Level zero is the default, and one past the codec's highest is its highest.
    EncodedChunk encode(Codec codec, std::span<const std::byte> plain, std::byte* room, int level = 0);

    static std::string version();

private:
    struct FreeZstd {
        void operator()(ZSTD_CCtx_s* context) const;
    };

    /// These compress into `scratch_`, and return the size.
    std::size_t compress_zstd(std::span<const std::byte> plain, int level);
    std::size_t compress_lz4(std::span<const std::byte> plain, int level);

    std::unique_ptr<ZSTD_CCtx_s, FreeZstd> zstd_;
    std::vector<std::uint64_t> lz4_state_;
    std::vector<char> scratch_;
};

}  // namespace larder::internal::builder
