#pragma once

#include <larder/core/executor.hpp>

#include "core/platform/thread.hpp"

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace larder::internal {

/// Where all of Larder's parallel work runs: on threads of its own, or as tasks of the game's executor.
///
/// There may be fewer workers than were asked for, or none, and an executor may never get round to a task. So whoever
/// waits for the work must be able to do it too.
class Workers {
public:
    /// Does one short piece of work, and says whether there may be more. It must not throw, or wait for its owner.
    /// `worker` is below `size()`, and no two calls that overlap have the same.
    using Step = std::function<bool(unsigned worker)>;

    /// Without an `executor`, starts as many of `count` threads as the system allows. No step runs before `wake`.
    /// `name` is as for `Thread`.
    Workers(const char* name, unsigned count, Executor executor, Step step);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() { stop(); }

    unsigned size() const noexcept { return size_; }

    /// Has up to `count` workers take steps until there is no more to do. One of those steps begins after this call.
    /// Any thread, and a step too. An executor may run steps before it returns, so hold no lock that they take.
    void wake(std::size_t count = 1);

    /// Waits for the steps that are running, and lets no other begin. Not from a step.
    void stop();

private:
    class Shared;

    std::shared_ptr<Shared> shared_;
    std::vector<Thread> threads_;
    unsigned size_ = 0;
};

}  // namespace larder::internal
