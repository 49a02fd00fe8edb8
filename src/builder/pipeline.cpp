#include "builder/pipeline.hpp"

#include "core/platform/process.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace larder::internal::builder {
namespace {

class PipelineRun {
public:
    explicit PipelineRun(const Pipeline& pipeline) : pipeline_(pipeline), slots_(pipeline.window) {}
    PipelineRun(const PipelineRun&) = delete;
    PipelineRun& operator=(const PipelineRun&) = delete;

    ~PipelineRun() {
        {
            const std::lock_guard lock{mutex_};
            next_job_ = pipeline_.jobs;
        }
        window_moved_.notify_all();
    }

    Result<void> lead() {
        for (unsigned thread = 1; thread < std::min<std::size_t>(pipeline_.threads, pipeline_.jobs); ++thread) {
            helpers_.emplace_back([this, thread] { help(thread); });
        }
        for (std::size_t job = 0; job < pipeline_.jobs; ++job) {
            const Slot slot = await(job);
            if (slot.thrown) std::rethrow_exception(slot.thrown);
            Result<void> outcome = slot.outcome ? check_stop(pipeline_.stop) : slot.outcome;
            if (outcome && pipeline_.consume) outcome = pipeline_.consume(job);
            if (!outcome) return outcome;
        }
        return {};
    }

private:
    struct Slot {
        bool ready = false;
        Result<void> outcome;
        std::exception_ptr thrown;
    };

    Slot& slot_of(std::size_t job) { return slots_[job % slots_.size()]; }
    bool can_start() const { return next_job_ < std::min(pipeline_.jobs, oldest_job_ + slots_.size()); }

    /// Does other jobs while `job` is not ready.
    Slot await(std::size_t job) {
        std::unique_lock lock{mutex_};
        oldest_job_ = job;
        window_moved_.notify_one();
        while (!slot_of(job).ready) {
            if (can_start()) {
                produce_next(lock, 0);
            } else {
                oldest_ready_.wait(lock);
            }
        }
        return std::exchange(slot_of(job), {});
    }

    void help(unsigned thread) {
        name_this_thread("larder-build");
        std::unique_lock lock{mutex_};
        while (next_job_ < pipeline_.jobs) {
            if (can_start()) {
                produce_next(lock, thread);
            } else {
                window_moved_.wait(lock);
            }
        }
    }

    void produce_next(std::unique_lock<std::mutex>& lock, unsigned thread) {
        const std::size_t job = next_job_++;
        lock.unlock();
        Slot slot;
        try {
            slot.outcome = pipeline_.produce(job, thread);
        } catch (...) {
            slot.thrown = std::current_exception();
        }
        slot.ready = true;
        lock.lock();
        slot_of(job) = std::move(slot);
        if (job == oldest_job_) oldest_ready_.notify_one();
    }

    const Pipeline& pipeline_;
    std::mutex mutex_;
    std::condition_variable window_moved_;
    std::condition_variable oldest_ready_;
    std::vector<Slot> slots_;
    std::size_t next_job_ = 0;
    std::size_t oldest_job_ = 0;
    std::vector<std::jthread> helpers_;  // Last, so that they are joined first.
};

}  // namespace

Result<void> Pipeline::run() const {
    return PipelineRun{*this}.lead();
}

Result<void> check_stop(const std::stop_token& stop) {
    if (stop.stop_requested()) return Error{ErrorCode::cancelled, "the build was cancelled"};
    return {};
}

}  // namespace larder::internal::builder
