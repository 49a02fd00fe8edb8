#pragma once

#include "core/workers.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <utility>

namespace larder::internal {

/// How many threads a job may use, counting its caller, and who runs the others.
struct Parallelism {
    /// Zero threads is one for each core.
    Parallelism(unsigned count = 0, Executor runner = {})
        : threads(count > 0 ? count : core_count()), executor(std::move(runner)) {}

    /// The workers worth having for `jobs` pieces of work.
    unsigned helpers_for(std::size_t jobs) const noexcept {
        return static_cast<unsigned>(std::clamp<std::size_t>(jobs, 1, threads)) - 1;
    }

    unsigned threads;
    Executor executor;
};

/// Calls `work(index)` for each index below `count`, and returns when all have. The calling thread takes part, and
/// gets the first exception, after which no more calls begin.
template <class Work>
void for_each_in_parallel(std::size_t count, const Parallelism& parallelism, const Work& work) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr thrown;
    const auto step = [&](unsigned /*worker*/) {
        const std::size_t index = next++;
        if (index >= count || failed) return false;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            work(index);
        } catch (...) {
            if (!failed.exchange(true)) thrown = std::current_exception();
        }
#else
        work(index);
#endif
        return true;
    };
    Workers helpers{"larder helper", parallelism.helpers_for(count), parallelism.executor, step};
    helpers.wake(helpers.size());
    while (step(0)) {
    }
    helpers.stop();
    if (thrown) std::rethrow_exception(thrown);
}

}  // namespace larder::internal
