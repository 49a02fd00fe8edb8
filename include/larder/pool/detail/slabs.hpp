#pragma once

#include <larder/pool/detail/table.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace larder::detail {

struct SlabShape {
    std::size_t slots;  ///< A power of two.
    std::size_t slot_bytes;
    std::size_t alignment;
};

/// Up to 16 KiB, or one object if that is larger, starting on a cache line.
template <class T>
inline constexpr SlabShape slab_shape = [] {
    const std::size_t slots = std::bit_floor(std::clamp<std::size_t>(16384 / sizeof(T), 1, 1024));
    return SlabShape{slots, sizeof(T), std::max<std::size_t>(alignof(T), 64)};
}();

/// The objects' memory. A slab exists while any of its slots is occupied, and never moves.
class Slabs {
public:
    Slabs(SlabShape shape, std::pmr::memory_resource* memory)
        : shape_(shape), slot_bits_(std::countr_zero(shape.slots)), blocks_(memory), occupied_(memory) {}

    void grow(Extent slots) {
        extend(blocks_, groups_of(shape_.slots, slots));
        extend(occupied_, groups_of(shape_.slots, slots));
    }

    void occupy(std::uint32_t index) {
        const std::size_t slab = slab_of(index);
        if (occupied_[slab] == 0) blocks_[slab] = memory().allocate(slab_bytes(), shape_.alignment);
        ++occupied_[slab];
    }

    void vacate(std::uint32_t index) noexcept {
        const std::size_t slab = slab_of(index);
        if (--occupied_[slab] == 0) memory().deallocate(blocks_[slab], slab_bytes(), shape_.alignment);
    }

    /// The slot must be occupied.
    template <class T>
    T* at(std::uint32_t index) const noexcept {
        return static_cast<T*>(blocks_[index / slab_shape<T>.slots]) + index % slab_shape<T>.slots;
    }

    /// `at(64 * word)`, for slabs of at least 64 slots. Any of those 64 slots must be occupied.
    template <class T>
    T* sixty_four_at(std::uint32_t word) const noexcept {
        constexpr std::size_t words = slab_shape<T>.slots / 64;
        return static_cast<T*>(blocks_[word / words]) + word % words * 64;
    }

    const void* address(std::uint32_t index) const noexcept {
        return static_cast<const std::byte*>(blocks_[slab_of(index)]) +
               (index & (shape_.slots - 1)) * shape_.slot_bytes;
    }

private:
    std::size_t slab_bytes() const noexcept { return shape_.slots * shape_.slot_bytes; }
    std::size_t slab_of(std::uint32_t index) const noexcept { return index >> slot_bits_; }
    std::pmr::memory_resource& memory() const noexcept { return *blocks_.get_allocator().resource(); }

    SlabShape shape_;
    int slot_bits_;
    Table<void*> blocks_;
    Table<std::uint16_t> occupied_;
};

}  // namespace larder::detail
