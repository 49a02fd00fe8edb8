#pragma once

#include <larder/core/duration.hpp>
#include <larder/core/executor.hpp>

#include "core/platform/thread.hpp"
#include "core/workers.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

namespace larder::internal::live {

using Time = std::chrono::nanoseconds;
inline constexpr Time never = Time::max();

/// What one step of the client's work leaves behind.
struct StepReport {
    bool worked = false;
    Time wake_at = never;
    /// Calls into the game's code. They are made after the step, so that they may take steps themselves.
    std::vector<std::function<void()>> calls;

    void wake_by(Time time) { wake_at = std::min(wake_at, time); }
};

/// Takes the client's steps, one at a time: on a worker if there is one, and on any thread that polls or waits. So
/// whatever only steps touch needs no lock. Any thread; only `stop`, `wait_until` and `help_while` block.
class Pump {
public:
    using Step = std::function<void(StepReport&)>;
    using Clock = std::function<Time()>;

    Pump(bool background, Executor executor, Clock clock, Step step);

    Time now() const { return clock_(); }
    bool has_worker() const noexcept { return workers_.size() > 0; }

    /// Says that there may be something to do. Hold no lock that a step takes.
    void wake();

    /// Takes one step, if one is due and no other thread is taking one. True if there is more to do at once.
    bool step();

    /// Takes steps and sleeps until `reached`, which is asked after each step and wake. Fails with `timed_out` or
    /// `would_block`. Returns at once after `stop`.
    Result<void> wait_until(const std::function<bool()>& reached, Duration timeout);

    /// Takes steps, or waits for them, while `behind` and there are steps to take.
    void help_while(const std::function<bool()>& behind);

    /// Waits for the step that is running, and lets no other begin.
    void stop();

private:
    using Lock = std::unique_lock<std::mutex>;

    bool take_step();
    void set_alarm(Time time);
    void ring_alarms(const StopToken& stop);

    const Clock clock_;
    const Step step_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t changes_ = 0;
    bool has_work_ = false;
    bool stepping_ = false;
    bool stopped_ = false;
    unsigned callers_ = 0;  ///< Threads that are in a step, or in the calls after one.
    Time due_ = never;

    std::condition_variable alarm_changed_;
    Thread alarm_;  ///< Started by the first delay, since `Workers` knows no time.
    Workers workers_;
};

}  // namespace larder::internal::live
