#pragma once

#include "prefab_format/component_data.hpp"
#include "prefab_format/document.hpp"
#include "prefab_format/pool_settings.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// A file as written: checked, with its references resolved, but not yet joined with the prefabs that it names.
namespace larder::internal::prefab_format {

inline constexpr std::size_t none = static_cast<std::size_t>(-1);

/// A prefab that the file names.
struct Base {
    std::string address{};
    Held prefab{};
};

struct DraftNode {
    std::optional<std::string> name{};
    std::optional<bool> active{};
    bool remove = false;
    std::size_t base = none;  ///< An index into `Draft::bases`.
    std::size_t parent = none;
    std::size_t ordinal = 0;                 ///< Its index in the array that it is written in.
    std::vector<ComponentPtr> components{};  ///< Sorted by name. A null one removes what is inherited.
};

struct DraftTree {
    std::vector<DraftNode> nodes{};  ///< Each before its descendants.
    bool is_instance = false;
    bool persist = false;

    JsonPath place_of(std::size_t node, const JsonPath& inside = {}) const;
};

struct DraftScenePool {
    std::size_t base = none;
    std::size_t prewarm = 0;
    bool persist = false;
};

/// All that a scene has but its instances.
struct DraftScene {
    std::string name{};
    std::vector<ComponentPtr> components{};
    std::vector<DraftScenePool> pools{};
};

struct Draft {
    Origin origin{};
    SharedName address{};
    std::vector<Base> bases{};
    std::vector<DraftTree> trees{};  ///< A prefab's one, or a scene's instances.
    std::optional<DraftPool> pool{};
    DraftScene scene{};
    std::uint64_t bytes = 0;  ///< What has been made from it so far, estimated.
};

/// Whoever is reading, in the game or in a build. It knows what the references in the file lead to.
class Host {
public:
    Host() = default;
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    virtual ~Host() = default;

    /// The address. Fails with `not_found` if the reference is stale.
    virtual Result<std::string> resolve(std::string_view reference) = 0;

    /// The reference has been resolved, and the file is needed.
    virtual Held need(std::string_view reference) = 0;
    virtual Held need_prefab(std::string_view reference) = 0;

    /// Whether the prefabs that the file names will be there when it is composed.
    virtual bool can_load_prefabs() const = 0;
    virtual bool cancelled() const = 0;
};

/// These give the first mistake. Without a `host`, references are only made into addresses.
Result<Draft> draft_prefab(Json document, Origin origin, Host* host);
Result<Draft> draft_scene(Json document, Origin origin, Host* host);

}  // namespace larder::internal::prefab_format
