#include "workloads.hpp"

#include <entt/entity/storage.hpp>

namespace larder::bench {
namespace {

/// With this, EnTT leaves holes and keeps addresses stable, as a pool does. Without it, EnTT keeps objects packed.
template <class T>
struct Pinned : T {
    static constexpr bool in_place_delete = true;
};

/// Uses EnTT's storages directly, which is faster than going through a registry.
template <class T, class Component>
class EnttStore {
public:
    using Handle = entt::entity;

    EnttStore(T prototype, std::size_t capacity) : prototype_{std::move(prototype)} {
        entities_.reserve(capacity);
        objects_.reserve(capacity);
    }

    Handle add() {
        const Handle entity = entities_.generate();
        objects_.emplace(entity, prototype_);
        return entity;
    }
    T& at(Handle handle) { return objects_.get(handle); }
    void remove(Handle handle) {
        objects_.erase(handle);
        entities_.erase(handle);
    }

    Handle spawn(std::uint32_t frames) {
        const Handle entity = add();
        at(entity).frames_left = frames;
        return entity;
    }
    void kill(Handle handle) { remove(handle); }
    void step() {
        for (auto [entity, particle] : objects_.each()) {
            if (!is_hole(entity) && !particle.age_and_move()) remove(entity);
        }
    }
    template <class Visit>
    void each(Visit visit) {
        for (auto [entity, particle] : objects_.each()) {
            if (!is_hole(entity)) visit(particle);
        }
    }

private:
    static bool is_hole(Handle entity) { return !std::is_same_v<T, Component> && entity == entt::tombstone; }

    Component prototype_;
    entt::storage<entt::entity> entities_;
    entt::storage<Component> objects_;
};

template <class T>
using PackedStore = EnttStore<T, T>;
template <class T>
using PinnedStore = EnttStore<T, Pinned<T>>;

}  // namespace

std::vector<Entrant> entt_entrants() {
    return {{"EnTT, packed", start<PackedStore>}, {"EnTT, in place", start<PinnedStore>}};
}

}  // namespace larder::bench
