#include "live/pump.hpp"

namespace larder::internal::live {
namespace {

Time steady_time() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

constexpr Time longest_sleep = std::chrono::hours{1};

}  // namespace

Pump::Pump(bool background, Executor executor, Clock clock, Step step)
    : clock_(clock ? std::move(clock) : steady_time),
      step_(std::move(step)),
      workers_("larder live", background ? 1 : 0, std::move(executor), [this](unsigned) { return take_step(); }) {}

void Pump::wake() {
    {
        const Lock lock{mutex_};
        has_work_ = true;
        ++changes_;
    }
    changed_.notify_all();
    workers_.wake();
}

bool Pump::step() {
    const bool more = take_step();
    if (more) workers_.wake();  // The worker may have found this thread stepping, and gone to sleep.
    return more;
}

bool Pump::take_step() {
    const Time time = now();
    Lock lock{mutex_};
    if (stopped_ || stepping_ || (!has_work_ && time < due_)) return false;
    has_work_ = false;
    stepping_ = true;
    ++callers_;
    lock.unlock();

    StepReport report;
    step_(report);

    lock.lock();
    stepping_ = false;
    has_work_ = has_work_ || report.worked;
    set_alarm(report.wake_at);
    if (!report.calls.empty()) {
        changed_.notify_all();
        lock.unlock();
        for (const auto& call : report.calls) call();
        report.calls.clear();
        lock.lock();
    }
    --callers_;
    ++changes_;
    changed_.notify_all();
    return has_work_ && !stopped_;
}

void Pump::set_alarm(Time time) {
    const bool sooner = time < std::exchange(due_, time);
    if (!sooner || !has_worker() || stopped_) return;
    alarm_changed_.notify_one();
    if (alarm_ || !can_have_threads()) return;
    // Without it, a delay ends at the next wake.
    Result<Thread> started = Thread::start("larder alarm", [this](const StopToken& stop) { ring_alarms(stop); });
    if (started) alarm_ = *std::move(started);
}

void Pump::ring_alarms(const StopToken& stop) {
    Lock lock{mutex_};
    while (!stopped_ && !stop.stop_requested()) {
        const Time time = now();
        if (time < due_) {
            alarm_changed_.wait_for(lock, due_ == never ? longest_sleep : std::min(due_ - time, longest_sleep));
            continue;
        }
        due_ = never;
        lock.unlock();
        wake();
        lock.lock();
    }
}

Result<void> Pump::wait_until(const std::function<bool()>& reached, Duration timeout) {
    const Time deadline = steady_time() + std::max(timeout.nanoseconds(), Time{0});
    while (true) {
        Lock lock{mutex_};
        const std::uint64_t seen = changes_;
        const bool stopped = stopped_;
        lock.unlock();
        if (reached() || stopped) return {};
        if (steady_time() >= deadline) return Error{ErrorCode::timed_out, "the wait is over, and the download goes on"};
        if (step()) continue;

        const Time time = now();
        lock.lock();
        if (changes_ != seen) continue;
        if (is_page_thread()) return Error{ErrorCode::would_block, "only the main loop can bring the reply"};
        Time sleep = std::min(deadline - steady_time(), longest_sleep);
        if (due_ != never && !stepping_) sleep = std::min(sleep, due_ - time);
        changed_.wait_for(lock, sleep);
    }
}

void Pump::help_while(const std::function<bool()>& behind) {
    while (behind()) {
        Lock lock{mutex_};
        if (stopped_ || (!stepping_ && !has_work_)) return;
        if (stepping_) {
            changed_.wait(lock);
        } else {
            lock.unlock();
            step();
        }
    }
}

void Pump::stop() {
    Lock lock{mutex_};
    stopped_ = true;
    ++changes_;
    changed_.notify_all();
    alarm_changed_.notify_one();
    while (callers_ > 0) changed_.wait(lock);
    lock.unlock();
    alarm_ = {};
    workers_.stop();
}

}  // namespace larder::internal::live
