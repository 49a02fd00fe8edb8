#pragma once

#include <larder/scene/any_world.hpp>
#include <larder/scene/detail/typed_backend.hpp>
#include <larder/scene/prefab.hpp>

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

namespace larder {

/// Spawns the game's objects from prefabs, out of pools that keep those prefabs loaded, and runs scenes. `AnyWorld`
/// has the calls that update, despawn and load scenes.
///
/// The adapter says what an object is. Only `prepare` is required; a plain struct needs nothing else.
///
///     Blueprint prepare(const Prefab&)         reads the JSON, once for each prefab and each overridden instance
///     Object create(const Blueprint&)          makes an inactive object; the default copies the blueprint
///     void reset(Object&, const Blueprint&)    makes an inactive object equal to the blueprint; the default assigns
///     void activate(Object&[, PoolId])         after `reset`, on each spawn
///     void deactivate(Object&[, PoolId])       on each despawn of an object that `activate` was called for
///     void destroy(Object&)                    before an inactive object's destructor
///
/// `prepare` and `create` may return a `Result`. The blueprint given to `reset` may be another than the one given to
/// `create`, with the same tree of nodes and other components. A prefab outlives its blueprint, and a blueprint lasts
/// until the objects made or reset from it are reset again. Every hook may spawn and despawn, though only
/// persistent instances while a scene is being emptied; what one throws is logged,
/// and fails the spawn if there is one.
template <class Adapter>
class World : public AnyWorld {
    using Backend = detail::TypedBackend<Adapter>;

public:
    using Object = typename Backend::Object;

    /// `assets` must outlive the world, and needs `add_scene_loaders` to load `.prefab` and `.scene` files.
    explicit World(Assets& assets, Adapter adapter = {}, WorldOptions options = {})
        : AnyWorld(assets, std::make_unique<Backend>(std::move(adapter)), std::move(options)) {}

    /// Deactivates and destroys every object, and cancels every request. No callback runs.
    ~World() {
        if (!clear()) detail::abort_with("a World was destroyed inside one of its own hooks or loops");
    }

    Adapter& adapter() noexcept { return static_cast<Backend&>(backend()).adapter; }

    /// Spawns at once if the prefab is resident, and otherwise loads it and spawns in a later `update`. The first use
    /// makes the pool. With an idle object in the pool, it reads no JSON and allocates nothing.
    Spawn<Object> spawn(std::string_view prefab, const SpawnOptions& options = {},
                        std::source_location from = std::source_location::current()) {
        return Spawn<Object>{spawn_any(prefab, options, from)};
    }

    /// Null unless `id` names a live instance. The pointer is good until that instance is despawned.
    Object* get(PoolId id) noexcept { return static_cast<Object*>(object(id)); }
    const Object* get(PoolId id) const noexcept { return static_cast<const Object*>(object(id)); }

    /// Calls `visit(Object&)` or `visit(Object&, PoolId)` on each live instance, pool by pool. It may spawn, despawn
    /// and loop again. None is visited twice or after its despawn, and one spawned meanwhile may be left out.
    template <class Visit>
    void for_each(Visit&& visit) {
        visit_pools<Object>(std::nullopt, visit);
    }
    template <class Visit>
    void for_each(Visit&& visit) const {
        visit_pools<const Object>(std::nullopt, visit);
    }

    /// The same for the instances of one prefab.
    template <class Visit>
    void for_each(std::string_view prefab, Visit&& visit) {
        visit_pools<Object>(prefab, visit);
    }
    template <class Visit>
    void for_each(std::string_view prefab, Visit&& visit) const {
        visit_pools<const Object>(prefab, visit);
    }

private:
    template <class Seen, class Visit>
    void visit_pools(std::optional<std::string_view> prefab, Visit& visit) const {
        using Entry = typename Backend::Entry;
        for (Loop loop{*this, prefab}; AnyPool* pool = loop.next();) {
            static_cast<Pool<Entry>*>(pool)->for_each(
                [&](Entry& entry, PoolId id) { detail::call_with(visit, static_cast<Seen&>(entry.object), id); });
        }
    }
};

}  // namespace larder
