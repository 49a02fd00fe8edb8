#pragma once

#include "scene/pool_set.hpp"

#include <larder/scene/scene.hpp>

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace larder::internal::scene {

/// One load of one scene, from its request until it is unloaded.
struct SceneRun {
    /// What the scene wants of one kind.
    struct Claim {
        Kind* kind = nullptr;
        std::size_t found = 0;      ///< Objects that the pool had beforehand.
        std::size_t instances = 0;  ///< That come from the pool.
        std::size_t objects = 0;    ///< That the pool should have.
        bool persist = false;
    };

    /// An instance that is ready to spawn.
    struct Planned {
        Kind* kind = nullptr;
        detail::ErasedBlueprint own{};  ///< Null if it has no overrides.
    };

    std::string address{};
    std::source_location from{};  ///< Where the game asked for it, which `Assets::why` shows for all that it holds.
    SceneOptions options{};
    SceneStage stage = SceneStage::loading;
    std::optional<Error> failure{};
    std::vector<TicketPtr> tickets{};

    Group loading{};
    Handle<Scene> handle{};
    std::shared_ptr<const Scene> scene{};  ///< The version that it was built from.

    std::vector<Claim> claims{};
    std::unordered_map<const Kind*, std::size_t> claim_of{};
    std::vector<Planned> plan{};
    std::size_t pools_read = 0;
    std::size_t claims_warm = 0;

    std::vector<PoolId> ids{};
    detail::SceneMember members{};

    float fraction = 0;  ///< The most that `progress` has given.
    bool held = false;
    bool began = false;    ///< To change the world.
    bool settled = false;  ///< It became active, so its claims are not counted as coming.
    bool emptied = false;  ///< Only the shrinking of its pools is left.

    /// The part of `progress` that is done once it is prepared.
    static constexpr float prepared = 0.9F;
    float progress() noexcept;
};

using RunPtr = std::shared_ptr<SceneRun>;

/// Takes a world's scenes through their stages, one instance at a time. The adapter may come back in to add scenes and
/// to unload them, so only `step` and `clear` take anything apart.
class SceneFlow {
public:
    SceneFlow(Assets& assets, PoolSet& pools, Notices& notices) : assets_(assets), pools_(pools), notices_(notices) {}

    const std::vector<RunPtr>& runs() const noexcept { return runs_; }

    /// The scene that the game's own spawns belong to; may be null.
    const RunPtr& current() const noexcept { return current_; }

    /// Whether the adapter is running because a scene is being emptied.
    bool emptying() const noexcept { return emptying_; }

    RunPtr load(std::string_view address, const SceneOptions& options, const std::source_location& from);
    void activate(const RunPtr& run);
    void unload(SceneRun& run);

    /// A request that ends when `run` reaches the goal, or no longer can.
    TicketPtr watch(const RunPtr& run, Ticket::Goal goal);

    /// A load that has to end before the ticket can; empty if there is none.
    AnyHandle awaited_by(const Ticket& ticket) const;

    void begin_update() noexcept { cursor_ = 0; }
    bool step();

    /// After the pools have been cleared.
    void clear();

private:
    void enter(SceneRun& run, SceneStage stage);
    void end_if_due(const SceneRun& run, const TicketPtr& ticket);
    void fail(SceneRun& run, const Error& error);
    bool advance(const RunPtr& run);

    bool take_loaded(SceneRun& run);
    Result<bool> prepare_next(SceneRun& run);
    Result<SceneRun::Claim*> claim(SceneRun& run, std::string_view address);
    Result<bool> plan_instance(SceneRun& run);
    Result<bool> warm_next(SceneRun& run);
    bool begin_activation(SceneRun& run);
    bool activate_next(const RunPtr& run);
    void spawn_next(SceneRun& run);
    bool unload_next(const RunPtr& run);
    void release_claim(SceneRun& run);

    Assets& assets_;
    PoolSet& pools_;
    Notices& notices_;
    std::vector<RunPtr> runs_;
    std::deque<SceneRun*> to_activate_;
    RunPtr current_;
    std::size_t cursor_ = 0;
    std::size_t leaving_ = 0;  // Scenes that began, and are unloading but not yet emptied.
    bool emptying_ = false;
    std::map<std::pair<std::string, std::size_t>, PoolId> persisted_;  // By scene and index.
};

}  // namespace larder::internal::scene
