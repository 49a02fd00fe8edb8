#pragma once

#include <larder/pool/detail/table.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace larder::detail {

constexpr std::uint64_t bit_of(std::size_t index) noexcept {
    return std::uint64_t{1} << index % 64;
}
/// `word` must not be zero. Setting the top bit tells the compiler so, which saves a test.
constexpr std::uint32_t lowest_bit(std::uint64_t word) noexcept {
    return static_cast<std::uint32_t>(std::countr_zero(word | bit_of(63)));
}
constexpr std::uint32_t highest_bit(std::uint64_t word) noexcept {
    return static_cast<std::uint32_t>(63 - std::countl_zero(word));
}

/// A set of slot indices that finds its lowest and highest at once: a bit for each index, under two levels of summary
/// bits. A middle bit says whether its word has members, and 64 words make a *group*. A top bit says that its group may
/// have members: the search that finds the group empty clears it.
class IndexSet {
public:
    static constexpr std::uint32_t group_size = 64 * 64;

    explicit IndexSet(std::pmr::memory_resource* memory) : words_(memory), middle_(memory), top_(memory) {}

    void grow(Extent slots) {
        extend(words_, groups_of(64, slots));
        extend(middle_, groups_of(group_size, slots));
        extend(top_, groups_of(std::size_t{64} * group_size, slots));
        top_[0] |= 1;  // `insert_in_only_group` leaves this to be set already.
    }

    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    bool contains(std::uint32_t index) const noexcept { return (words_[index / 64] & bit_of(index)) != 0; }

    void insert(std::uint32_t index) noexcept {
        const std::uint32_t group = index / group_size;
        const std::uint64_t middle = middle_[group];
        if (middle == 0) [[unlikely]] {
            top_[group / 64] |= bit_of(group);
            first_group_ = (std::min)(first_group_, group);
        }
        middle_[group] = middle | bit_of(index / 64);
        words_[index / 64] |= bit_of(index);
        ++size_;
    }

    /// `insert` for a set that has never held an index past its first group.
    void insert_in_only_group(std::uint32_t index) noexcept {
        middle_[0] |= bit_of(index / 64);
        words_[index / 64] |= bit_of(index);
        ++size_;
    }

    void erase(std::uint32_t index) noexcept {
        const std::uint32_t word = index / 64;
        words_[word] &= ~bit_of(index);
        if (words_[word] == 0) middle_[word / 64] &= ~bit_of(word);
        --size_;
    }

    /// The set must not be empty.
    std::uint32_t lowest() noexcept {
        const std::uint32_t group = lowest_group();
        const std::uint32_t word = group * 64 + lowest_bit(middle_[group]);
        return word * 64 + lowest_bit(words_[word]);
    }

    /// `erase(lowest())`, with each word read once.
    std::uint32_t take_lowest() noexcept { return take_lowest_of(lowest_group()); }

    /// Erases and returns the lowest index of a group that is not empty.
    std::uint32_t take_lowest_of(std::uint32_t group) noexcept {
        const std::uint64_t middle = middle_[group];
        const std::uint32_t word = group * 64 + lowest_bit(middle);
        const std::uint64_t bits = words_[word];
        const std::uint64_t other_bits = bits & (bits - 1);
        // No branch: whether the word empties is as good as random.
        middle_[group] = middle & (middle - std::uint64_t{other_bits == 0});
        words_[word] = other_bits;
        --size_;
        return word * 64 | lowest_bit(bits);
    }

    /// Calls `visit(index)` for the lowest indices of a group, up to `most` of them.
    template <class Visit>
    void visit_lowest_of(std::uint32_t group, std::size_t most, Visit visit) const {
        for (std::uint64_t words = middle_[group]; words != 0 && most != 0; words &= words - 1) {
            const std::uint32_t word = group * 64 + lowest_bit(words);
            for (std::uint64_t bits = words_[word]; bits != 0 && most != 0; bits &= bits - 1, --most) {
                visit(word * 64 + lowest_bit(bits));
            }
        }
    }

    /// The set must not be empty.
    std::uint32_t highest() noexcept {
        for (auto top = static_cast<std::uint32_t>(top_.size() - 1);;) {
            while (top_[top] == 0) --top;
            const std::uint32_t group = top * 64 + highest_bit(top_[top]);
            if (middle_[group] != 0) {
                const std::uint32_t word = group * 64 + highest_bit(middle_[group]);
                return word * 64 + highest_bit(words_[word]);
            }
            top_[top] &= ~bit_of(group);
        }
    }

private:
    std::uint32_t lowest_group() noexcept {
        while (middle_[first_group_] == 0) [[unlikely]] {
            std::uint32_t top = first_group_ / 64;
            top_[top] &= ~bit_of(first_group_);
            while (top_[top] == 0) ++top;
            first_group_ = top * 64 + lowest_bit(top_[top]);
        }
        return first_group_;
    }

    Table<std::uint64_t> words_;
    Table<std::uint64_t> middle_;
    Table<std::uint64_t> top_;
    std::uint32_t first_group_ = 0;  // Every group before this one is empty.
    std::size_t size_ = 0;
};

}  // namespace larder::detail
