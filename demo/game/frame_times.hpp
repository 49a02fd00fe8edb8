#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <optional>
#include <vector>

namespace demo {

/// How long one part of each frame took: by the clock, and in the thread's CPU time where the system tells that.
/// The second leaves out the moments in which another thread or program had the core.
class FrameTimes {
public:
    template <class Work>
    void measure(Work work) {
        const std::optional<Microseconds> cpu_start = cpu_time();
        const auto start = std::chrono::steady_clock::now();
        work();
        const Microseconds took = std::chrono::steady_clock::now() - start;
        if (const std::optional<Microseconds> cpu_end = cpu_time(); cpu_start && cpu_end) {
            worst_cpu_ = std::max(worst_cpu_, *cpu_end - *cpu_start);
        }
        times_.push_back(took.count());
    }

    static void print_heading() {
        std::printf("\n%-28s %8s %8s %8s %8s %10s\n", "Microseconds in a frame", "frames", "median", "99%", "worst",
                    "worst CPU");
    }

    void print(const char* name) {
        std::ranges::sort(times_);
        std::printf("%-28s %8zu %8.1f %8.1f %8.1f", name, times_.size(), times_[times_.size() / 2],
                    times_[times_.size() * 99 / 100], times_.back());
        if (cpu_time()) std::printf(" %10.1f", worst_cpu_.count());
        std::printf("\n");
    }

private:
    using Microseconds = std::chrono::duration<double, std::micro>;

    static std::optional<Microseconds> cpu_time() {
#if defined(CLOCK_THREAD_CPUTIME_ID) && !defined(__EMSCRIPTEN__) && !defined(_WIN32)
        if (timespec time{}; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) == 0) {
            return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
        }
#endif
        return std::nullopt;
    }

    std::vector<double> times_;
    Microseconds worst_cpu_{};
};

}  // namespace demo
