#pragma once

#include <larder/core/result.hpp>
#include <larder/core/stop.hpp>

#include <chrono>
#include <functional>
#include <memory>

namespace larder::internal {

/// How many threads can run at once. At least one.
unsigned core_count() noexcept;

/// False where the system has none to give, as on a web page without shared memory.
bool can_have_threads() noexcept;

/// True on a web page's main thread. Every reply from the network comes through its event loop, which waiting would
/// stop.
bool is_page_thread() noexcept;

/// True only if it is certain that the process has no other thread just now.
bool is_only_thread() noexcept;

/// Sleeps for `time`, or until `stop` is requested. False if it was.
bool sleep_unless_stopped(const StopToken& stop, std::chrono::nanoseconds time);

/// A thread for work that blocks for long, such as watching a folder. All else belongs on `Workers`. Unlike
/// `std::thread` it reports a failure to start without an exception, and every caller needs a way to do without it.
class Thread {
public:
    using Body = std::function<void(const StopToken&)>;

    /// Fails where there are no threads, or no room for one more. `name` is a literal of at most 15 bytes, for
    /// debuggers. `body` must not throw.
    static Result<Thread> start(const char* name, Body body);

    Thread() noexcept;
    Thread(Thread&& other) noexcept;
    Thread& operator=(Thread other) noexcept;
    /// Requests the stop, and waits for the body to return.
    ~Thread();

    explicit operator bool() const noexcept { return running_ != nullptr; }

private:
    struct Running;
    std::unique_ptr<Running> running_;
};

}  // namespace larder::internal
