#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

namespace larder::internal::assets {

/// Answers "has all the work that was under way at that moment ended?" without a list of it. Each such moment ends
/// an epoch, and work is counted under the epoch in which it began.
class Epochs {
public:
    using Epoch = std::uint64_t;

    Epoch current() const noexcept { return current_; }
    bool idle() const noexcept { return under_way_.empty(); }

    /// Work that other work gives rise to takes its epoch.
    void begin_work(Epoch epoch) { ++under_way_[epoch]; }

    void end_work(Epoch epoch) noexcept {
        const auto count = under_way_.find(epoch);
        if (--count->second == 0) under_way_.erase(count);
    }

    /// Gives a short name for this moment.
    std::uint32_t mark() noexcept { return static_cast<std::uint32_t>(current_++); }

    bool has_ended_since(std::uint32_t mark) const noexcept {
        // The difference is right even when the short name has wrapped round.
        return idle() || static_cast<std::int32_t>(static_cast<std::uint32_t>(under_way_.begin()->first) - mark) > 0;
    }

private:
    Epoch current_ = 0;
    std::map<Epoch, std::size_t> under_way_;
};

}  // namespace larder::internal::assets
