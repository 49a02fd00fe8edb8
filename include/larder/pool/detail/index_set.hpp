#pragma once

#include <larder/pool/detail/table.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace larder::detail {

constexpr std::uint64_t bit_of(std::size_t index) noexcept {
    return std::uint64_t{1} << index % 64;
}
constexpr std::uint32_t lowest_bit(std::uint64_t word) noexcept {
    return static_cast<std::uint32_t>(std::countr_zero(word));
}
constexpr std::uint32_t highest_bit(std::uint64_t word) noexcept {
    return static_cast<std::uint32_t>(63 - std::countl_zero(word));
}

/// A set of slot indices that finds its lowest and highest at once: a bit for each index, under two levels of summary
/// bits that say which words below them are not zero.
class IndexSet {
public:
    explicit IndexSet(std::pmr::memory_resource* memory) : words_(memory), middle_(memory), top_(memory) {}

    void grow(Extent slots) {
        extend(words_, groups_of(64, slots));
        extend(middle_, groups_of(std::size_t{64} * 64, slots));
        extend(top_, groups_of(std::size_t{64} * 64 * 64, slots));
    }

    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    bool contains(std::uint32_t index) const noexcept { return (words_[index / 64] & bit_of(index)) != 0; }

    void insert(std::uint32_t index) noexcept {
        const std::uint32_t word = index / 64;
        words_[word] |= bit_of(index);
        std::uint64_t& middle = middle_[word / 64];
        if (middle == 0) top_[word / 4096] |= bit_of(word / 64);
        middle |= bit_of(word);
        first_word_ = (std::min)(first_word_, word);
        ++size_;
    }

    void erase(std::uint32_t index) noexcept {
        const std::uint32_t word = index / 64;
        // No branches: whether a word empties is as good as random.
        const bool word_empty = (words_[word] &= ~bit_of(index)) == 0;
        const bool middle_empty = (middle_[word / 64] &= ~(std::uint64_t{word_empty} << word % 64)) == 0;
        top_[word / 4096] &= ~(std::uint64_t{middle_empty} << word / 64 % 64);
        --size_;
    }

    /// The set must not be empty.
    std::uint32_t lowest() noexcept {
        std::uint32_t middle = first_word_ / 64;
        if (middle_[middle] == 0) {
            std::uint32_t top = middle / 64;
            while (top_[top] == 0) ++top;
            middle = top * 64 + lowest_bit(top_[top]);
        }
        first_word_ = middle * 64 + lowest_bit(middle_[middle]);
        return first_word_ * 64 + lowest_bit(words_[first_word_]);
    }

    /// `erase(lowest())`, with each word read once.
    std::uint32_t take_lowest() noexcept {
        if (middle_[first_word_ / 64] == 0) [[unlikely]]
            lowest();
        const std::uint32_t group = first_word_ / 64;
        const std::uint64_t middle = middle_[group];
        const std::uint32_t word = group * 64 + lowest_bit(middle);
        const std::uint64_t bits = words_[word];
        const std::uint64_t other_bits = bits & (bits - 1);
        const std::uint64_t other_words = middle & (middle - std::uint64_t{other_bits == 0});
        words_[word] = other_bits;
        middle_[group] = other_words;
        top_[group / 64] &= ~(std::uint64_t{other_words == 0} << group % 64);
        --size_;
        return word * 64 + lowest_bit(bits);
    }

    /// The set must not be empty.
    std::uint32_t highest() const noexcept {
        auto top = static_cast<std::uint32_t>(top_.size() - 1);
        while (top_[top] == 0) --top;
        const std::uint32_t middle = top * 64 + highest_bit(top_[top]);
        const std::uint32_t word = middle * 64 + highest_bit(middle_[middle]);
        return word * 64 + highest_bit(words_[word]);
    }

private:
    Table<std::uint64_t> words_;
    Table<std::uint64_t> middle_;
    Table<std::uint64_t> top_;
    std::uint32_t first_word_ = 0;  // Every word before this one is zero.
    std::size_t size_ = 0;
};

}  // namespace larder::detail
