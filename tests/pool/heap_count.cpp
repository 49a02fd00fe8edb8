#include "heap_count.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t calls_of_new = 0;
}

std::size_t larder::test::heap_allocations() noexcept {
    return calls_of_new;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++calls_of_new;
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    if (void* block = operator new(size, std::nothrow)) return block;
    throw std::bad_alloc{};
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
