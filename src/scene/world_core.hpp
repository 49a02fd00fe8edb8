#pragma once

#include "assets/notices.hpp"
#include "scene/prefab_table.hpp"
#include "scene/scene_flow.hpp"

namespace larder::internal::scene {

/// The parts of a world, each of which uses only those above it. Requests refer to it weakly, so they may outlive it.
class WorldCore {
public:
    WorldCore(Assets& given, std::unique_ptr<detail::Backend> backend, WorldOptions options)
        : assets(given),
          notices(std::move(options.log)),
          requests(notices),
          pools(std::move(backend), notices, options.memory),
          prefabs(given, pools, requests, notices),
          scenes(given, prefabs, pools, requests, notices) {}

    void* object(PoolId id) const noexcept {
        const PrefabPool* pool = pools.owner_of(id);
        return pool != nullptr ? pool->instances->object(id) : nullptr;
    }

    Assets& assets;
    internal::assets::Notices notices;
    Requests requests;
    PoolDirectory pools;
    PrefabTable prefabs;
    SceneFlow scenes;

    Subscription on_asset_event;
    std::uint32_t depth = 0;  ///< How many hooks and loops may be on the stack.
    unsigned next_part = 0;   ///< To be offered a step.
    bool updating = false;
    bool advancing = false;
    bool clearing = false;
};

}  // namespace larder::internal::scene
