#include "core/workers.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace larder::internal {

/// An executor's tasks keep this alive, since they may run after the `Workers` is gone.
class Workers::Shared : public std::enable_shared_from_this<Shared> {
public:
    Shared(unsigned count, Executor executor, Step step)
        : count_(count), executor_(std::move(executor)), step_(std::move(step)) {
        if (!executor_) return;
        for (unsigned worker = count; worker > 0; --worker) without_task_.push_back(worker - 1);
    }

    void wake(std::size_t count) {
        Lock lock{mutex_};
        if (stopped_) return;
        const std::size_t added = std::min(count, count_ - wakes_);
        wakes_ += added;
        if (executor_) return give_tasks(lock);
        const std::size_t to_rouse = std::min(added, asleep_);
        lock.unlock();
        for (std::size_t roused = 0; roused < to_rouse; ++roused) woken_.notify_one();
    }

    void stop() {
        Lock lock{mutex_};
        stopped_ = true;
        woken_.notify_all();
        while (stepping_ > 0 || giving_tasks_) quiet_.wait(lock);
        // What these hold is freed here, outside the lock, and not by whichever task comes last.
        const Executor executor = std::exchange(executor_, nullptr);
        const Step step = std::exchange(step_, nullptr);
        lock.unlock();
    }

    void work_until_stopped(unsigned worker) {
        Lock lock{mutex_};
        while (!stopped_) {
            if (wakes_ == 0) {
                ++asleep_;
                woken_.wait(lock);
                --asleep_;
                continue;
            }
            --wakes_;
            ++stepping_;
            lock.unlock();
            while (!stopped_ && step_(worker)) {
            }
            lock.lock();
            --stepping_;
        }
        quiet_.notify_all();
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    // One thread at a time gives tasks, so an executor that runs them at once loops here and does not recurse.
    void give_tasks(Lock& lock) {
        if (giving_tasks_) return;
        const std::shared_ptr<Shared> self = shared_from_this();
        giving_tasks_ = true;
        while (!stopped_ && wakes_ > 0 && !without_task_.empty()) {
            --wakes_;
            const unsigned worker = without_task_.back();
            without_task_.pop_back();
            lock.unlock();
            executor_([self, worker] { self->run_task(worker); });
            lock.lock();
        }
        giving_tasks_ = false;
        if (stopped_) quiet_.notify_all();
    }

    void run_task(unsigned worker) {
        Lock lock{mutex_};
        if (stopped_) return;
        ++stepping_;
        lock.unlock();
        const bool more = step_(worker);
        lock.lock();
        --stepping_;
        if (stopped_) return quiet_.notify_all();
        without_task_.push_back(worker);
        if (more && wakes_ < count_) ++wakes_;
        give_tasks(lock);
    }

    const std::size_t count_;
    Executor executor_;
    Step step_;

    std::mutex mutex_;
    std::condition_variable woken_;
    std::condition_variable quiet_;
    std::atomic<bool> stopped_{false};
    std::size_t wakes_ = 0;  ///< Asked for, and not yet taken up by a thread or given to the executor.
    std::size_t asleep_ = 0;
    std::size_t stepping_ = 0;
    std::vector<unsigned> without_task_;
    bool giving_tasks_ = false;
};

Workers::Workers(const char* name, unsigned count, Executor executor, Step step) : size_(executor ? count : 0) {
    shared_ = std::make_shared<Shared>(count, std::move(executor), std::move(step));
    // If this constructor throws, only the threads are destroyed, and they must have been told to end by then.
    const auto end = [](Shared* shared) { shared->stop(); };
    std::unique_ptr<Shared, decltype(end)> end_on_throw{shared_.get(), end};
    while (size_ < count) {
        Thread& slot = threads_.emplace_back();
        Result<Thread> thread = Thread::start(
            name, [shared = shared_.get(), worker = size_](const StopToken&) { shared->work_until_stopped(worker); });
        if (!thread) break;
        slot = *std::move(thread);
        ++size_;
    }
    [[maybe_unused]] const Shared* const still_owned = end_on_throw.release();
}

void Workers::wake(std::size_t count) {
    if (size_ > 0) shared_->wake(count);
}

void Workers::stop() {
    shared_->stop();
    threads_.clear();
}

}  // namespace larder::internal
