#pragma once

#include <larder/scene/prefab.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace larder {

namespace internal::scene {
struct SceneData;
}

struct SceneInstance {
    Prefab prefab;            ///< With the instance's overrides applied.
    std::string address{};    ///< Of the prefab that it names; empty if it is written in place.
    bool overridden = false;  ///< Whether it may differ from that prefab.
    bool persist = false;     ///< It stays when the scene is unloaded.
};

struct ScenePool {
    std::string address{};  ///< Of the prefab.
    std::size_t prewarm = 0;
    bool persist = false;  ///< It is not shrunk when the scene is unloaded.
};

/// What a `.scene` file says. `World::load_scene` brings it into play. Immutable; any thread.
class Scene {
public:
    /// Makes a scene from a document in the `.scene` format that names no prefab, as `Prefab::from_json` does.
    static Result<Scene> from_json(nlohmann::json document, DecodeContext* context = nullptr);

    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    std::string_view name() const noexcept;

    /// The scene's own components, such as its music or the next level. Sorted by name.
    std::span<const Component> components() const noexcept;
    const Component& component(std::string_view component_name) const noexcept;

    /// In the order written.
    std::span<const SceneInstance> instances() const noexcept;
    std::span<const ScenePool> pools() const noexcept;

private:
    friend internal::scene::SceneData;
    explicit Scene(std::shared_ptr<const internal::scene::SceneData> data) noexcept;

    std::shared_ptr<const internal::scene::SceneData> data_;
};

}  // namespace larder
