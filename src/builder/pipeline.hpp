#pragma once

#include <larder/core/result.hpp>
#include <larder/core/stop.hpp>

#include "core/parallel.hpp"

#include <cstddef>
#include <functional>

namespace larder::internal::builder {

/// Jobs that are done on several threads and then taken up in order, so that no result depends on the threads.
struct Pipeline {
    std::size_t jobs = 0;
    Parallelism threads{1};
    std::size_t window = 1;  ///< A job starts only once the one this far before it has been consumed.
    StopToken stop{};

    /// Runs on any of the threads, which `thread` numbers from zero.
    std::function<Result<void>(std::size_t job, unsigned thread)> produce{};
    /// Runs on the caller's thread. May be empty.
    std::function<Result<void>(std::size_t job)> consume{};

    /// Ends with the error or exception of the first job that has one.
    Result<void> run() const;
};

/// The error of a build that `stop` has ended, if it has.
Result<void> check_stop(const StopToken& stop);

}  // namespace larder::internal::builder
