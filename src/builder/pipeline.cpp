#include "builder/pipeline.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>
#include <vector>

namespace larder::internal::builder {
namespace {

class PipelineRun {
public:
    explicit PipelineRun(const Pipeline& pipeline)
        : pipeline_(pipeline),
          slots_(pipeline.window),
          helpers_("larder-build", pipeline.threads.helpers_for(pipeline.jobs), pipeline.threads.executor,
                   [this](unsigned helper) { return help(helper + 1); }) {}

    Result<void> lead() {
        helpers_.wake(helpers_.size());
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
        if (can_start()) {
            lock.unlock();
            helpers_.wake();
            lock.lock();
        }
        while (!slot_of(job).ready) {
            if (can_start()) {
                produce_next(lock, 0);
            } else {
                oldest_ready_.wait(lock);
            }
        }
        return std::exchange(slot_of(job), {});
    }

    bool help(unsigned thread) {
        std::unique_lock lock{mutex_};
        if (!can_start()) return false;
        produce_next(lock, thread);
        return true;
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
    std::condition_variable oldest_ready_;
    std::vector<Slot> slots_;
    std::size_t next_job_ = 0;
    std::size_t oldest_job_ = 0;
    Workers helpers_;  // Last, so that it stops first.
};

}  // namespace

Result<void> Pipeline::run() const {
    return PipelineRun{*this}.lead();
}

Result<void> check_stop(const StopToken& stop) {
    if (stop.stop_requested()) return Error{ErrorCode::cancelled, "the build was cancelled"};
    return {};
}

}  // namespace larder::internal::builder
