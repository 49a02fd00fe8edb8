#pragma once

#include <larder/pool/detail/index_set.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace larder::detail {

/// An exact deadline for each slot, under a tree in which each entry is no later than the eight below it. A sweep
/// enters only the branches that are due, in slot order. Cancelling leaves the entries above too early, and the sweep
/// that reaches them corrects them.
class Deadlines {
public:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    explicit Deadlines(std::pmr::memory_resource* memory) : nodes_(memory) {}

    /// False until the first `grow`.
    bool in_use() const noexcept { return !nodes_.empty(); }

    void grow(std::size_t slots) {
        std::array<std::uint32_t, levels + 1> starts{};
        for (std::size_t level = 0, count = std::max<std::size_t>(slots, 1); level < levels; ++level) {
            count = groups_of(fan, count);
            starts[level + 1] = starts[level] + static_cast<std::uint32_t>(count);
        }
        if (starts[1] <= starts_[1]) return;
        Table<Node> nodes(starts[levels], nodes_.get_allocator());
        for (std::size_t level = 0; level < levels; ++level) {
            std::copy(nodes_.begin() + starts_[level], nodes_.begin() + starts_[level + 1],
                      nodes.begin() + starts[level]);
        }
        nodes_.swap(nodes);
        starts_ = starts;
    }

    std::int64_t of(std::uint32_t index) const noexcept { return nodes_[index / fan].times[index % fan]; }

    void cancel(std::uint32_t index) noexcept { nodes_[index / fan].times[index % fan] = never; }

    void set(std::uint32_t index, std::int64_t deadline) noexcept {
        nodes_[index / fan].times[index % fan] = deadline;
        for (std::size_t level = 1; level < levels; ++level) {
            index /= fan;
            std::int64_t& bound = node(level, index / fan).times[index % fan];
            // Two levels are written blindly, because a branch on them would often be mispredicted.
            if (level > 2 && bound <= deadline) return;
            bound = std::min(bound, deadline);
        }
        earliest_ = std::min(earliest_, deadline);
    }

    /// Calls `expire(index)` for each slot that is due. It must cancel that slot, and may set, cancel and grow.
    template <class Expire>
    void sweep(std::int64_t now, Expire&& expire) {
        if (earliest_ <= now) earliest_ = sweep_node<levels - 1>(0, now, expire);
    }

    /// Moves the clock's zero forward by `shift`.
    void rebase(std::int64_t shift) noexcept {
        const auto move = [shift](std::int64_t& time) { time = time == never ? never : std::max(time, shift) - shift; };
        for (Node& each : nodes_) std::for_each(each.times.begin(), each.times.end(), move);
        move(earliest_);
    }

private:
    static constexpr std::uint32_t fan = 8;
    static constexpr std::size_t levels = 8;  // Enough for the 2^24 slots that an id can name.

    struct alignas(64) Node {
        Node() noexcept { times.fill(never); }
        std::array<std::int64_t, fan> times;
    };

    Node& node(std::size_t level, std::uint32_t at) noexcept { return nodes_[starts_[level] + at]; }

    /// Returns the earliest time left in the node. `expire` may move the nodes, so no reference is kept across it.
    template <std::size_t Level, class Expire>
    std::int64_t sweep_node(std::uint32_t at, std::int64_t now, Expire& expire) {
        const auto& before = node(Level, at).times;
        std::uint32_t due = 0;
        for (std::uint32_t child = 0; child < fan; ++child) due |= std::uint32_t{before[child] <= now} << child;
        for (; due != 0; due &= due - 1) {
            const std::uint32_t child = lowest_bit(due);
            if constexpr (Level == 0) {
                if (node(0, at).times[child] <= now) expire(at * fan + child);
            } else {
                const std::int64_t earliest = sweep_node<Level - 1>(at * fan + child, now, expire);
                node(Level, at).times[child] = earliest;
            }
        }
        std::int64_t earliest = never;
        for (const std::int64_t time : node(Level, at).times) earliest = std::min(earliest, time);
        return earliest;
    }

    Table<Node> nodes_;  // Level by level, the slots' own deadlines first.
    std::array<std::uint32_t, levels + 1> starts_{};
    std::int64_t earliest_ = never;
};

}  // namespace larder::detail
