#include "content/digest.hpp"

#include "content/file_reader.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

namespace larder::internal {

std::uint64_t digest_of(std::string_view bytes, std::uint64_t seed) noexcept {
    std::uint64_t state = seed;
    const auto absorb = [&state](std::uint64_t word) {
        state = (state ^ word) * 0x9E3779B97F4A7C15U + 1;
        state ^= state >> 32U;
    };
    absorb(bytes.size());
    std::uint64_t word = 0;
    for (; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
        std::memcpy(&word, bytes.data(), sizeof word);
        absorb(word);
    }
    for (const char byte : bytes) absorb(static_cast<unsigned char>(byte));
    return state;
}

Result<std::uint64_t> digest_of_file(const std::string& path) {
    return digest_of_file(ContentFile{{}, path, {}});
}

Result<std::uint64_t> digest_of_file(const ContentFile& file) {
    constexpr std::uint64_t piece_size = 256U << 10U;
    const Result<FileReader> opened = FileReader::open(file);
    if (!opened) return opened.error();
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state{XXH3_createState(), &XXH3_freeState};
    if (!state) throw std::bad_alloc{};
    XXH3_64bits_reset(state.get());
    std::string piece;
    for (std::uint64_t offset = 0; offset < opened->size(); offset += piece_size) {
        piece.resize(static_cast<std::size_t>(std::min(piece_size, opened->size() - offset)));
        if (auto read = opened->read_at(offset, std::as_writable_bytes(std::span{piece})); !read) return read.error();
        XXH3_64bits_update(state.get(), piece.data(), piece.size());
    }
    return std::max<std::uint64_t>(XXH3_64bits_digest(state.get()), 1);
}

}  // namespace larder::internal
