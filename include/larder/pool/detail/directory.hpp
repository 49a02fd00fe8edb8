#pragma once

#include <larder/pool/any_pool.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <memory_resource>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace larder::detail {

/// A registry's pools in the order of their making, with an index for each way to find one.
class PoolDirectory {
public:
    /// An address and a type's hash; zeros for a pool that has a name instead.
    using PrototypeKey = std::pair<std::uintptr_t, std::uint64_t>;

    /// Well below the number of tags, so that a free one is soon found.
    static constexpr std::size_t most_pools = 65536;

    explicit PoolDirectory(std::pmr::memory_resource* memory)
        : entries_(memory), by_tag_(memory), by_name_(memory), by_prototype_(memory) {}

    std::pmr::memory_resource* memory() const noexcept { return entries_.get_allocator().resource(); }
    std::size_t size() const noexcept { return entries_.size(); }

    AnyPool* newest() const noexcept { return entries_.empty() ? nullptr : entries_.rbegin()->second.pool.get(); }
    AnyPool* find(std::string_view name) const noexcept { return look_up(by_name_, name); }
    AnyPool* find(const PrototypeKey& prototype) const noexcept { return look_up(by_prototype_, prototype); }
    AnyPool* find(PoolId id) const noexcept { return find_tag(IdParts::tag(id)); }
    AnyPool* find_tag(std::uint32_t tag) const noexcept { return look_up(by_tag_, tag); }

    void insert(std::shared_ptr<AnyPool> pool, std::uint32_t tag, std::string_view name, PrototypeKey prototype) {
        Entry entry{std::move(pool), std::pmr::string{name, memory()}, prototype};
        const auto at = entries_.emplace(++newest_serial_, std::move(entry)).first;
        AtExit undo{[&] {
            by_tag_.erase(tag);
            entries_.erase(at);
        }};
        by_tag_.emplace(tag, at);
        if (name.empty()) {
            by_prototype_.emplace(prototype, at);
        } else {
            by_name_.emplace(at->second.name, at);
        }
        undo.dismiss();
    }

    void erase(std::uint32_t tag) noexcept {
        const auto at = by_tag_.extract(tag).mapped();
        by_name_.erase(at->second.name);
        by_prototype_.erase(at->second.prototype);
        // Kept until the tables agree again: a prototype's destructor may call the registry.
        const std::shared_ptr<AnyPool> pool = std::move(at->second.pool);
        entries_.erase(at);
        ++erasures_;
    }

    /// Calls `visit(pool, name)` on the pools that there are now. It may insert and erase.
    template <class Visit>
    void each(Visit&& visit) const {
        const std::uint64_t last = newest_serial_;
        for (auto at = entries_.begin(); at != entries_.end() && at->first <= last;) {
            const std::uint64_t serial = at->first;
            const std::uint64_t erasures = erasures_;
            visit(*at->second.pool, at->second.name);
            at = erasures == erasures_ ? std::next(at) : entries_.upper_bound(serial);
        }
    }

private:
    struct Entry {
        std::shared_ptr<AnyPool> pool;  // The only owner; it remembers the pool's type and memory.
        std::pmr::string name;
        PrototypeKey prototype;
    };
    using Entries = std::pmr::map<std::uint64_t, Entry>;

    template <class Index, class Key>
    static AnyPool* look_up(const Index& index, const Key& key) noexcept {
        const auto found = index.find(key);
        return found == index.end() ? nullptr : found->second->second.pool.get();
    }

    Entries entries_;
    std::pmr::unordered_map<std::uint32_t, Entries::iterator> by_tag_;
    std::pmr::unordered_map<std::string_view, Entries::iterator> by_name_;
    std::pmr::map<PrototypeKey, Entries::iterator> by_prototype_;
    std::uint64_t newest_serial_ = 0;
    std::uint64_t erasures_ = 0;
};

}  // namespace larder::detail
