#pragma once

#include "assets/support/heap_relief.hpp"
#include "prefab_format/composer.hpp"

#include <larder/scene/scene.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

// What the public value types point to.
namespace larder::internal::scene {

using prefab_format::Json;

/// In components that are sorted by name; absent if there is none.
const Component& find_component(std::span<const Component> components, std::string_view name) noexcept;

/// While it lives, it gets the first field that this thread rejects.
class RejectionScope {
public:
    RejectionScope() noexcept;
    RejectionScope(const RejectionScope&) = delete;
    RejectionScope& operator=(const RejectionScope&) = delete;
    ~RejectionScope();

    std::optional<Error> first;

private:
    RejectionScope* outer_;
};

struct PrefabData {
    prefab_format::SharedName address{};
    prefab_format::Tree<PrefabNode> tree{};
    PoolOptions pool{};  ///< What `tree.pool` says.

    static const PrefabData& of(const Prefab& prefab) noexcept { return *prefab.data_; }
    Prefab seal() && { return Prefab{std::make_shared<PrefabData>(std::move(*this))}; }
};

struct SceneData {
    static constexpr std::size_t instances_per_relief = 256;

    SceneData() = default;
    SceneData(SceneData&&) noexcept = default;
    SceneData& operator=(SceneData&&) = delete;
    ~SceneData() {
        for (; !reliefs.empty(); reliefs.pop_back()) {
            while (instances.size() > (reliefs.size() - 1) * instances_per_relief) instances.pop_back();
        }
    }

    std::string name{};
    std::vector<Component> components{};
    std::vector<SceneInstance> instances{};
    std::vector<ScenePool> pools{};
    std::vector<HeapRelief> reliefs{};

    static Scene seal(std::shared_ptr<const SceneData> data) noexcept { return Scene{std::move(data)}; }
};

}  // namespace larder::internal::scene
