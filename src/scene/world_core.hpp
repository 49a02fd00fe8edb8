#pragma once

#include "scene/pool_set.hpp"
#include "scene/scene_flow.hpp"
#include "scene/tickets.hpp"

namespace larder::internal::scene {

/// The parts of a world. Requests refer to it weakly, so they may outlive it.
class WorldCore {
public:
    WorldCore(Assets& given, std::unique_ptr<detail::Backend> backend, WorldOptions options)
        : assets(given),
          notices(std::move(options.log)),
          pools(given, std::move(backend), notices, options.memory),
          scenes(given, pools, notices) {}

    void* object(PoolId id) const noexcept {
        const KindPool* pool = pools.owner(id);
        return pool != nullptr ? pool->instances->object(id) : nullptr;
    }

    Assets& assets;
    Notices notices;
    PoolSet pools;
    SceneFlow scenes;
    Subscription pressure_watch;
    std::uint32_t depth = 0;  ///< How many hooks and loops may be on the stack.
    unsigned next_kind_of_step = 0;
    bool updating = false;
    bool advancing = false;
    bool clearing = false;
};

}  // namespace larder::internal::scene
