#include "builder/encoder.hpp"

#include "pack/hash.hpp"

#include <lz4hc.h>
#include <zstd.h>

#include <cstring>
#include <new>

namespace larder::internal::builder {
namespace {

// Raise the revision with any change to the bytes that a build writes, so that caches of the old ones are dropped.
constexpr int encoder_revision = 1;
constexpr int default_level = 9;

/// Most of a game's bytes are compressed already, and a quick level finds that out at a fraction of the cost.
constexpr int probe_level = 1;

constexpr bool is_promising(std::size_t plain_size, std::size_t probed_size) {
    return probed_size * 100 <= plain_size * 99;
}

}  // namespace

EncodedChunk EncodedChunk::stored(std::span<const std::byte> plain) {
    return {pack::ChunkCodec::stored, plain, pack::hash_bytes(plain)};
}

EncodedChunk Encoder::encode(Codec codec, std::span<const std::byte> plain, std::byte* room, int level) {
    if (codec == Codec::none) return EncodedChunk::stored(plain);
    // With less room than their bounds, the codecs would make other choices.
    scratch_.resize(std::max<std::size_t>(ZSTD_COMPRESSBOUND(pack::chunk_size), LZ4_COMPRESSBOUND(pack::chunk_size)));
    if (!is_promising(plain.size(), compress_zstd(plain, probe_level))) return EncodedChunk::stored(plain);

    if (level == 0) level = default_level;
    const std::size_t size = codec == Codec::zstd ? compress_zstd(plain, level) : compress_lz4(plain, level);
    if (!shrinks_enough(plain.size(), size)) return EncodedChunk::stored(plain);
    std::memcpy(room, scratch_.data(), size);
    const std::span<const std::byte> bytes{room, size};
    return {codec == Codec::zstd ? pack::ChunkCodec::zstd : pack::ChunkCodec::lz4, bytes, pack::hash_bytes(bytes)};
}

std::string Encoder::version() {
    return std::to_string(encoder_revision) + " zstd " + ZSTD_versionString() + " lz4 " + LZ4_versionString();
}

void Encoder::FreeZstd::operator()(ZSTD_CCtx_s* context) const {
    ZSTD_freeCCtx(context);
}

std::size_t Encoder::compress_zstd(std::span<const std::byte> plain, int level) {
    if (!zstd_) zstd_.reset(ZSTD_createCCtx());
    if (!zstd_) throw std::bad_alloc{};
    const std::size_t size =
        ZSTD_compressCCtx(zstd_.get(), scratch_.data(), scratch_.size(), plain.data(), plain.size(), level);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc{};  // With this much room, nothing else can fail.
    return size;
}

std::size_t Encoder::compress_lz4(std::span<const std::byte> plain, int level) {
    lz4_state_.resize(static_cast<std::size_t>(LZ4_sizeofStateHC()) / sizeof(std::uint64_t) + 1);
    const int size =
        LZ4_compress_HC_extStateHC(lz4_state_.data(), reinterpret_cast<const char*>(plain.data()), scratch_.data(),
                                   static_cast<int>(plain.size()), static_cast<int>(scratch_.size()), level);
    return size > 0 ? static_cast<std::size_t>(size) : plain.size();
}

}  // namespace larder::internal::builder
