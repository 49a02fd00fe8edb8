#pragma once

#include "scene/heap_relief.hpp"

#include <larder/scene/scene.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// What the public value types point to.
namespace larder::internal::scene {

using SharedName = std::shared_ptr<const std::string>;

struct ComponentData {
    std::string name{};
    nlohmann::json value{};
    std::map<std::string, Need<>, std::less<>> needs{};  ///< By address.
    SharedName file{};                                   ///< The last one to write to it.
    std::uint64_t bytes = 0;                             ///< An estimate.

    static const ComponentData& of(const Component& component) noexcept { return *component.data_; }

    /// Fills in `bytes`.
    Component seal() &&;

    /// This component with `patch` applied as a JSON merge patch.
    Component patched(const ComponentData& patch) const;
};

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
    SharedName address{};
    std::vector<PrefabNode> nodes{};
    PoolOptions pool{};
    std::uint64_t tree_bytes = 0;  ///< What a copy of `nodes` takes. Components are shared, and not counted.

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
