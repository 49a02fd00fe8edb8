#include "scene/compose.hpp"

namespace larder::internal::scene {

using prefab_format::Base;
using prefab_format::Draft;

static_assert(prefab_format::none == PrefabNode::no_parent);
static_assert(prefab_format::PoolSettings::no_max == PoolOptions::no_max);
static_assert(prefab_format::max_pool_objects == detail::IdParts::slot_limit);

struct LoadedModel {
    using Node = PrefabNode;

    static Component component_of(prefab_format::ComponentPtr data) noexcept {
        Component component;
        component.data_ = std::move(data);
        return component;
    }
    static const prefab_format::ComponentData& data_of(const Component& component) noexcept { return *component.data_; }

    static const Prefab& prefab_of(const Base& base) { return **static_cast<const Need<Prefab>*>(base.prefab.get()); }
    static const prefab_format::Tree<Node>& tree_of(const Base& base) { return PrefabData::of(prefab_of(base)).tree; }
};

namespace {

Prefab prefab_from(const Draft& draft, prefab_format::Tree<PrefabNode>&& tree) {
    const PoolOptions pool{.prewarm = tree.pool.prewarm,
                           .max = tree.pool.max,
                           .when_full = tree.pool.recycle_oldest ? WhenFull::recycle_oldest : WhenFull::refuse,
                           .lifetime = tree.pool.lifetime,
                           .shrink_after = tree.pool.shrink_after,
                           .persist = tree.pool.persist};
    return PrefabData{draft.address, std::move(tree), pool}.seal();
}

}  // namespace

Result<Prefab> make_prefab(Draft& draft) {
    auto tree = prefab_format::compose_prefab<LoadedModel>(draft);
    if (!tree) return tree.error();
    return prefab_from(draft, *std::move(tree));
}

Result<void> add_next_instance(Draft& draft, SceneData& scene) {
    std::vector<SceneInstance>& instances = scene.instances;
    instances.reserve(draft.trees.size());
    if ((instances.size() + 1) % SceneData::instances_per_relief == 0) scene.reliefs.emplace_back();
    const prefab_format::DraftTree& written = draft.trees[instances.size()];
    auto own = prefab_format::compose_instance<LoadedModel>(draft, written);
    if (!own) return own.error();
    const std::size_t base = written.nodes.front().base;
    const bool overridden = own->has_value();
    instances.push_back({overridden ? prefab_from(draft, std::move(**own)) : LoadedModel::prefab_of(draft.bases[base]),
                         base != prefab_format::none ? draft.bases[base].address : "", overridden, written.persist});
    return {};
}

Scene make_scene(Draft& draft, SceneData&& scene) {
    scene.name = std::move(draft.scene.name);
    for (prefab_format::ComponentPtr& component : draft.scene.components) {
        scene.components.push_back(LoadedModel::component_of(std::move(component)));
    }
    for (const prefab_format::DraftScenePool& pool : draft.scene.pools) {
        scene.pools.push_back({draft.bases[pool.base].address, pool.prewarm, pool.persist});
    }
    return SceneData::seal(std::make_shared<SceneData>(std::move(scene)));
}

}  // namespace larder::internal::scene
