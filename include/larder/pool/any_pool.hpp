#pragma once

#include <larder/pool/detail/core.hpp>

#include <chrono>
#include <cstddef>
#include <optional>
#include <utility>

namespace larder {

class PoolRegistry;

/// The part of every `Pool<T>` that does not depend on `T`. A pool belongs to one thread, and no call blocks.
/// A call that reports misuse has changed nothing.
class AnyPool {
public:
    /// False if the options were bad. Such a pool stays empty and refuses every acquire for the same reason.
    PoolStatus status() const noexcept { return core_->fault(); }

    /// The type of the objects.
    TypeId type() const noexcept { return core_->type(); }

    /// How many objects are live.
    std::size_t size() const noexcept { return core_->slots().live_count(); }
    bool empty() const noexcept { return size() == 0; }

    /// Whether `id` names a live object of this pool.
    bool contains(PoolId id) const noexcept { return core_->slots().is_live(id); }

    /// Allocates nothing.
    PoolStats stats() const { return core_->stats(); }

    /// Makes the id stale, runs the release hooks, and keeps the object for reuse.
    /// Fails with `stale_id` or `wrong_pool`.
    PoolStatus release(PoolId id) { return core_->release(id); }

    /// Releases every live object, as a loop would, and returns how many.
    std::size_t release_all() { return core_->release_all(); }

    /// Removes a live object whose counterpart the game has destroyed itself. Only its destructor runs: no hook, and
    /// no release callback. Fails as `release` does.
    PoolStatus discard(PoolId id) noexcept { return core_->discard(id); }

    /// Moves the pool's clock on. Destroys what has idled for `shrink_after`, then releases each object whose time is
    /// up, in slot order. Fails for a negative time, and inside one of the hooks that it runs.
    PoolStatus advance(Duration elapsed) { return core_->advance(elapsed); }

    /// Gives a live object a whole `lifetime` from now. The default is the pool's, and fails if the pool has none.
    PoolStatus restart_timer(PoolId id, std::optional<Duration> lifetime = std::nullopt) {
        return core_->restart_timer(id, lifetime);
    }

    /// Lets a live object stay until it is released.
    PoolStatus cancel_timer(PoolId id) { return core_->restart_timer(id, Duration::forever()); }

    /// Nothing if the object has no timer or is not live.
    std::optional<std::chrono::nanoseconds> time_left(PoolId id) const noexcept { return core_->time_left(id); }

    /// Makes idle objects until the pool has the count asked for, and is true once it has. If the budget or the steps
    /// run out first the code is `timed_out`, and the next call goes on from there.
    PoolStatus prewarm(const PrewarmOptions& options = {}) { return core_->prewarm(options); }

    /// Destroys idle objects until `keep` remain, live and idle together, and frees each slab that empties.
    /// The default is the pool's `shrink_to`. Returns how many it destroyed.
    std::size_t shrink(std::optional<std::size_t> keep = std::nullopt) { return core_->shrink(keep); }

    /// Whether a registry's `shrink_all` passes this pool by.
    bool persists() const noexcept { return core_->options().persist; }
    void set_persist(bool persist) noexcept { core_->options().persist = persist; }

protected:
    explicit AnyPool(detail::PoolCore* core) noexcept : core_(core) {}
    AnyPool(AnyPool&& other) noexcept : core_(std::exchange(other.core_, nullptr)) {}
    AnyPool& operator=(AnyPool&& other) noexcept {
        if (this != &other) {
            destroy();
            core_ = std::exchange(other.core_, nullptr);
        }
        return *this;
    }
    ~AnyPool() { destroy(); }

    detail::PoolCore& core() const noexcept { return *core_; }

private:
    friend PoolRegistry;

    void destroy() noexcept {
        if (core_ == nullptr) return;
        core_->close();
        core_->dispose();
    }

    detail::PoolCore* core_;
};

}  // namespace larder
