#pragma once

#include <larder/publish.hpp>

#include "core/parallel.hpp"
#include "site/wire.hpp"

#include <mutex>
#include <optional>

namespace larder::internal::publishing {

using site::ByteSpan;

/// What the steps of one long call share: threads, cancellation and progress.
class Job {
public:
    Job(Parallelism parallelism, StopToken stop, StepProgress on_progress)
        : parallelism_(std::move(parallelism)), stop_(std::move(stop)), on_progress_(std::move(on_progress)) {}

    unsigned threads() const noexcept { return parallelism_.threads; }
    const StopToken& stop() const noexcept { return stop_; }

    Result<void> go_on() const {
        if (stop_.stop_requested()) return Error{ErrorCode::cancelled};
        return {};
    }

    void begin(std::string step, std::uint64_t total) {
        step_ = std::move(step);
        done_ = 0;
        total_ = total;
        advance(0);
    }

    /// Any thread.
    void advance(std::uint64_t bytes) {
        const std::lock_guard lock{mutex_};
        done_ += bytes;
        if (on_progress_) on_progress_(step_, std::min(done_, total_), total_);
    }

    /// Calls `work(index)` in parallel for each index below `count`, until one fails or the job is stopped.
    template <class Work>
    Result<void> for_each(std::size_t count, const Work& work) {
        std::atomic<bool> failed = false;
        std::optional<Error> failure;
        for_each_in_parallel(count, parallelism_, [&](std::size_t index) {
            if (failed) return;
            Result<void> outcome = go_on();
            if (outcome) outcome = work(index);
            if (!outcome && !failed.exchange(true)) failure = outcome.error();
        });
        if (failure) return *failure;
        return {};
    }

private:
    Parallelism parallelism_;
    StopToken stop_;
    StepProgress on_progress_;
    std::mutex mutex_;
    std::string step_;
    std::uint64_t done_ = 0;
    std::uint64_t total_ = 0;
};

}  // namespace larder::internal::publishing
