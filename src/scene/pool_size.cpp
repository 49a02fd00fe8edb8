#include "scene/pool_size.hpp"

#include <algorithm>

namespace larder::internal::scene {

void Demand::set(Demands& demands, Holder holder, std::size_t objects) {
    if (holder == Holder::prewarm) demands.prewarms_.insert(objects);
    withdraw();
    Demands::Total& total = demands.totals_[static_cast<std::size_t>(holder)];
    ++total.holders;
    total.objects += objects;
    demands_ = &demands;
    objects_ = objects;
    holder_ = holder;
}

void Demand::withdraw() noexcept {
    if (demands_ == nullptr) return;
    if (holder_ == Holder::prewarm) demands_->prewarms_.erase(demands_->prewarms_.find(objects_));
    Demands::Total& total = demands_->totals_[static_cast<std::size_t>(holder_)];
    --total.holders;
    total.objects -= objects_;
    demands_ = nullptr;
    objects_ = 0;
}

std::size_t warm_size(std::size_t count, const PoolOptions& prefab) noexcept {
    return std::min({std::max(count, prefab.prewarm), prefab.max, std::size_t{detail::IdParts::slot_limit}});
}

PoolSize size_pool(const Demands& demands, const PoolOptions& prefab, const std::optional<Cutback>& cutback) noexcept {
    const bool wanted = demands.any(Holder::game) || demands.any(Holder::persistence) || prefab.persist ||
                        demands.any_request() || demands.any_scene();
    if (!wanted) return {.at_least = 0, .at_most = 0, .wanted = false};

    const std::size_t asked_for = demands.any(Holder::prewarm) ? warm_size(demands.largest_prewarm(), prefab) : 0;
    std::size_t at_most = PoolOptions::no_max;
    if (cutback && cutback->cause == Cutback::Cause::scene_left) {
        at_most = std::max({cutback->keep, asked_for, demands.scene_objects(), prefab.prewarm});
    } else if (cutback) {
        // Only what is about to be used is spared.
        at_most = std::max({cutback->keep, asked_for, demands.any(Holder::coming_scene) ? demands.scene_objects() : 0});
    }
    const std::size_t refill =
        demands.any(Holder::new_version) ? warm_size(demands.objects(Holder::new_version), prefab) : 0;
    return {.at_least = std::max(asked_for, std::min(refill, at_most)), .at_most = at_most};
}

}  // namespace larder::internal::scene
