#pragma once

#include <larder/core/duration.hpp>

#include <cstddef>
#include <limits>
#include <optional>

namespace larder::internal::prefab_format {

inline constexpr std::size_t max_pool_objects = std::size_t{1} << 24U;

/// A prefab's `pool`, with what it inherits.
struct PoolSettings {
    static constexpr std::size_t no_max = std::numeric_limits<std::size_t>::max();

    std::size_t prewarm = 0;
    std::size_t max = no_max;
    bool recycle_oldest = false;
    Duration lifetime = Duration::forever();
    Duration shrink_after = Duration::forever();
    bool persist = false;

    /// Why no pool can have these together; null if one can.
    const char* conflict() const noexcept;
};

/// A `pool` as written. What is left out is inherited.
struct DraftPool {
    std::optional<std::size_t> prewarm{};
    std::optional<std::size_t> max{};
    std::optional<bool> recycle_oldest{};
    std::optional<Duration> lifetime{};
    std::optional<Duration> shrink_after{};
    std::optional<bool> persist{};

    PoolSettings over(const PoolSettings& inherited) const noexcept;
};

}  // namespace larder::internal::prefab_format
