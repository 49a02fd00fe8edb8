#pragma once

#include <larder/core/duration.hpp>
#include <larder/pool/id.hpp>

#include <concepts>
#include <functional>
#include <optional>
#include <utility>

namespace larder {

namespace detail {

template <class Call, class T>
concept ObjectCallback = std::invocable<Call&, T&> || std::invocable<Call&, T&, PoolId>;

template <class Call, class T>
decltype(auto) call_with(Call& call, T& object, PoolId id) {
    if constexpr (std::invocable<Call&, T&>) {
        return std::invoke(call, object);
    } else {
        return std::invoke(call, object, id);
    }
}

}  // namespace detail

/// Holds a copyable callable that takes `(T&)` or `(T&, PoolId)`, or nothing. Like `std::function`, it needs no heap
/// memory for a lambda that captures up to two pointers.
template <class T>
class PoolHook {
public:
    PoolHook() noexcept = default;
    PoolHook(std::nullptr_t) noexcept {}

    template <detail::ObjectCallback<T> Call>
    PoolHook(Call call) {
        // A null pointer or an empty std::function gives an empty hook.
        if constexpr (std::is_constructible_v<bool, Call&> && !std::is_empty_v<Call>) {
            if (!static_cast<bool>(call)) return;
        }
        call_ = [held = std::move(call)](T& object, PoolId id) mutable { detail::call_with(held, object, id); };
    }

    explicit operator bool() const noexcept { return static_cast<bool>(call_); }

    /// Does nothing if empty.
    void operator()(T& object, PoolId id) const {
        if (call_) call_(object, id);
    }

private:
    std::function<void(T&, PoolId)> call_;
};

/// The game's code at each step of an object's life. Every hook may call the pool, and may throw.
///
/// `T` may also define any of `on_pool_create()`, `on_pool_acquire()`, `on_pool_release()` and `on_pool_destroy()`.
/// On the way in they run before these hooks, and on the way out after them.
template <class T>
struct PoolHooks {
    /// After the prototype or factory has made the object.
    std::function<void(T&)> on_create{};
    /// After the reset and the caller's setup. The id is already live.
    PoolHook<T> on_acquire{};
    /// The id is already stale, and the object is not handed out again until the hook returns.
    PoolHook<T> on_release{};
    /// Before the destructor.
    std::function<void(T&)> on_destroy{};
    /// Asked before an idle object is handed out or destroyed. False means that the game has already destroyed what
    /// the object stands for, so the pool discards it with no destroy hook.
    std::function<bool(T&)> validate{};
};

template <class T>
struct AcquireOptions {
    /// Replaces the pool's lifetime for this acquire. `Duration::forever()` means no timer.
    std::optional<Duration> lifetime = std::nullopt;
    /// Runs once when this object is released, whether by a call, its timer or recycling, before the pool's hook.
    PoolHook<T> on_release{};
};

}  // namespace larder
