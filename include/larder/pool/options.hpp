#pragma once

#include <larder/core/duration.hpp>
#include <larder/pool/id.hpp>

#include <cstddef>
#include <limits>
#include <memory_resource>
#include <optional>

namespace larder {

/// What `acquire` does when every object that `max` allows is live.
enum class WhenFull {
    refuse,          ///< Returns a null id.
    recycle_oldest,  ///< Releases the object that has been live longest, and hands it out again.
};

struct PoolOptions {
    /// The `max` of a pool that grows as needed.
    static constexpr std::size_t no_max = (std::numeric_limits<std::size_t>::max)();

    /// How many objects to make ahead of need.
    std::size_t prewarm = 0;
    /// The most objects, live and idle together.
    std::size_t max = no_max;
    WhenFull when_full = WhenFull::refuse;
    /// How long an object stays live before `advance` releases it.
    Duration lifetime = Duration::forever();
    /// `advance` destroys as many idle objects as have gone unneeded for this long, down to `shrink_to`.
    Duration shrink_after = Duration::forever();
    /// How many objects shrinking leaves, live and idle together. The default is `prewarm`.
    std::optional<std::size_t> shrink_to = std::nullopt;
    /// The constructor makes no objects, and leaves that to calls of `prewarm`.
    bool defer_prewarm = false;
    /// A registry's `shrink_all` passes the pool by.
    bool persist = false;
    /// Holds the objects and the pool's tables, and must outlive the pool. Null is the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

struct PrewarmOptions {
    /// How many objects the pool should have, live and idle together. The default is the pool's `prewarm`.
    std::optional<std::size_t> count = std::nullopt;
    /// Real time after which this call stops. It makes at least one object, so repeated calls always finish.
    Duration budget = Duration::forever();
    /// The most objects that this call makes.
    std::size_t max_steps = (std::numeric_limits<std::size_t>::max)();
};

namespace detail {

constexpr PoolFault fault_in(const PoolOptions& options) noexcept {
    const bool bounded = options.max != PoolOptions::no_max;
    if (options.max == 0) return PoolFault::zero_max;
    if (options.prewarm > options.max) return PoolFault::prewarm_above_max;
    if ((bounded ? options.max : options.prewarm) > IdParts::slot_limit) return PoolFault::too_many_objects;
    if (options.when_full == WhenFull::recycle_oldest && !bounded) return PoolFault::recycle_without_max;
    if (!options.lifetime.valid() || !options.shrink_after.valid()) return PoolFault::bad_time;
    return PoolFault::none;
}

inline std::pmr::memory_resource* or_default(std::pmr::memory_resource* memory) noexcept {
    return memory != nullptr ? memory : std::pmr::get_default_resource();
}

}  // namespace detail
}  // namespace larder
