#pragma once

// Spawns prefabs into an EnTT registry. Compiles in the game's project, against the game's own EnTT.
#include <larder/integrations/detail/entt_parts.hpp>
#include <larder/scene/world.hpp>

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace larder {

/// The component that every spawned entity has.
struct EnttNode {
    PoolId instance{};                 ///< What `despawn` takes.
    entt::entity parent = entt::null;  ///< Null for the root.
    const PrefabNode* node = nullptr;  ///< Its name and JSON. Valid while the entity is.
};

/// The tag of an entity whose node, or one above it, has `"active": false`.
struct EnttInactive {};

/// One instance of a prefab: an entity for each node.
class EnttInstance {
public:
    entt::entity root() const noexcept { return entities_.front(); }

    /// In the order of `Prefab::nodes`.
    std::span<const entt::entity> entities() const noexcept { return entities_; }

    /// The entity of the first node with that name, or null.
    entt::entity find(std::string_view name) const noexcept {
        const PrefabNode* node = plan_->prefab->find(name);
        return node != nullptr ? entities_[node - plan_->prefab->nodes().data()] : entt::entity{entt::null};
    }

private:
    friend class EnttAdapter;

    const detail::EnttPlan* plan_ = nullptr;
    std::vector<entt::entity> entities_;
    std::vector<detail::EnttSparePtr> spares_;
};

/// The adapter of a `World` whose objects are entities. An idle instance has no entities, so no view or group meets
/// it, and an entity that the game kept stops being valid. What it keeps for reuse is its components' buffers.
/// The registry must outlive the world. As in EnTT itself, a listener must not destroy or despawn the entity that it
/// is called for. Owner thread.
class EnttAdapter {
public:
    explicit EnttAdapter(entt::registry& registry) noexcept : registry_(&registry) {}

    /// Makes the component `name` a `T`, which `read(const Component&)` returns once for each prefab. `T` must be
    /// copyable. An entity gets its components in the order in which they were mapped. Map before the first spawn.
    template <class T, class Read>
    EnttAdapter& map(std::string name, Read read) {
        return add(std::move(name), type_id<T>(),
                   [registry = registry_, call = std::move(read)](const Component& component) mutable {
                       return std::make_unique<detail::TypedEnttPart<T>>(*registry, call(component));
                   });
    }

    /// The same for a tag, or for a type that has a `from_json`.
    template <class T>
    EnttAdapter& map(std::string name) {
        return map<T>(std::move(name), []([[maybe_unused]] const Component& component) {
            if constexpr (std::is_empty_v<T>) {
                return T{};
            } else {
                return component.get<T>({});
            }
        });
    }

    /// A component that is not mapped fails its prefab, unless it is ignored: by name, or with no name all of them.
    EnttAdapter& ignore(std::string name) { return add(std::move(name), {}, nullptr); }
    EnttAdapter& ignore() noexcept {
        ignores_unmapped_ = true;
        return *this;
    }

    // What `World` calls.

    Result<detail::EnttPlan> prepare(const Prefab& prefab) {
        detail::EnttPlan plan{&prefab, &registry_->storage<EnttNode>()};
        const std::span<const PrefabNode> nodes = prefab.nodes();
        std::vector<std::pair<const Mapping*, const Component*>> mapped;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const PrefabNode& node = nodes[index];
            if (const Result<void> found = find_mappings(node, mapped); !found) return found.error();
            for (const auto& [mapping, component] : mapped) plan.add(index, mapping->make(*component));
            if (!node.active || std::ranges::binary_search(plan.inactive, node.parent)) plan.inactive.push_back(index);
        }
        return plan;
    }

    static EnttInstance create(const detail::EnttPlan& plan) {
        EnttInstance instance;
        instance.entities_.resize(plan.prefab->nodes().size(), entt::null);
        reset(instance, plan);
        return instance;
    }

    static void reset(EnttInstance& instance, const detail::EnttPlan& plan) {
        instance.plan_ = &plan;
        instance.spares_.resize(plan.buffered.size());
        for (const detail::EnttPart* part : plan.buffered) part->refill(instance.spares_[part->spare]);
    }

    void activate(EnttInstance& instance, PoolId id) {
        const detail::EnttPlan& plan = *instance.plan_;
        const std::span<const PrefabNode> nodes = plan.prefab->nodes();
        const std::span<entt::entity> entities = instance.entities_;
        auto& links = static_cast<entt::registry::storage_for_type<EnttNode>&>(*plan.links);
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const entt::entity parent = index == 0 ? entt::entity{entt::null} : entities[nodes[index].parent];
            entities[index] = registry_->create();
            links.emplace(entities[index], id, parent, &nodes[index]);
        }
        for (const std::size_t node : plan.inactive) registry_->emplace<EnttInactive>(entities[node]);
        for (const auto& part : plan.parts) part->give(entities[part->node], instance.spares_.data());
    }

    void deactivate(EnttInstance& instance) {
        for (const detail::EnttPart* part : instance.plan_->buffered) {
            part->take_back(instance.entities_[part->node], instance.spares_[part->spare]);
        }
        for (std::size_t index = instance.entities_.size(); index-- > 0;) {
            const entt::entity entity = std::exchange(instance.entities_[index], entt::null);
            if (registry_->valid(entity)) registry_->destroy(entity);
        }
    }

private:
    using Make = std::function<std::unique_ptr<detail::EnttPart>(const Component&)>;

    struct Mapping {
        std::size_t order;
        TypeId type;
        Make make;  // Empty if the component is ignored.
    };

    EnttAdapter& add(std::string name, TypeId type, Make make) {
        mappings_.insert_or_assign(std::move(name), Mapping{mapped_count_++, type, std::move(make)});
        return *this;
    }

    Result<void> find_mappings(const PrefabNode& node,
                               std::vector<std::pair<const Mapping*, const Component*>>& mapped) {
        mapped.clear();
        for (const Component& component : node.components) {
            const auto found = mappings_.find(component.name());
            const auto refuse = [&](const char* why) {
                return Error{ErrorCode::invalid_content,
                             "node \"" + node.name + "\", component \"" + std::string{component.name()} + "\": " + why};
            };
            if (found == mappings_.end() && !ignores_unmapped_) return refuse("no type is mapped to that name");
            if (found == mappings_.end() || !found->second.make) continue;
            const auto same_type = [&](const auto& other) { return other.first->type == found->second.type; };
            if (std::ranges::any_of(mapped, same_type)) return refuse("another component is mapped to the same type");
            mapped.emplace_back(&found->second, &component);
        }
        std::ranges::sort(mapped, {}, [](const auto& entry) { return entry.first->order; });
        return {};
    }

    entt::registry* registry_;
    std::map<std::string, Mapping, std::less<>> mappings_;
    std::size_t mapped_count_ = 0;
    bool ignores_unmapped_ = false;
};

using EnttWorld = World<EnttAdapter>;

}  // namespace larder
