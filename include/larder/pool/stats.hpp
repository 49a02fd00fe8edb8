#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace larder {

/// A pool's counts at one moment. `peak` is the prewarm size with which no acquire would have made an object.
struct PoolStats {
    std::string name{};           ///< Filled in by whatever holds the pool by name, such as a registry.
    std::size_t live = 0;         ///< Acquired and not yet released.
    std::size_t idle = 0;         ///< Constructed and waiting.
    std::size_t peak = 0;         ///< The most that were ever live at once.
    std::uint64_t created = 0;    ///< Made from the prototype or by the factory, prewarming included.
    std::uint64_t reused = 0;     ///< Acquires that an existing object served.
    std::uint64_t refused = 0;    ///< Acquires and adoptions that found no room, or whose factory made nothing.
    std::uint64_t recycled = 0;   ///< Live objects that were released to make room.
    std::uint64_t expired = 0;    ///< Live objects that their timer released.
    std::uint64_t adopted = 0;    ///< Made elsewhere and given to the pool.
    std::uint64_t destroyed = 0;  ///< For any reason, discarding included.
    std::size_t bytes = 0;        ///< Held from the memory resource. What the objects themselves own is not counted.

    friend bool operator==(const PoolStats&, const PoolStats&) = default;
};

}  // namespace larder
