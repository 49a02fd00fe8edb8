#include "inspect/reading.hpp"

#include "core/platform/files.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

namespace larder::internal::inspect {

Result<void> read_in_pieces(Source& source, const AssetInfo& asset, const TakePiece& take) {
    // Holding the storage keeps the bundle open from one piece to the next.
    Storage storage;
    for (std::uint64_t offset = 0;; offset += piece_size) {
        const Result<ReadData> piece = source.read_now(asset.address, {.offset = offset, .size = piece_size});
        if (!piece) return piece.error().within(asset.address);
        storage = piece->storage;
        if (auto taken = take(offset, piece->bytes); !taken) return taken;
        if (piece->bytes.size() < piece_size) return {};
    }
}

Result<std::uint64_t> hash_asset(Source& source, const AssetInfo& asset) {
    std::uint64_t hash = 0;
    const Result<void> read = read_in_pieces(source, asset, [&](std::uint64_t, const Bytes& piece) {
        hash = XXH3_64bits_withSeed(piece.data(), piece.size(), hash);
        return Result<void>{};
    });
    if (!read) return read.error();
    return hash;
}

bool same_file_contents(const std::string& left, const std::string& right) {
    const Result<File> left_file = File::open(left);
    const Result<File> right_file = File::open(right);
    if (!left_file || !right_file || left_file->size() != right_file->size()) return false;
    const std::uint64_t size = left_file->size();
    ByteBuffer left_piece{static_cast<std::size_t>(std::min(size, piece_size))};
    ByteBuffer right_piece{left_piece.size()};
    for (std::uint64_t offset = 0; offset < size; offset += piece_size) {
        const auto count = static_cast<std::size_t>(std::min(size - offset, piece_size));
        if (!left_file->read_at(offset, left_piece.span().first(count)) ||
            !right_file->read_at(offset, right_piece.span().first(count)) ||
            std::memcmp(left_piece.data(), right_piece.data(), count) != 0) {
            return false;
        }
    }
    return true;
}

std::uint64_t total_size(std::span<const AssetInfo> assets) {
    std::uint64_t total = 0;
    for (const AssetInfo& asset : assets) total += asset.size;
    return total;
}

}  // namespace larder::internal::inspect
