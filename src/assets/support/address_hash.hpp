#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace larder::internal::assets {

// Every request hashes and compares its address, so both go a word at a time with no call. The last word overlaps.
constexpr std::size_t word_size = sizeof(std::uint64_t);

inline std::uint64_t word_at(std::string_view text, std::size_t offset) noexcept {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + offset, word_size);
    return word;
}

inline std::uint32_t hash_address(std::string_view address) noexcept {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
    const auto scramble = [](std::uint64_t word) { return std::rotl(word * odd, 29); };
    std::uint64_t hash = address.size();
    if (address.size() < word_size) {
        for (const char letter : address) hash = hash << 8U | static_cast<unsigned char>(letter);
    } else {
        const std::size_t last = address.size() - word_size;
        for (std::size_t at = 0; at < last; at += word_size) hash = scramble(hash ^ word_at(address, at));
        hash ^= word_at(address, last);
    }
    return static_cast<std::uint32_t>(scramble(hash) * odd >> 32U);
}

inline bool same_address(std::string_view left, std::string_view right) noexcept {
    if (left.size() != right.size()) return false;
    if (left.size() < word_size) return left == right;
    const std::size_t last = left.size() - word_size;
    std::uint64_t difference = word_at(left, last) ^ word_at(right, last);
    for (std::size_t at = 0; at < last; at += word_size) difference |= word_at(left, at) ^ word_at(right, at);
    return difference == 0;
}

}  // namespace larder::internal::assets
