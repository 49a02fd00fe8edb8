#pragma once

#include "scene/tickets.hpp"

#include <larder/assets/assets.hpp>
#include <larder/pool/any_pool.hpp>
#include <larder/scene/prefab.hpp>

#include <list>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace larder::internal::scene {

/// One pool of a kind. Only the kind's `current` one reuses its objects; the others go when they are empty.
struct KindPool {
    std::unique_ptr<detail::InstancePool> instances;
    Kind* kind;
    std::optional<Prefab> prefab;  ///< None in a pool of one-off instances.

    AnyPool& objects() const noexcept { return instances->objects(); }
    std::size_t idle() const { return objects().stats().idle; }
    std::size_t total() const { return objects().size() + idle(); }
};

/// A spawn or a prewarm that waits for its prefab.
struct Waiter {
    TicketPtr ticket;
    std::optional<Duration> lifetime{};
    std::shared_ptr<SceneRun> scene{};  ///< The one that the instance will belong to.
};

/// All that a world has of one prefab. It stays at its address until a step removes it.
struct Kind {
    std::string address{};
    std::vector<std::string> spellings{};  ///< Empty for the kind of the instances that name no prefab.
    Handle<Prefab> handle{};
    std::uint32_t version_seen = 0;
    std::optional<Error> refusal{};  ///< Why the adapter did not take that version.

    KindPool* current = nullptr;
    KindPool* one_offs = nullptr;  ///< Instances whose tree of nodes is their own.
    std::vector<KindPool*> pools{};

    std::list<Waiter> spawns{};
    std::vector<TicketPtr> prewarms{};
    std::size_t warm_to = 0;               ///< Zero once reached.
    std::optional<std::size_t> trim_to{};  ///< None once reached.

    std::size_t claims = 0;           ///< Scenes that use it,
    std::size_t claimed_objects = 0;  ///< the objects that they want,
    std::size_t coming_scenes = 0;    ///< and how many of those scenes are not yet active.

    std::uint64_t last_used = 0;  ///< The update in which the game last asked for it; zero if it never did.
    bool persist = false;
    bool unwanted = false;  ///< It goes when its last instance does.
    bool queued = false;
    bool warned = false;

    std::size_t live() const noexcept;
};

/// A world's pools: when they are made, filled, replaced, shrunk and removed. Whatever runs the adapter may come back
/// in to add kinds and pools, so only `step` and `clear` remove any.
class PoolSet {
public:
    PoolSet(Assets& assets, std::unique_ptr<detail::Backend> backend, Notices& notices,
            std::pmr::memory_resource* memory);

    detail::Backend& backend() const noexcept { return *backend_; }
    const std::vector<std::unique_ptr<KindPool>>& pools() const noexcept { return pools_; }
    KindPool* owner(PoolId id) const noexcept;

    /// By any spelling.
    Kind* find(std::string_view address) const;

    /// Requests the prefab if the kind is new, or if its last request failed.
    Kind& obtain(std::string_view address, const std::source_location& from);
    Kind& in_place_kind();

    /// Notes that the game itself wants the kind.
    void touch(Kind& kind) const noexcept {
        kind.last_used = updates_;
        kind.unwanted = false;
    }

    /// Makes the pool for the prefab's latest version, if it has none. Null if the prefab is not ready or was refused.
    KindPool* refresh(Kind& kind) {
        if (kind.handle.version() != kind.version_seen) adopt_version(kind);
        return kind.current;
    }
    static Error why_no_pool(const Kind& kind);
    static Error why_refused(const KindPool& pool, PoolId id);

    KindPool& one_offs(Kind& kind, Duration lifetime);
    Result<detail::ErasedBlueprint> prepare(const Prefab& prefab);

    /// Makes one object unless the pool has `count`. True if it did.
    static Result<bool> warm_one(KindPool& pool, std::size_t count);

    /// Shrinks a kind over the next steps to what scenes claim, or to `keep` if that is more.
    void trim(Kind& kind, std::size_t keep = 0);
    void trim_all();
    bool trimming() const noexcept { return trimming_ != 0; }

    /// Lets go of a prefab that is still loading if nothing waits for it any more.
    void abandon(Kind& kind);

    void wake(Kind& kind);
    void note_pressure() noexcept { pressure_ = true; }
    void begin_update();
    void wake_all();
    bool step();
    void clear();

private:
    struct Hash {
        using is_transparent = void;
        std::size_t operator()(std::string_view text) const noexcept { return std::hash<std::string_view>{}(text); }
    };

    void adopt_version(Kind& kind);
    KindPool& add_pool(Kind& kind, const detail::ErasedBlueprint& blueprint, PoolOptions options);
    void remove_pool(KindPool& pool);
    void remove_kind(Kind& kind);
    void set_trim(Kind& kind, std::optional<std::size_t> keep) noexcept;
    void end_waiters(Kind& kind, const Error& error);
    void relieve_pressure();

    bool tend(Kind& kind);
    void forget_dropped_spawns(Kind& kind);
    void drop_spawn(Kind& kind, const TicketPtr& ticket);
    bool serve_spawn(Kind& kind);
    bool drain_spare_pool(Kind& kind);
    bool warm(Kind& kind);
    bool shrink(Kind& kind);

    Assets& assets_;
    std::unique_ptr<detail::Backend> backend_;
    Notices& notices_;
    std::pmr::memory_resource* memory_;

    std::vector<std::unique_ptr<Kind>> kinds_;
    std::unordered_map<std::string, Kind*, Hash, std::equal_to<>> by_address_;
    Kind* in_place_ = nullptr;
    std::vector<std::unique_ptr<KindPool>> pools_;  // Oldest first.
    std::unordered_map<std::uint32_t, KindPool*> by_tag_;

    std::list<Kind*> busy_;
    std::size_t trimming_ = 0;
    std::uint64_t updates_ = 1;
    bool pressure_ = false;
};

}  // namespace larder::internal::scene
