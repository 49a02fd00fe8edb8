#pragma once

#include "scene/pool_directory.hpp"
#include "scene/pool_size.hpp"
#include "scene/request_state.hpp"
#include "scene/scene_members.hpp"
#include "scene/work_queue.hpp"

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::scene {

/// What the prefabs of one world share.
struct PrefabContext {
    PoolDirectory& pools;
    Requests& requests;
    assets::Notices& notices;
    WorkQueue<PrefabEntry> queue{};
    std::size_t cutbacks = 0;  ///< That have not been carried out.
};

/// All that a world has of one prefab: its handle, its pools, the demands on them, and the requests that wait for it.
///
/// Only the *current* pool, that of the latest version, reuses its objects. The others go when they are empty. The
/// adapter may come back in to add pools, so only `step` and `remove_pools` remove any.
class PrefabEntry {
public:
    PrefabEntry(PrefabContext& context, std::string address);
    PrefabEntry(const PrefabEntry&) = delete;
    PrefabEntry& operator=(const PrefabEntry&) = delete;
    ~PrefabEntry();

    const std::string& address() const noexcept { return address_; }
    WorkQueue<PrefabEntry>::Member& in_queue() noexcept { return in_queue_; }

    /// Empty for the instances that name no prefab.
    const Handle<Prefab>& handle() const noexcept { return handle_; }
    void set_handle(Handle<Prefab> handle);

    const std::vector<PrefabPool*>& pools() const noexcept { return pools_; }
    PrefabPool* current() const noexcept { return current_; }
    std::size_t live() const noexcept;

    /// Makes the pool for the prefab's latest version, if it has none. Null if the prefab is not ready or was refused.
    PrefabPool* refresh() {
        if (handle_.version() != version_seen_) adopt_version();
        return current_;
    }
    Error why_no_pool() const;

    /// The pool of the instances whose tree of nodes is their own.
    PrefabPool& one_offs(Duration lifetime);
    /// A one-off object is never reused. True if there was an idle one to destroy.
    bool destroy_idle_one_off() const;

    /// Whoever withdraws or changes a demand must wake the entry.
    Demands& demands() noexcept { return demands_; }

    void want_for_game() {
        if (!game_demand_) game_demand_.set(demands_, Holder::game);
    }
    void make_persistent() { persistence_.set(demands_, Holder::persistence); }

    /// `scene` is the one that the instance will belong to, or null.
    RequestPtr spawn_later(std::optional<Duration> lifetime, std::shared_ptr<SceneMembers> scene);
    RequestPtr prewarm(std::size_t count);

    /// Also lets go of a prefab that is still loading, if nothing else waits for it.
    void cancel(const RequestPtr& request);
    void end_requests(const Error& error);

    /// Call after a despawn, which makes work if `pool` keeps no idle objects.
    void note_despawn(const PrefabPool& pool) noexcept {
        if (&pool != current_ || !(game_demand_ || demands_.any_scene())) in_queue_.wake();
    }

    /// A scene that was in play has gone, and takes with it what the game made of the pool.
    void shrink_after_scene();
    /// A scene that never came into play has gone, and leaves the pool with the objects that it `found`.
    void shrink_after_abandoned_scene(std::size_t found);

    /// What memory pressure can take.
    enum class Spare : std::uint8_t { nothing, idle_objects, whole_pool };
    Spare spare() const;
    void give_up(Spare what);

    /// Makes, spawns or destroys one object, or ends one request. False if there is nothing to do.
    bool step();
    /// Whether `step` may have work that nothing has announced.
    bool may_have_work() const noexcept;
    /// Whether it has no further use, once `step` has nothing to do.
    bool can_go() const;

    void remove_pools();

private:
    struct PendingSpawn {
        RequestPtr request;
        std::optional<Duration> lifetime;
        std::shared_ptr<SceneMembers> scene;
    };

    PoolSize size() const noexcept;
    bool is_persistent() const noexcept;
    bool is_empty() const;
    void set_cutback(std::optional<Cutback> cutback) noexcept;
    RequestPtr new_request(Goal goal, Holder holder, std::size_t objects);

    void adopt_version();
    void remove_pool(PrefabPool& pool);
    PendingSpawn take_first_spawn();
    RequestPtr take_first_prewarm();
    void cancel_if_dropped(const RequestPtr& request);

    bool forget_ended_requests();
    bool fail_next_request();
    bool serve_spawn();
    bool grow();
    bool drain_spare_pool();
    bool shrink();

    PrefabContext& context_;
    std::string address_;
    WorkQueue<PrefabEntry>::Member in_queue_;

    Handle<Prefab> handle_;
    Subscription on_loaded_;
    std::uint32_t version_seen_ = 0;
    std::optional<Error> refusal_;  // Why the adapter did not take that version.

    std::vector<PrefabPool*> pools_;
    PrefabPool* current_ = nullptr;
    PrefabPool* one_offs_ = nullptr;

    Demands demands_;
    Demand game_demand_;
    Demand persistence_;
    Demand new_version_;
    std::optional<Cutback> cutback_;

    std::list<PendingSpawn> spawns_;
    std::list<PendingSpawn>::iterator next_spawn_to_check_ = spawns_.end();
    std::multimap<std::size_t, RequestPtr> prewarms_;  // By count.
    bool warned_of_dropped_spawn_ = false;
};

}  // namespace larder::internal::scene
