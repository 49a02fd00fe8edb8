// The accessors of `Prefab` and `Scene`.
#include "scene/data.hpp"

#include <larder/assets/loader.hpp>

#include <algorithm>

namespace larder {

const Component& PrefabNode::component(std::string_view component_name) const noexcept {
    return internal::scene::find_component(components, component_name);
}

std::string_view Prefab::address() const noexcept {
    return *data_->address;
}

std::span<const PrefabNode> Prefab::nodes() const noexcept {
    return data_->tree.nodes;
}

const PrefabNode* Prefab::find(std::string_view node_name) const noexcept {
    const auto found = std::ranges::find(data_->tree.nodes, node_name, &PrefabNode::name);
    return found != data_->tree.nodes.end() ? &*found : nullptr;
}

const PoolOptions& Prefab::pool() const noexcept {
    return data_->pool;
}

Scene::Scene(std::shared_ptr<const internal::scene::SceneData> data) noexcept : data_(std::move(data)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;

// Freeing thousands of instances would overrun a frame.
Scene::~Scene() {
    constexpr std::size_t many_instances = 64;
    if (data_ && data_->instances.size() > many_instances) detail::free_on_worker(std::move(data_));
}

std::string_view Scene::name() const noexcept {
    return data_->name;
}

std::span<const Component> Scene::components() const noexcept {
    return data_->components;
}

const Component& Scene::component(std::string_view component_name) const noexcept {
    return internal::scene::find_component(data_->components, component_name);
}

std::span<const SceneInstance> Scene::instances() const noexcept {
    return data_->instances;
}

std::span<const ScenePool> Scene::pools() const noexcept {
    return data_->pools;
}

}  // namespace larder
