#pragma once

#include <array>
#include <cstddef>
#include <functional>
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

/// Relieves the heap as `relieve_heap` does, and keeps the highest block that this has given it. glibc returns memory
/// to the system inside the `free` that uncovers the top of its heap, which for a level's worth takes milliseconds.
class HeapLid {
public:
    void relieve() {
        auto block = std::make_unique<Block>();
        if (std::less<>{}(highest_.get(), block.get())) highest_.swap(block);
    }

    /// For when a stall does not matter.
    void lift() noexcept { highest_.reset(); }

private:
    using Block = std::array<std::byte, 4096>;

    std::unique_ptr<Block> highest_;
};

/// Never written to. Freeing it has the heap that it came from do the same, whichever thread frees it.
struct HeapRelief {
    // NOLINTNEXTLINE(modernize-make-unique): that would fill it with zeros
    std::unique_ptr<std::byte[]> block{new std::byte[std::size_t{64} << 10U]};
};

}  // namespace larder::internal
