#include "pack/decoder.hpp"

#include "pack/files.hpp"
#include "pack/hash.hpp"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <string>

namespace larder::internal::pack {
namespace {

Error damaged_chunk(const ChunkRecord& chunk, const char* fault) {
    return {ErrorCode::corrupt, "damaged: the chunk at byte " + std::to_string(chunk.offset) + ' ' + fault};
}

}  // namespace

Result<void> check_chunk(const ChunkRecord& chunk, std::span<const std::byte> stored) {
    if (hash_bytes(stored) != chunk.hash) return damaged_chunk(chunk, "does not match its hash");
    return {};
}

Decoder::~Decoder() {
    ZSTD_freeDCtx(zstd_);
}

Result<void> Decoder::decode(const OpenBundle& bundle, const ChunkRecord& chunk, std::span<std::byte> plain) {
    const bool in_place = chunk.codec == ChunkCodec::stored && chunk.stored_size == plain.size();
    const Result<std::byte*> landing = in_place || !bundle.mapping().empty() ? plain.data() : room(stored_);
    if (!landing) return landing.error();
    const Result<std::span<const std::byte>> stored = bundle.fetch(chunk.offset, chunk.stored_size, *landing);
    if (!stored) return stored.error();
    if (auto intact = check_chunk(chunk, *stored); !intact) return intact;
    if (!decompress(chunk.codec, *stored, plain)) return damaged_chunk(chunk, "does not decompress");
    return {};
}

Result<std::span<const std::byte>> Decoder::peek(const OpenBundle& bundle, const ChunkRecord& chunk, std::size_t size) {
    const auto is_wanted = [&](const Peeked& held) { return held.hash == chunk.hash && held.size == size; };
    const auto found_or_oldest = std::find_if(newest_first_.begin(), newest_first_.end() - 1, is_wanted);
    std::rotate(newest_first_.begin(), found_or_oldest, found_or_oldest + 1);
    Peeked& peeked = newest_first_.front();
    const Result<std::byte*> start = room(peeked.plain);
    if (!start) return start.error();
    const std::span plain{*start, size};
    if (!is_wanted(peeked)) {
        peeked.size = 0;
        if (auto decoded = decode(bundle, chunk, plain); !decoded) return decoded.error();
        peeked.hash = chunk.hash;
        peeked.size = size;
    }
    return plain;
}

Result<std::byte*> Decoder::room(std::optional<ByteBuffer>& buffer) {
    if (!buffer) {
        Result<ByteBuffer> fresh = allocate(chunk_size, memory_);
        if (!fresh) return fresh.error();
        buffer = *std::move(fresh);
    }
    return buffer->data();
}

bool Decoder::decompress(ChunkCodec codec, std::span<const std::byte> stored, std::span<std::byte> plain) {
    switch (codec) {
        case ChunkCodec::stored:
            if (stored.size() != plain.size()) return false;
            if (stored.data() != plain.data()) std::memcpy(plain.data(), stored.data(), plain.size());
            return true;
        case ChunkCodec::lz4:
            return LZ4_decompress_safe(reinterpret_cast<const char*>(stored.data()),
                                       reinterpret_cast<char*>(plain.data()), static_cast<int>(stored.size()),
                                       static_cast<int>(plain.size())) == static_cast<int>(plain.size());
        case ChunkCodec::zstd:
            // Anything but one current frame would reach zstd's decoders for its legacy formats.
            if (stored.size() < sizeof(std::uint32_t)) return false;
            if (record_at<std::uint32_t>(stored.data()) != ZSTD_MAGICNUMBER) return false;
            if (ZSTD_findFrameCompressedSize(stored.data(), stored.size()) != stored.size()) return false;
            if (zstd_ == nullptr) zstd_ = ZSTD_createDCtx();
            if (zstd_ == nullptr) detail::abort_with("out of memory");
            return ZSTD_decompressDCtx(zstd_, plain.data(), plain.size(), stored.data(), stored.size()) == plain.size();
    }
    return false;
}

void DecoderPool::GiveBack::operator()(Decoder* decoder) const {
    std::unique_ptr<Decoder> owned{decoder};
    const std::lock_guard lock{pool->mutex_};
    pool->idle_.push_back(std::move(owned));
}

DecoderPool::Loan DecoderPool::borrow() {
    const std::lock_guard lock{mutex_};
    if (idle_.empty()) idle_.push_back(std::make_unique<Decoder>(memory_));
    Loan loan{idle_.back().release(), GiveBack{this}};
    idle_.pop_back();
    return loan;
}

}  // namespace larder::internal::pack
