#pragma once

#include <larder/pool/detail/slots.hpp>
#include <larder/pool/hooks.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

namespace larder::detail {

/// The first of the 64 objects to prefetch while those of `word` are visited; its own, if there are none further on.
template <class T>
const T* objects_ahead(const Slots& slots, const LiveSet::Loop& loop, std::uint32_t word) noexcept {
    const std::uint32_t ahead = word + (sizeof(T) > 64 ? 3 : 16);
    return slots.slabs().sixty_four_at<T>(ahead < loop.words() && loop.bits(ahead) != 0 ? ahead : word);
}

/// Calls `visit` on each live object. `Object` is the pool's type, const or not.
template <class Object, class Visit>
void visit_live(Slots& slots, Visit& visit) {
    using T = std::remove_const_t<Object>;
    const auto call = [&](Object& object, [[maybe_unused]] std::uint32_t index) {
        if constexpr (std::invocable<Visit&, Object&>) {
            std::invoke(visit, object);
        } else {
            std::invoke(visit, object, slots.id_at(index));
        }
    };

    const LiveSet::Loop loop = slots.loop();
    if constexpr (slab_shape<T>.slots < 64) {
        loop.each([&](std::uint32_t index) { call(*slots.slabs().at<T>(index), index); });
    } else {
        // A word's slots are side by side. For a `visit` that releases nothing, the compiler drops the version checks.
        for (std::uint32_t word = 0; word < loop.words(); ++word) {
            for (std::uint64_t left = loop.bits(word); left != 0; left &= loop.bits(word)) {
                T* const objects = slots.slabs().sixty_four_at<T>(word);
                // The processor's own prefetching stops at each page. Where the 64 objects fit in one, touching it
                // early is enough, and asking for each object only slows the loop.
                const T* const ahead = objects_ahead<T>(slots, loop, word);
                if constexpr (sizeof(T) >= 32) prefetch(ahead);
                const auto call_at = [&](std::size_t offset) {
                    if constexpr (sizeof(T) > 64) prefetch(ahead + offset);
                    call(objects[offset], word * 64 + static_cast<std::uint32_t>(offset));
                };
                const std::size_t version = loop.version();
                if (left == ~std::uint64_t{0}) {
                    // A fixed count with no holes, which compilers can vectorise. g++ -O2 unrolls only if asked.
                    std::size_t next = 0;
#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC unroll 4
#endif
                    for (; next < 64; ++next) {
                        if (loop.version() != version) break;
                        call_at(next);
                    }
                    left = next == 64 ? 0 : left << next;
                } else {
                    for (; left != 0 && loop.version() == version; left &= left - 1) call_at(lowest_bit(left));
                }
            }
        }
    }
}

/// A forward iterator over live objects. It counts as a loop until it reaches the end or is destroyed.
template <class Object>
class PoolIterator {
public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = std::remove_const_t<Object>;
    using difference_type = std::ptrdiff_t;
    using pointer = Object*;
    using reference = Object&;

    PoolIterator() noexcept = default;
    explicit PoolIterator(Slots& slots) noexcept : slots_(&slots), loop_(slots.loop()) { seek(0); }

    Object& operator*() const noexcept { return *operator->(); }
    Object* operator->() const noexcept { return slots_->slabs().at<value_type>(index_); }

    /// The id of the current object, which must not have been released.
    PoolId id() const noexcept { return slots_->id_at(index_); }

    PoolIterator& operator++() noexcept {
        const std::uint32_t word = index_ / 64;
        left_ &= left_ - 1;
        if (loop_.version() != version_) {
            version_ = loop_.version();
            left_ &= loop_.bits(word);
        }
        if (left_ != 0) {
            index_ = word * 64 + lowest_bit(left_);
        } else {
            seek(word + 1);
        }
        return *this;
    }

    PoolIterator operator++(int) noexcept {
        PoolIterator before = *this;
        ++*this;
        return before;
    }

    friend bool operator==(const PoolIterator& left, const PoolIterator& right) noexcept {
        return left.index_ == right.index_;
    }

private:
    void seek(std::uint32_t word) noexcept {
        for (; word < loop_.words(); ++word) {
            left_ = loop_.bits(word);
            if (left_ == 0) continue;
            index_ = word * 64 + lowest_bit(left_);
            version_ = loop_.version();
            return;
        }
        index_ = Slots::none;
        loop_ = {};
    }

    const Slots* slots_ = nullptr;
    LiveSet::Loop loop_;
    std::uint64_t left_ = 0;  // The current slot, and those after it in its word.
    std::size_t version_ = 0;
    std::uint32_t index_ = Slots::none;
};

}  // namespace larder::detail
