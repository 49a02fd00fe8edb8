#pragma once

#include "scene/scene_run.hpp"
#include "scene/work_queue.hpp"

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <source_location>
#include <vector>

namespace larder::internal::scene {

/// Takes a world's scenes through their states, one instance at a time, and decides what one scene means for the
/// others. The adapter may come back in to add scenes and to unload them, so only `step` and `clear` take anything
/// apart.
class SceneFlow {
public:
    SceneFlow(Assets& assets, PrefabTable& prefabs, PoolDirectory& pools, Requests& requests, assets::Notices& notices)
        : assets_(assets), prefabs_(prefabs), pools_(pools), requests_(requests), notices_(notices) {}

    std::vector<SceneSnapshot> snapshot() const;

    /// The scene that the game's own spawns belong to; may be null.
    const RunPtr& current() const noexcept { return current_; }

    /// Whether the adapter is running because a scene is being emptied.
    bool emptying() const noexcept { return emptying_; }

    RunPtr load(std::string_view address, const SceneOptions& options, const std::source_location& from);
    void activate(const SceneRun& run);
    void unload(const SceneRun& run);

    /// A request that ends when `run` reaches the goal, or no longer can.
    RequestPtr watch(const RunPtr& run, Goal goal);

    /// Wakes the scenes that `run` depends on, and gives a load that one of them waits for; empty if there is none.
    AnyHandle wake_for(const SceneRun& run);

    void begin_update();
    bool step();

    /// After every instance has gone.
    void clear();

private:
    struct Row;
    using Line = std::list<Row*>;

    /// A scene that is not unloaded.
    struct Row {
        Row(RunPtr loaded, WorkQueue<Row>& queue) : run(std::move(loaded)), in_queue(queue, *this) {}
        Row(const Row&) = delete;
        Row& operator=(const Row&) = delete;
        ~Row() { on_loaded.cancel(); }

        RunPtr run;
        SceneOptions options;
        std::source_location from;  // Where the game asked for it, which `Assets::why` shows for all that it holds.
        WorkQueue<Row>::Member in_queue;
        Subscription on_loaded;
        std::list<Row>::iterator position;
        Line* line = nullptr;           // The one that it stands in, if any,
        Line::iterator in_line;         // and where.
        bool takes_game_pools = false;  // It was the current scene when it was unloaded.
    };

    Row* row_of(const SceneRun& run) const;
    static void stand_in(Row& row, Line* line);
    static const AnyHandle* awaited_by(const Row& row);
    void move(Row& row, SceneState next);
    void unload(Row& row);
    void choose_current();

    bool advance(Row& row);
    void take_loaded(Row& row);
    void prepare_next(Row& row);
    bool replace_next(Row& row);
    void spawn_next(Row& row);
    bool despawn(PoolId member);
    void release_next(Row& row);

    Assets& assets_;
    PrefabTable& prefabs_;
    PoolDirectory& pools_;
    Requests& requests_;
    assets::Notices& notices_;

    WorkQueue<Row> queue_;
    std::list<Row> rows_;  // Oldest first.
    std::map<const SceneRun*, Row*> row_of_;

    // A scene stands in at most one of these, which its state decides.
    Line to_activate_;  // In the order asked for.
    Line replaceable_;  // Active, and not persistent.
    Line leaving_;      // Despawning or releasing.
    Line shrinking_;

    RunPtr current_;
    bool emptying_ = false;
    PersistentInstances persistent_;
};

}  // namespace larder::internal::scene
