#pragma once

#include <larder/pool/detail/table.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace larder::detail {

/// How many idle objects have gone unneeded for a set time. Idle objects are interchangeable, so it follows only their
/// number, as a stack from which the youngest leave first. Those that came within a 64th of the time share a batch,
/// which bounds the memory and makes the answer late by at most that much.
class IdleAges {
public:
    explicit IdleAges(std::pmr::memory_resource* memory) : batches_(memory) {}

    void start(std::int64_t limit) {
        batches_.reserve(grains + 2);
        limit_ = limit;
    }

    /// Call whenever the number of idle objects has fallen.
    void fell_to(std::size_t idle) noexcept { fewest_ = (std::min)(fewest_, idle); }

    /// Lets `step` pass over the `idle` objects that there are now.
    void advance(std::size_t idle, std::int64_t step) noexcept {
        keep_oldest(fewest_);
        if (idle > fewest_) add(idle - fewest_);
        fewest_ = idle;

        auto waiting = batches_.begin();
        for (Batch& batch : batches_) {
            batch.age += step;
            if (batch.age < limit_) continue;
            overdue_ += batch.count;
            ++waiting;
        }
        batches_.erase(batches_.begin(), waiting);
    }

    std::size_t overdue() const noexcept { return (std::min)(overdue_, fewest_); }

    /// Call before destroying an overdue object.
    void forget_oldest() noexcept {
        --overdue_;
        --fewest_;
    }

private:
    static constexpr std::int64_t grains = 64;

    struct Batch {
        std::size_t count;
        std::int64_t age;     // Of its youngest member.
        std::int64_t spread;  // How much older its oldest member is.
    };

    void keep_oldest(std::size_t count) noexcept {
        overdue_ = (std::min)(overdue_, count);
        count -= overdue_;
        for (Batch& batch : batches_) {
            batch.count = (std::min)(batch.count, count);
            count -= batch.count;
        }
        while (!batches_.empty() && batches_.back().count == 0) batches_.pop_back();
    }

    void add(std::size_t count) noexcept {
        if (!batches_.empty() && batches_.back().age + batches_.back().spread <= limit_ / grains) {
            Batch& last = batches_.back();
            last = {last.count + count, 0, last.age + last.spread};
        } else {
            batches_.push_back({count, 0, 0});
        }
    }

    Table<Batch> batches_;  // Oldest first.
    std::int64_t limit_ = 0;
    std::size_t overdue_ = 0;
    std::size_t fewest_ = 0;  // The least number of idle objects since the last `advance`.
};

}  // namespace larder::detail
