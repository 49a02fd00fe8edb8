#pragma once

#include <larder/assets/options.hpp>
#include <larder/assets/reports.hpp>
#include <larder/pool/stats.hpp>
#include <larder/scene/detail/backend.hpp>
#include <larder/scene/requests.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

namespace larder {

class Assets;

namespace internal::scene {
class PrefabEntry;
struct PrefabPool;
}  // namespace internal::scene

struct WorldOptions {
    /// Gets what the adapter refused or threw, and warnings. Empty is standard error. Must not throw.
    std::function<void(LogLevel, std::string_view)> log{};

    /// For the pools and their objects, and must outlive the world. Null is the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

struct SpawnOptions {
    /// Replaces the prefab's lifetime. `Duration::forever()` means no timer.
    std::optional<Duration> lifetime = std::nullopt;

    /// The instance outlives the current scene, which is the last one that was not additive.
    bool persist = false;
};

struct WorldPrewarmOptions {
    /// How many objects the pool should have, if that is more than the prefab asks for.
    std::size_t count = 0;

    /// The pool is not shrunk when a scene is unloaded.
    bool persist = false;
};

struct SceneOptions {
    /// Joins the scenes that are in play. Otherwise it replaces them, once it has loaded.
    bool additive = false;

    /// The load is ready when the scene is prepared, and nothing changes until `SceneRequest::activate`.
    bool hold = false;

    /// No other scene replaces it; only `SceneRequest::unload` does.
    bool persist = false;

    /// Of its assets. Higher goes first.
    int priority = 0;
};

struct SceneSnapshot {
    std::string address{};
    SceneStage stage = SceneStage::loading;
    float progress = 0;  ///< Towards being active.
};

/// The part of every `World<Adapter>` that does not depend on the adapter. It belongs to the owner thread of its
/// `Assets`, which must outlive it. Nothing blocks unless it says so.
class AnyWorld {
public:
    AnyWorld(const AnyWorld&) = delete;
    AnyWorld& operator=(const AnyWorld&) = delete;

    /// Call once a frame, after `Assets::update`. Instantiates, prewarms, unloads, shrinks and runs callbacks, within
    /// the budget. A step is one instance or one callback. Inside a callback, hook or loop it does nothing.
    UpdateReport update(const UpdateOptions& options = {});

    /// Moves game time on, and despawns each instance whose lifetime is up. Fails as `AnyPool::advance` does.
    PoolStatus advance(Duration elapsed);

    /// Deactivates an instance and keeps it for reuse. Fails with `stale_id`, and then changes nothing.
    PoolStatus despawn(PoolId id);

    /// Whether `id` names a live instance.
    bool contains(PoolId id) const noexcept { return object(id) != nullptr; }

    /// How many instances are live: all, or those of one prefab.
    std::size_t size() const noexcept;
    std::size_t count(std::string_view prefab) const;

    /// As `AnyPool`'s.
    PoolStatus restart_timer(PoolId id, std::optional<Duration> lifetime = std::nullopt);
    std::optional<std::chrono::nanoseconds> time_left(PoolId id) const noexcept;

    /// Loads a prefab and fills its pool over the next updates, so that its spawns are warm. Dropping the request
    /// does not cancel it.
    WorldRequest prewarm(std::string_view prefab, const WorldPrewarmOptions& options = {},
                         std::source_location from = std::source_location::current());

    /// Loads a scene in the background. The request is ready when the scene is active, or with `hold` when it could
    /// be. Scenes activate in the order asked for. If it fails, the scenes in play are untouched.
    SceneRequest load_scene(std::string_view address, const SceneOptions& options = {},
                            std::source_location from = std::source_location::current());

    /// Blocks until the request ends, doing the world's work with no budget but running no callbacks, and gives its
    /// error if it has one. Inside a hook or loop it fails with `reentrant_call`.
    Result<void> wait(const WorldRequest& request);

    /// Cancels every request, and destroys every instance, pool and scene now, persistent ones too. Inside a hook or
    /// loop it fails with `reentrant_call`.
    Result<void> clear();

    /// One entry for each pool, oldest first, named for its prefab.
    std::vector<PoolStats> pool_stats() const;

    /// One entry for each scene that is not unloaded, oldest first.
    std::vector<SceneSnapshot> scenes() const;

protected:
    AnyWorld(Assets& assets, std::unique_ptr<detail::Backend> backend, WorldOptions options);
    ~AnyWorld();

    detail::Backend& backend() const noexcept;
    WorldRequest spawn_any(std::string_view prefab, const SpawnOptions& options, const std::source_location& from);
    void* object(PoolId id) const noexcept;

    /// While it lives no pool is removed. It gives the pools of one prefab, or all, that existed at its start.
    class Loop {
    public:
        Loop(const AnyWorld& world, std::optional<std::string_view> prefab);
        Loop(const Loop&) = delete;
        Loop& operator=(const Loop&) = delete;
        ~Loop();

        /// Null at the end.
        AnyPool* next() noexcept;

    private:
        internal::scene::WorldCore& core_;
        const internal::scene::PrefabEntry* only_ = nullptr;
        const internal::scene::PrefabPool* last_ = nullptr;
        std::size_t index_ = 0;
        std::size_t end_;
    };

private:
    std::shared_ptr<internal::scene::WorldCore> core_;
};

}  // namespace larder
