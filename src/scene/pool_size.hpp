#pragma once

#include <larder/pool/options.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>

// How large a prefab's pool should be. Whoever wants the pool registers a `Demand`, and `size_pool` alone decides.
namespace larder::internal::scene {

enum class Holder : std::uint8_t {
    game,          ///< It has spawned or prewarmed the prefab since a scene last took the pool with it.
    persistence,   ///< A prewarm or a scene said that the pool is to outlast scenes.
    spawn,         ///< A spawn waits for the prefab.
    prewarm,       ///< A prewarm has not reached its count.
    new_version,   ///< The prefab has just loaded or reloaded, and its pool is to be as warm as the last.
    coming_scene,  ///< A scene that uses the prefab is not yet active.
    active_scene,
};

/// The sum of the demands on one pool.
class Demands {
public:
    bool any(Holder holder) const noexcept { return of(holder).holders != 0; }
    bool any_scene() const noexcept { return any(Holder::coming_scene) || any(Holder::active_scene); }
    bool any_request() const noexcept { return any(Holder::spawn) || any(Holder::prewarm); }

    std::size_t objects(Holder holder) const noexcept { return of(holder).objects; }
    std::size_t scene_objects() const noexcept { return objects(Holder::coming_scene) + objects(Holder::active_scene); }
    std::size_t largest_prewarm() const noexcept { return prewarms_.empty() ? 0 : *prewarms_.rbegin(); }

private:
    friend class Demand;

    struct Total {
        std::size_t holders = 0;
        std::size_t objects = 0;
    };

    const Total& of(Holder holder) const noexcept { return totals_[static_cast<std::size_t>(holder)]; }

    std::array<Total, static_cast<std::size_t>(Holder::active_scene) + 1> totals_{};
    std::multiset<std::size_t> prewarms_;
};

/// One holder's part of `Demands`, which must outlive it unless it is withdrawn.
class Demand {
public:
    Demand() noexcept = default;
    Demand(const Demand&) = delete;
    Demand& operator=(const Demand&) = delete;
    ~Demand() { withdraw(); }

    /// Replaces what it demanded before.
    void set(Demands& demands, Holder holder, std::size_t objects = 0);
    void withdraw() noexcept;

    explicit operator bool() const noexcept { return demands_ != nullptr; }
    std::size_t objects() const noexcept { return objects_; }

private:
    Demands* demands_ = nullptr;
    std::size_t objects_ = 0;
    Holder holder_ = Holder::game;
};

/// An order to destroy idle objects, which lasts until it has been carried out. Without one, a pool that anyone wants
/// keeps all that it has grown to.
struct Cutback {
    enum class Cause : std::uint8_t { scene_left, memory_pressure };

    Cause cause = Cause::scene_left;
    std::size_t keep = 0;  ///< Objects to spare, whatever the demands.
};

/// Counts are of live and idle objects together.
struct PoolSize {
    std::size_t at_least = 0;
    std::size_t at_most = PoolOptions::no_max;
    bool wanted = true;  ///< Otherwise the pool, and its hold on the prefab, go with the last instance.

    friend bool operator==(const PoolSize&, const PoolSize&) = default;
};

/// `prefab` is what the prefab's file says of its pool.
PoolSize size_pool(const Demands& demands, const PoolOptions& prefab, const std::optional<Cutback>& cutback) noexcept;

/// How many objects satisfy someone who asks for `count`.
std::size_t warm_size(std::size_t count, const PoolOptions& prefab) noexcept;

}  // namespace larder::internal::scene
