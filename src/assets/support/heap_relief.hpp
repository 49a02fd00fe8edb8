#pragma once

#include <cstddef>
#include <memory>
#include <new>

// glibc's allocator puts off merging small freed blocks until a large one comes or goes, and then merges them all at
// once while it holds its lock. After a level's worth of them that takes several milliseconds, so whatever frees many
// gives it the occasion often. Other allocators lose next to nothing by this.
namespace larder::internal {

/// Has the calling thread's heap merge what was freed lately.
inline void relieve_heap() {
    constexpr std::size_t large_request = 4096;
    void* volatile block = ::operator new(large_request);
    ::operator delete(block);
}

/// Never written to. Freeing it has the heap that it came from do the same, whichever thread frees it.
struct HeapRelief {
    // NOLINTNEXTLINE(modernize-make-unique): that would fill it with zeros
    std::unique_ptr<std::byte[]> block{new std::byte[std::size_t{64} << 10U]};
};

}  // namespace larder::internal
