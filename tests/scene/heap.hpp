#pragma once

#include <cstddef>

// For a program that links heap.cpp.
namespace larder::test {

/// How often this thread has allocated.
std::size_t allocations_here() noexcept;

/// What all threads have allocated and not freed.
std::size_t live_heap_bytes() noexcept;

}  // namespace larder::test
