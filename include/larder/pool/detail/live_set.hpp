#pragma once

#include <larder/pool/detail/index_set.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

namespace larder::detail {

/// Which slots are live, in a form that loops can walk while it changes.
class LiveSet {
public:
    class Loop;

    explicit LiveSet(std::pmr::memory_resource* memory) : words_(memory), late_(memory) {}

    void grow(Extent slots) {
        extend(late_, groups_of(64, slots));
        extend(words_, groups_of(64, slots));
    }

    std::size_t size() const noexcept { return inserted_ - erased_; }
    bool in_loop() const noexcept { return loops_ != 0; }

    void insert(std::uint32_t index) noexcept {
        const std::uint32_t word = index / 64;
        words_[word] |= bit_of(index);
        ++inserted_;
        if (loops_ != 0) [[unlikely]] {
            late_[word] |= bit_of(index);
            late_begin_ = (std::min)(late_begin_, word);
            late_end_ = (std::max)(late_end_, word + 1);
        }
    }

    /// The slot must be live.
    void erase(std::uint32_t index) noexcept {
        words_[index / 64] ^= bit_of(index);
        ++erased_;
    }

private:
    void leave_loop() noexcept {
        if (--loops_ != 0 || late_end_ == 0) return;
        std::fill(late_.begin() + late_begin_, late_.begin() + late_end_, 0);
        late_begin_ = (std::numeric_limits<std::uint32_t>::max)();
        late_end_ = 0;
    }

    Table<std::uint64_t> words_;
    Table<std::uint64_t> late_;  // Inserted since the outermost loop began.
    std::size_t inserted_ = 0;
    std::size_t erased_ = 0;
    std::uint32_t loops_ = 0;
    std::uint32_t late_begin_ = (std::numeric_limits<std::uint32_t>::max)();
    std::uint32_t late_end_ = 0;
};

/// One pass in slot order. The outermost pass skips whatever was inserted since it began. An inner pass must see what
/// the outer one inserted, so it skips nothing; it still ends, because it stops where the table ended when it began.
class LiveSet::Loop {
public:
    Loop() noexcept = default;
    explicit Loop(LiveSet& set) noexcept
        : set_(&set),
          skip_late_(set.loops_++ == 0 ? ~std::uint64_t{0} : 0),
          words_(set.size() == 0 ? 0 : static_cast<std::uint32_t>(set.words_.size())) {}
    Loop(const Loop& other) noexcept : set_(other.set_), skip_late_(other.skip_late_), words_(other.words_) {
        if (set_ != nullptr) ++set_->loops_;
    }
    Loop& operator=(Loop other) noexcept {
        std::swap(set_, other.set_);
        skip_late_ = other.skip_late_;
        words_ = other.words_;
        return *this;
    }
    ~Loop() {
        if (set_ != nullptr) set_->leave_loop();
    }

    std::uint32_t words() const noexcept { return words_; }

    /// The slots from `64 * word` on that the pass may visit now.
    std::uint64_t bits(std::uint32_t word) const noexcept {
        return set_->words_[word] & ~(set_->late_[word] & skip_late_);
    }

    /// While this stays the same, every slot in an earlier answer of `bits` is still live.
    std::size_t version() const noexcept { return set_->erased_; }

    /// Calls `visit(index)` for each slot.
    template <class Visit>
    void each(Visit&& visit) const {
        for (std::uint32_t word = 0; word < words_; ++word) {
            for (std::uint64_t left = bits(word); left != 0; left &= (left - 1) & bits(word)) {
                visit(word * 64 + lowest_bit(left));
            }
        }
    }

private:
    LiveSet* set_ = nullptr;
    std::uint64_t skip_late_ = 0;
    std::uint32_t words_ = 0;
};

}  // namespace larder::detail
