#pragma once

#include <larder/core/result.hpp>
#include <larder/pool/options.hpp>
#include <larder/scene/component.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder {

class DecodeContext;

namespace internal::scene {
struct PrefabData;
}

struct PrefabNode {
    static constexpr std::size_t no_parent = static_cast<std::size_t>(-1);

    std::string name{};
    bool active = true;                   ///< As written. The adapter decides what an inactive node means.
    std::size_t parent = no_parent;       ///< An index into `Prefab::nodes`, lower than this node's own.
    std::vector<Component> components{};  ///< Sorted by name.

    /// Absent if the node has none of that name.
    const Component& component(std::string_view component_name) const noexcept;
};

/// A tree of nodes with components, with `extends` and overrides already applied. Immutable and cheap to copy, and a
/// copy keeps the assets that its components need. Any thread.
class Prefab {
public:
    /// Makes a prefab from a document in the `.prefab` format that names no other prefab. Inside a loader, pass its
    /// `context`, and each `$need` becomes a need of the asset; without one they are absent.
    static Result<Prefab> from_json(nlohmann::json document, DecodeContext* context = nullptr);

    /// The file that it was written in; empty if it had none.
    std::string_view address() const noexcept;

    /// The root first, and each node followed by its descendants, in the order written. Never empty.
    std::span<const PrefabNode> nodes() const noexcept;

    const PrefabNode& root() const noexcept { return nodes().front(); }
    std::string_view name() const noexcept { return root().name; }

    /// A component of the root; absent if it has none of that name.
    const Component& component(std::string_view component_name) const noexcept {
        return root().component(component_name);
    }

    /// The first node with that name, or null.
    const PrefabNode* find(std::string_view node_name) const noexcept;

    /// What the file's `pool` says.
    const PoolOptions& pool() const noexcept;

private:
    friend internal::scene::PrefabData;
    explicit Prefab(std::shared_ptr<const internal::scene::PrefabData> data) noexcept : data_(std::move(data)) {}

    std::shared_ptr<const internal::scene::PrefabData> data_;
};

}  // namespace larder
