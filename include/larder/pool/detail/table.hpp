#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace larder::detail {

template <class Entry>
using Table = std::pmr::vector<Entry>;

/// Makes `table` at least `size` long, with no spare capacity: the pool chooses one growth rate for all its tables.
template <class Entry>
void extend(Table<Entry>& table, std::size_t size) {
    if (size <= table.size()) return;
    table.reserve(size);
    table.resize(size);
}

constexpr std::size_t groups_of(std::size_t group, std::size_t count) noexcept {
    return (count + group - 1) / group;
}

/// Passes requests on, and counts the bytes that are out.
class MeteredMemory final : public std::pmr::memory_resource {
public:
    explicit MeteredMemory(std::pmr::memory_resource* upstream) noexcept : upstream_(upstream) {}

    std::pmr::memory_resource* upstream() const noexcept { return upstream_; }
    std::size_t bytes() const noexcept { return bytes_; }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        void* block = upstream_->allocate(size, alignment);
        bytes_ += size;
        return block;
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        upstream_->deallocate(block, size, alignment);
        bytes_ -= size;
    }
    bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override { return this == &other; }

    std::pmr::memory_resource* upstream_;
    std::size_t bytes_ = 0;
};

}  // namespace larder::detail
