#include "content/poll_timer.hpp"

#include <algorithm>

namespace larder::internal {

void PollTimer::start(std::chrono::milliseconds settle_time, std::function<Next()> poll) {
    poll_ = std::move(poll);
    shortest_pause_ =
        std::clamp<std::chrono::milliseconds>(settle_time, std::chrono::milliseconds{1}, std::chrono::hours{24});
    Result<Thread> started = Thread::start("larder-watch", [this](const StopToken& stop) {
        for (Clock::duration pause = shortest_pause_; sleep_unless_stopped(stop, pause);) pause = poll_now();
    });
    lacks_thread_ = !started;
    if (started) thread_ = *std::move(started);
}

void PollTimer::poll_if_due() {
    if (!lacks_thread_) return;
    const std::unique_lock lock{due_mutex_, std::try_to_lock};
    if (!lock || Clock::now() < due_) return;
    const Clock::duration pause = poll_now();
    due_ = Clock::now() + pause;
}

PollTimer::Clock::duration PollTimer::poll_now() const {
    const Clock::time_point began = Clock::now();
    const Next next = poll_();
    // Asking for notifications costs next to nothing, so only a change that is settling waits the whole time.
    if (next == Next::ask_for_notifications) return shortest_pause_ / 4;
    if (next == Next::see_changes_settle) return shortest_pause_;
    // A large folder is listed less often, so that watching takes at most a fifth of one core.
    return std::max(shortest_pause_, (Clock::now() - began) * 4);
}

}  // namespace larder::internal
