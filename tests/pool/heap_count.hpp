#pragma once

#include <cstddef>

namespace larder::test {

/// How often this thread has called the global `operator new`, in a program that links heap_count.cpp.
std::size_t heap_allocations() noexcept;

}  // namespace larder::test
