#include "heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#if __has_include(<sanitizer/allocator_interface.h>)
#define LARDER_SANITIZER_OWNS_HEAP
#endif
#endif
#endif

namespace {
thread_local std::size_t allocation_count = 0;
}

std::size_t larder::test::allocations_here() noexcept {
    return allocation_count;
}

#ifdef LARDER_SANITIZER_OWNS_HEAP

#include <sanitizer/allocator_interface.h>

[[maybe_unused]] static const int hooks_installed = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t) { ++allocation_count; }, [](const volatile void*) {});

std::size_t larder::test::live_heap_bytes() noexcept {
    return __sanitizer_get_current_allocated_bytes();
}

#else

namespace {

std::atomic<std::size_t> bytes_in_use{0};

/// Stands just before each block.
struct BlockHeader {
    void* start;
    std::size_t size;
};

void* take_block(std::size_t size, std::size_t alignment) noexcept {
    alignment = std::max(alignment, alignof(std::max_align_t));
    auto* start = static_cast<std::byte*>(std::malloc(size + sizeof(BlockHeader) + alignment));
    if (start == nullptr) std::abort();
    std::byte* block = start + sizeof(BlockHeader);
    block += -reinterpret_cast<std::uintptr_t>(block) % alignment;
    ::new (block - sizeof(BlockHeader)) BlockHeader{start, size};
    ++allocation_count;
    bytes_in_use += size;
    return block;
}

void give_block(void* block) noexcept {
    if (block == nullptr) return;
    const BlockHeader header = *(static_cast<BlockHeader*>(block) - 1);
    bytes_in_use -= header.size;
    std::free(header.start);
}

}  // namespace

std::size_t larder::test::live_heap_bytes() noexcept {
    return bytes_in_use;
}

void* operator new(std::size_t size) {
    return take_block(size, 1);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return take_block(size, 1);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return take_block(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept {
    give_block(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    give_block(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    give_block(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    give_block(block);
}

#endif
