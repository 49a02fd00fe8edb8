#include "scene/scene_plan.hpp"

#include "prefab_format/composer.hpp"

#include <algorithm>

namespace larder::internal::scene {
namespace {

/// Whether an instance can reuse the objects of its prefab's pool.
bool fits_pool(const SceneInstance& instance, const PrefabEntry& entry) {
    if (entry.current() == nullptr) return false;
    return !instance.overridden || prefab_format::same_shape(instance.prefab.nodes(), entry.current()->prefab->nodes());
}

float share_of(std::size_t done, std::size_t total) noexcept {
    return total == 0 ? 1 : static_cast<float>(done) / static_cast<float>(total);
}

}  // namespace

ScenePlan::ScenePlan(PrefabTable& prefabs, PoolDirectory& pools, Handle<Scene> handle, bool additive,
                     const std::source_location& from)
    : prefabs_(prefabs),
      pools_(pools),
      handle_(std::move(handle)),
      scene_(handle_.pin()),
      additive_(additive),
      from_(from) {
    ids_.reserve(scene_->instances().size());
}

void ScenePlan::Claim::raise_to(std::size_t objects) {
    demand.set(entry->demands(), Holder::coming_scene, std::max(objects, demand.objects()));
}

Error ScenePlan::at_instance(std::size_t index, const Error& error) const {
    return prefab_format::at_instance(handle_.address(), index, error);
}

const AnyHandle* ScenePlan::awaited() const noexcept {
    const AnyHandle* newest = claims_.empty() ? nullptr : &claims_.back().entry->handle();
    return newest != nullptr && newest->pending() ? newest : nullptr;
}

float ScenePlan::share_prepared() const noexcept {
    const float warm = claims_warm_ == 0 ? 0 : share_of(claims_warm_, claims_.size());
    return (share_of(instances_planned_, scene_->instances().size()) + warm) / 2;
}

Result<bool> ScenePlan::prepare_next() {
    Result<void> done;
    if (pools_planned_ < scene_->pools().size()) {
        done = plan_pool();
    } else if (instances_planned_ < scene_->instances().size()) {
        done = plan_instance();
    } else if (claims_warm_ < claims_.size()) {
        done = warm_pool();
    } else {
        return false;
    }
    if (!done) return done.error();
    return true;
}

Result<ScenePlan::Claim*> ScenePlan::claim(std::string_view address) {
    PrefabEntry* entry = address.empty() ? &prefabs_.in_place() : prefabs_.find(address);
    auto known = claim_of_.find(entry);
    if (known == claim_of_.end()) {
        if (!address.empty()) entry = &prefabs_.obtain(address, from_);
        Claim& added = claims_.emplace_back();
        added.entry = entry;
        added.found = entry->current() != nullptr ? entry->current()->total() : 0;
        added.raise_to(0);
        known = claim_of_.emplace(entry, &added).first;
    }
    if (entry->handle().pending()) return nullptr;
    if (!address.empty() && entry->refresh() == nullptr) return entry->why_no_pool();
    return known->second;
}

Result<void> ScenePlan::plan_pool() {
    const ScenePool& pool = scene_->pools()[pools_planned_];
    const Result<Claim*> claimed = claim(pool.address);
    if (!claimed) return claimed.error();
    if (*claimed == nullptr) return {};
    (*claimed)->raise_to(pool.prewarm);
    (*claimed)->persist |= pool.persist;
    ++pools_planned_;
    return {};
}

Result<void> ScenePlan::plan_instance() {
    const std::size_t index = instances_planned_;
    const SceneInstance& instance = scene_->instances()[index];
    const Result<Claim*> found = claim(instance.address);
    if (!found) return found.error();
    if (*found == nullptr) return {};
    Claim& claimed = **found;
    if (fits_pool(instance, *claimed.entry)) {
        claimed.raise_to(++claimed.instances);
        if (const std::size_t max = claimed.entry->current()->prefab->pool().max; claimed.instances > max) {
            return at_instance(index, prefab_format::too_many_instances(instance.address, max));
        }
    }
    Result<detail::ErasedBlueprint> own = instance.overridden ? pools_.prepare(instance.prefab) : nullptr;
    if (!own) return at_instance(index, own.error());
    ready_.push_back({claimed.entry, *std::move(own)});
    ++instances_planned_;
    return {};
}

Result<void> ScenePlan::warm_pool() {
    const Claim& claimed = claims_[claims_warm_];
    if (const PrefabPool* pool = claimed.entry->current()) {
        // A scene that replaces others gets their objects.
        const std::size_t count = additive_ ? claimed.entry->demands().scene_objects() : claimed.demand.objects();
        const std::size_t goal = warm_size(count, pool->prefab->pool());
        if (pool->total() < goal) return pool->grow_towards(goal);
    }
    ++claims_warm_;
    return {};
}

bool ScenePlan::persist_next() {
    for (std::size_t looks = 0; looks < looks_per_step && claims_persisted_ < claims_.size(); ++looks) {
        const Claim& claimed = claims_[claims_persisted_++];
        if (claimed.persist) claimed.entry->make_persistent();
    }
    return claims_persisted_ < claims_.size();
}

Result<bool> ScenePlan::spawn_next(SceneMembers& members, PersistentInstances& persistent) {
    if (ready_.empty()) return false;
    const std::size_t index = ids_.size();
    const SceneInstance& instance = scene_->instances()[index];
    PrefabEntry& entry = *ready_.front().entry;
    if (instance.overridden && entry.destroy_idle_one_off()) return true;
    entry.refresh();
    detail::ErasedBlueprint own = std::move(ready_.front().own);
    ready_.pop_front();

    PoolId* earlier = instance.persist ? &persistent[{std::string{handle_.address()}, index}] : nullptr;
    if (const PrefabPool* pool = earlier != nullptr ? pools_.owner_of(*earlier) : nullptr;
        pool != nullptr && pool->entry == &entry && pool->objects().contains(*earlier)) {
        ids_.push_back(*earlier);
        return true;
    }
    const PrefabPool& pool =
        fits_pool(instance, entry) ? *entry.current() : entry.one_offs(instance.prefab.pool().lifetime);
    const PoolId id = pool.instances->spawn(std::move(own), std::nullopt, instance.persist ? nullptr : members.ring());
    if (earlier != nullptr) *earlier = id;
    ids_.push_back(id);
    if (!id) return at_instance(index, pool.why_refused(id));
    return true;
}

bool ScenePlan::settle_next() {
    for (std::size_t looks = 0; looks < looks_per_step && claims_settled_ < claims_.size(); ++looks) {
        Claim& claimed = claims_[claims_settled_++];
        claimed.demand.set(claimed.entry->demands(), Holder::active_scene, claimed.demand.objects());
        claimed.entry->in_queue().wake();
    }
    return claims_settled_ < claims_.size();
}

bool ScenePlan::release_next(bool was_in_play) {
    if (!ready_.empty()) {
        const ReadyInstance dropped = std::move(ready_.back());
        ready_.pop_back();
        return true;
    }
    if (claims_.empty()) return false;
    PrefabEntry& entry = *claims_.back().entry;
    const std::size_t found = claims_.back().found;
    claim_of_.erase(&entry);
    claims_.pop_back();
    if (was_in_play) {
        entry.shrink_after_scene();
    } else {
        entry.shrink_after_abandoned_scene(found);
    }
    return true;
}

}  // namespace larder::internal::scene
