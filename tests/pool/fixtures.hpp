#pragma once

#include "support/results.hpp"

#include <larder/pool.hpp>

#include <chrono>
#include <cstddef>
#include <limits>
#include <memory_resource>
#include <new>
#include <string>
#include <vector>

namespace larder::test {

using namespace std::chrono_literals;

struct Bullet {
    std::string sprite{};
    int damage = 0;

    friend bool operator==(const Bullet&, const Bullet&) = default;
};

/// Counts what is asked of it, and fails after `allowed` allocations.
struct WatchedMemory final : std::pmr::memory_resource {
    std::size_t bytes = 0;
    std::size_t allocations = 0;
    std::size_t allowed = std::numeric_limits<std::size_t>::max();

    void* do_allocate(std::size_t size, std::size_t alignment) override {
        if (allocations >= allowed) throw std::bad_alloc{};
        ++allocations;
        bytes += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

template <class T>
std::vector<PoolId> acquire_many(Pool<T>& pool, std::size_t count) {
    std::vector<PoolId> ids(count);
    for (PoolId& id : ids) id = pool.acquire();
    return ids;
}

}  // namespace larder::test
