#pragma once

#include <cstdint>
#include <utility>

// What keeps a pool's counts right when the game's code throws, with no `try` in the way of -fno-exceptions.
namespace larder::detail {

/// Runs an action at the end of the scope, unless dismissed.
template <class Action>
class AtExit {
public:
    explicit AtExit(Action action) noexcept : action_(std::move(action)) {}
    AtExit(const AtExit&) = delete;
    AtExit& operator=(const AtExit&) = delete;
    ~AtExit() {
        if (armed_) action_();
    }

    void dismiss() noexcept { armed_ = false; }

private:
    Action action_;
    bool armed_ = true;
};

/// Adds one to a depth for the length of the scope.
class Entered {
public:
    explicit Entered(std::uint32_t& depth) noexcept : depth_(depth) { ++depth_; }
    Entered(const Entered&) = delete;
    Entered& operator=(const Entered&) = delete;
    ~Entered() { --depth_; }

private:
    std::uint32_t& depth_;
};

/// For destructors, which have no one to hand an exception to. False if `call` threw.
template <class Call>
bool run_to_end(Call&& call) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        call();
    } catch (...) {
        return false;
    }
#else
    call();
#endif
    return true;
}

}  // namespace larder::detail
