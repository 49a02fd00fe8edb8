#pragma once

#include <larder/core/executor.hpp>
#include <larder/core/stop.hpp>

#ifdef __GLIBC__
#include <pthread.h>
#endif

#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

namespace larder::test {

/// As `std::jthread`, which libc++ lacks before release 20.
class JoiningThread {
public:
    template <class Body>
    explicit JoiningThread(Body body) {
        if constexpr (std::is_invocable_v<Body&, StopToken>) {
            thread_ = std::thread{std::move(body), stop_.get_token()};
        } else {
            thread_ = std::thread{std::move(body)};
        }
    }
    JoiningThread(JoiningThread&&) noexcept = default;
    ~JoiningThread() {
        stop_.request_stop();
        if (thread_.joinable()) thread_.join();
    }

private:
    StopSource stop_;
    std::thread thread_;
};

/// The executors that are most likely to trip their caller up.
class AwkwardExecutor {
public:
    enum Kind { at_once, at_once_on_another_thread, on_new_threads, too_late };
    static constexpr Kind kinds[] = {at_once, at_once_on_another_thread, on_new_threads, too_late};

    explicit AwkwardExecutor(Kind kind) : kind_(kind) {}
    AwkwardExecutor(const AwkwardExecutor&) = delete;
    AwkwardExecutor& operator=(const AwkwardExecutor&) = delete;
    ~AwkwardExecutor() {
        for (const auto& task : put_off_) task();
    }

    Executor get() {
        return [this](std::function<void()> task) {
            std::unique_lock lock{mutex_};
            ++tasks_;
            if (kind_ == too_late) return put_off_.push_back(std::move(task));
            if (kind_ == on_new_threads) return threads_.push_back(JoiningThread{std::move(task)});
            lock.unlock();
            kind_ == at_once ? task() : std::thread{task}.join();
        };
    }

    std::size_t tasks() {
        const std::lock_guard lock{mutex_};
        return tasks_;
    }

private:
    Kind kind_;
    std::mutex mutex_;
    std::size_t tasks_ = 0;
    std::vector<std::function<void()>> put_off_;
    std::vector<JoiningThread> threads_;
};

/// While it lives no thread can start, if `works`.
class NoRoomForThreads {
public:
#ifdef __GLIBC__
    static constexpr bool works = sizeof(void*) == 8;

    NoRoomForThreads() {
        ::pthread_getattr_default_np(&before_);
        pthread_attr_t huge;
        ::pthread_attr_init(&huge);
        ::pthread_attr_setstacksize(&huge, SIZE_MAX / 4 + 1);
        ::pthread_setattr_default_np(&huge);
        ::pthread_attr_destroy(&huge);
    }
    ~NoRoomForThreads() {
        ::pthread_setattr_default_np(&before_);
        ::pthread_attr_destroy(&before_);
    }

private:
    pthread_attr_t before_{};
#else
    static constexpr bool works = false;

    NoRoomForThreads() {}
#endif
};

}  // namespace larder::test
