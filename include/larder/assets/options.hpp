#pragma once

#include <larder/core/duration.hpp>
#include <larder/core/executor.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory_resource>
#include <string_view>

namespace larder {

enum class LogLevel : std::uint8_t { warning, error };

struct AssetsOptions {
    /// Threads that read and decode. Negative is one fewer than the cores, from 1 to 8. With zero, everything runs
    /// inside `update` and `wait`.
    int workers = -1;

    /// Loads that may be reading or decoding at once. Zero is 5, or twice the workers if that is more.
    int max_in_flight = 0;

    /// How long an unused asset stays, in case it is wanted again.
    Duration grace = std::chrono::seconds{5};

    /// Past this many resident bytes, unused assets go early, oldest first. One in use is never evicted.
    std::uint64_t memory_budget = (std::numeric_limits<std::uint64_t>::max)();

    /// Past this many unused assets, the oldest go early.
    std::size_t max_unused = (std::numeric_limits<std::size_t>::max)();

    /// Workers pause while this much decoded data waits for the owner.
    std::uint64_t max_decoded_bytes = std::uint64_t{128} << 20U;

    /// Records the file and line of each request, for `why` and the leak report.
    bool track_requests = false;

    /// Gets failures and the leak report, on the owner thread. Empty is standard error. Must not throw.
    std::function<void(LogLevel, std::string_view)> log{};

    /// Time since any fixed moment, for budgets, grace and timings. Empty is the steady clock. Workers call it too.
    std::function<std::chrono::nanoseconds()> clock{};

    /// The game's own job system, in place of built-in threads. It is called from any thread with a short task to
    /// run once, on any thread; at most `workers` are outstanding. A task that runs after `Assets` is gone is harmless.
    Executor executor{};

    /// For records and assets. Null is the default resource. Any thread may call it, and it must outlive every handle.
    std::pmr::memory_resource* memory = nullptr;
};

struct LoadOptions {
    /// Higher goes first, and needs inherit it. Of several requests for one asset, the highest counts.
    int priority = 0;
};

/// An update stops when either limit is reached, but always takes one step if there is one.
struct UpdateOptions {
    Duration budget = Duration::forever();

    /// A step is one finish, destruction or callback; with zero workers also one read and decode.
    std::size_t max_steps = (std::numeric_limits<std::size_t>::max)();
};

struct WaitOptions {
    /// Real time, whatever `AssetsOptions::clock` says. Past it the wait gives `timed_out`, and the request goes on.
    Duration timeout = Duration::forever();
};

}  // namespace larder
