#include "content/cook/hash.hpp"

#include "core/text.hpp"

#include <xxhash.h>

#include <algorithm>
#include <memory>
#include <new>

namespace larder::internal::cook {

std::string Hash::hex() const {
    return to_hex(high) + to_hex(low);
}

Hash hash_of(std::string_view bytes) noexcept {
    // On all but short inputs, the lower half of the wide hash is the narrow hash.
    constexpr std::size_t longest_short_input = 240;
    const XXH128_hash_t wide = XXH3_128bits(bytes.data(), bytes.size());
    return {bytes.size() > longest_short_input ? wide.low64 : XXH3_64bits(bytes.data(), bytes.size()), wide.high64};
}

Result<Hash> hash_of(const File& file, std::uint64_t offset, std::uint64_t size) {
    constexpr std::uint64_t piece_size = 256U << 10U;
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state{XXH3_createState(), &XXH3_freeState};
    if (!state) throw std::bad_alloc{};
    XXH3_64bits_reset(state.get());
    std::string piece;
    for (std::uint64_t done = 0; done < size; done += piece.size()) {
        piece.resize(static_cast<std::size_t>(std::min(piece_size, size - done)));
        if (auto read = file.read_at(offset + done, std::as_writable_bytes(std::span{piece})); !read) {
            return read.error();
        }
        XXH3_64bits_update(state.get(), piece.data(), piece.size());
    }
    return Hash{XXH3_64bits_digest(state.get()), XXH3_128bits_digest(state.get()).high64};
}

}  // namespace larder::internal::cook
