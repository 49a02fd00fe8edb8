#pragma once

#include "core/platform/thread.hpp"

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>

namespace larder::internal {

/// Decides when a watched folder is looked at: on a thread of its own, or if none can start, in `poll_if_due`.
class PollTimer {
public:
    /// What the next look will have to do.
    enum class Next : std::uint8_t { ask_for_notifications, see_changes_settle, list_files };

    /// Call it once, before the timer is shared. `poll` must not throw.
    void start(std::chrono::milliseconds settle_time, std::function<Next()> poll);

    /// Does nothing unless the timer has started with no thread. Any thread.
    void poll_if_due();

private:
    using Clock = std::chrono::steady_clock;

    /// Gives the time until the next is due.
    Clock::duration poll_now() const;

    std::function<Next()> poll_;
    Clock::duration shortest_pause_{};
    bool lacks_thread_ = false;
    std::mutex due_mutex_;
    Clock::time_point due_;
    Thread thread_;  ///< Last, so that it stops first.
};

}  // namespace larder::internal
