#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace larder::detail {

template <class Entry>
using Table = std::pmr::vector<Entry>;

/// How long a table is to be, and how long it can become without moving. Room costs no time until it is used.
struct Extent {
    std::size_t size = 0;
    std::size_t room = 0;  ///< At least `size`.
};

/// Makes `table` at least that long, with no more room than asked: the pool chooses one growth rate for all its tables.
template <class Entry>
void extend(Table<Entry>& table, Extent extent) {
    table.reserve(extent.room);
    if (extent.size > table.size()) table.resize(extent.size);
}

constexpr std::size_t groups_of(std::size_t group, std::size_t count) noexcept {
    return (count + group - 1) / group;
}

constexpr Extent groups_of(std::size_t group, Extent extent) noexcept {
    return {groups_of(group, extent.size), groups_of(group, extent.room)};
}

constexpr Extent at_least_one(Extent extent) noexcept {
    return {extent.size == 0 ? 1 : extent.size, extent.room == 0 ? 1 : extent.room};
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
