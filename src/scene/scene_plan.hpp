#pragma once

#include "scene/prefab_table.hpp"

#include <larder/scene/scene.hpp>

#include <deque>
#include <map>
#include <memory>
#include <source_location>
#include <span>
#include <string>
#include <vector>

namespace larder::internal::scene {

/// The persistent instances that scenes have spawned, by the scene's address and the instance's index.
using PersistentInstances = std::map<std::pair<std::string, std::size_t>, PoolId>;

/// What one load of a scene takes from the pools: its demands on them, and its instances. Each function named
/// `..._next` does one step, and is false when none is left. The stages call them in the order in which they stand
/// here.
class ScenePlan {
public:
    ScenePlan(PrefabTable& prefabs, PoolDirectory& pools, Handle<Scene> handle, bool additive,
              const std::source_location& from);

    /// The version that it was made from.
    const Scene& scene() const noexcept { return *scene_; }

    /// Registers the demands, prepares each overridden instance, and fills the pools.
    Result<bool> prepare_next();
    /// The load that `prepare_next` must not be called before the end of; null if there is none. The scene needs its
    /// prefabs, so that takes a mount or a reload in between.
    const AnyHandle* awaited() const noexcept;
    /// From 0 to 1.
    float share_prepared() const noexcept;

    /// Makes the pools that the scene lists with `persist` persistent. It does a few at a time, and is false once it
    /// has done the last, as is `settle_next`.
    bool persist_next();

    /// Gives the error of an instance that the adapter or a full pool refused, and goes on after it.
    Result<bool> spawn_next(SceneMembers& members, PersistentInstances& persistent);
    std::span<const PoolId> spawned() const noexcept { return ids_; }

    /// Tells the pools that the scene is no longer to come.
    bool settle_next();

    /// Drops what was not spawned, withdraws the demands, and has the pools shrink.
    bool release_next(bool was_in_play);

private:
    /// What the scene wants of one prefab.
    struct Claim {
        PrefabEntry* entry = nullptr;
        Demand demand;
        std::size_t found = 0;      // Objects that the pool had beforehand.
        std::size_t instances = 0;  // That come from the pool.
        bool persist = false;

        void raise_to(std::size_t objects);
    };

    struct ReadyInstance {
        PrefabEntry* entry = nullptr;
        detail::ErasedBlueprint own;  // Null if it has no overrides.
    };

    /// Null while the prefab loads.
    Result<Claim*> claim(std::string_view address);
    Result<void> plan_pool();
    Result<void> plan_instance();
    Result<void> warm_pool();
    Error at_instance(std::size_t index, const Error& error) const;

    PrefabTable& prefabs_;
    PoolDirectory& pools_;
    Handle<Scene> handle_;
    std::shared_ptr<const Scene> scene_;
    bool additive_;
    std::source_location from_;

    std::deque<Claim> claims_;
    std::map<const PrefabEntry*, Claim*> claim_of_;
    std::deque<ReadyInstance> ready_;
    std::vector<PoolId> ids_;

    // How far each walk has come.
    std::size_t pools_planned_ = 0;
    std::size_t instances_planned_ = 0;
    std::size_t claims_warm_ = 0;
    std::size_t claims_persisted_ = 0;
    std::size_t claims_settled_ = 0;
};

}  // namespace larder::internal::scene
