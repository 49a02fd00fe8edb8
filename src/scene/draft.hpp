#pragma once

#include "scene/data.hpp"
#include "scene/document.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// A file as written: checked, with its references resolved, but not yet joined with the prefabs that it names.
namespace larder::internal::scene {

inline constexpr std::size_t none = PrefabNode::no_parent;

/// A prefab that the file names.
struct Base {
    std::string address{};
    Need<Prefab> prefab{};
};

struct DraftNode {
    std::optional<std::string> name{};
    std::optional<bool> active{};
    bool remove = false;
    std::size_t base = none;  ///< An index into `Draft::bases`.
    std::size_t parent = none;
    std::size_t ordinal = 0;              ///< Its index in the array that it is written in.
    std::vector<Component> components{};  ///< Sorted by name. A null one removes what is inherited.
};

struct DraftTree {
    std::vector<DraftNode> nodes{};  ///< Each before its descendants.
    bool is_instance = false;
    bool persist = false;

    Place place_of(std::size_t node, const Place& inside = {}) const;
};

/// What is left out is inherited.
struct DraftPool {
    std::optional<std::size_t> prewarm{};
    std::optional<std::size_t> max{};
    std::optional<WhenFull> when_full{};
    std::optional<Duration> lifetime{};
    std::optional<Duration> shrink_after{};
    std::optional<bool> persist{};
};

struct Draft {
    Origin origin{};
    SharedName address{};
    std::vector<Base> bases{};
    std::vector<DraftTree> trees{};  ///< A prefab's one, or a scene's instances.
    std::optional<DraftPool> pool{};
    SceneData scene{};        ///< All but the instances.
    std::uint64_t bytes = 0;  ///< What has been made from it so far, estimated.
};

struct DraftOptions {
    DecodeContext* context = nullptr;  ///< Gets the needs.
    bool may_name_prefabs = false;     ///< Whether a `finish` step follows, in which they are ready.
};

Result<Draft> draft_prefab(Json document, Origin origin, const DraftOptions& options);
Result<Draft> draft_scene(Json document, Origin origin, const DraftOptions& options);

}  // namespace larder::internal::scene
