#pragma once

#include <algorithm>
#include <memory_resource>
#include <mutex>

namespace larder::test::unity {

/// Read the counts while no other thread is allocating.
class CountingMemory : public std::pmr::memory_resource {
public:
    std::size_t total = 0;
    std::size_t live = 0;
    std::size_t peak = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        const std::lock_guard lock{mutex_};
        total += size;
        peak = std::max(peak, live += size);
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }

    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        const std::lock_guard lock{mutex_};
        live -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }

    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::mutex mutex_;
};

}  // namespace larder::test::unity
