#pragma once

#include <larder/core/result.hpp>

#include <coroutine>
#include <cstddef>
#include <optional>
#include <utility>

// Long jobs are written as coroutines, and advanced one short step at a time by whoever owns them. Destroying one
// cancels it. Inside one:
//
//     co_await next_step;                 // ends this step
//     co_await now_and_then(index);       // ends it once in many turns of a cheap loop
//     co_await until([&] { return ...; });
//     const Result<int> value = co_await other_routine();
namespace larder::internal::live {

struct RoutineFrame {
    std::coroutine_handle<> handle;
    RoutineFrame* awaited = nullptr;
    bool (*may_go_on)(const void*) = nullptr;
    const void* condition = nullptr;
};

template <class T = void>
class [[nodiscard]] Routine {
public:
    struct promise_type : RoutineFrame {
        Routine get_return_object() noexcept {
            handle = std::coroutine_handle<promise_type>::from_promise(*this);
            return Routine{this};
        }
        std::suspend_always initial_suspend() const noexcept { return {}; }
        std::suspend_always final_suspend() const noexcept { return {}; }
        void return_value(Result<T> value) { outcome.emplace(std::move(value)); }
        void unhandled_exception() const noexcept { detail::abort_with("out of memory"); }

        std::optional<Result<T>> outcome;
    };

    Routine() noexcept = default;
    Routine(Routine&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
    Routine& operator=(Routine other) noexcept {
        std::swap(frame_, other.frame_);
        return *this;
    }
    ~Routine() {
        if (frame_ != nullptr) frame_->handle.destroy();
    }

    explicit operator bool() const noexcept { return frame_ != nullptr; }
    bool done() const noexcept { return frame_->handle.done(); }
    Result<T> take_outcome() { return *std::move(frame_->outcome); }

    /// False if it is waiting for something, and so did nothing.
    bool step() {
        RoutineFrame* frame = frame_;
        while (frame->awaited != nullptr && !frame->awaited->handle.done()) frame = frame->awaited;
        if (frame->may_go_on != nullptr && !frame->may_go_on(frame->condition)) return false;
        frame->awaited = nullptr;
        frame->may_go_on = nullptr;
        frame->handle.resume();
        return true;
    }

    /// For one that waits for nothing.
    Result<T> run() {
        while (!done()) step();
        return take_outcome();
    }

    bool await_ready() const noexcept { return false; }
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> caller) const noexcept {
        caller.promise().awaited = frame_;
    }
    Result<T> await_resume() { return take_outcome(); }

private:
    explicit Routine(promise_type* frame) noexcept : frame_(frame) {}

    promise_type* frame_ = nullptr;
};

/// For `co_return success;`.
inline const Result<void> success{};

struct EndOfStep {
    bool skipped = false;

    bool await_ready() const noexcept { return skipped; }
    void await_suspend(std::coroutine_handle<> /*caller*/) const noexcept {}
    void await_resume() const noexcept {}
};

inline constexpr EndOfStep next_step{};

constexpr EndOfStep now_and_then(std::size_t turn) noexcept {
    constexpr std::size_t turns_in_a_step = 512;
    return {turn % turns_in_a_step != turns_in_a_step - 1};
}

template <class Condition>
struct Until {
    Condition condition;

    bool await_ready() const { return condition(); }
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> caller) const noexcept {
        caller.promise().condition = &condition;
        caller.promise().may_go_on = [](const void* held) { return (*static_cast<const Condition*>(held))(); };
    }
    void await_resume() const noexcept {}
};

template <class Condition>
Until<Condition> until(Condition condition) {
    return {condition};
}

}  // namespace larder::internal::live
