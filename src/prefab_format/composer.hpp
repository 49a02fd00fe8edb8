#pragma once

#include "prefab_format/draft.hpp"
#include "prefab_format/nominal_size.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

// Joins a draft with the prefabs that it names. Each call adds to `Draft::bytes`.
//
// It is written for any `Model`, so that the game gets its public types with no copy, and a build needs none of them:
//
//     Model::Node                    has `name`, `active`, `parent` (`none` by default) and a vector of `components`
//     Model::component_of(pointer)   makes one of those components from a `ComponentPtr`
//     Model::data_of(component)      gives its `ComponentData` back
//     Model::tree_of(base)           gives the composed tree of a prefab that the draft names
namespace larder::internal::prefab_format {

// Prefabs that each hold two of the next would otherwise fill any memory from a few small files.
inline constexpr std::uint64_t max_prefab_bytes = std::uint64_t{128} << 20U;
inline constexpr std::uint64_t max_scene_bytes = std::uint64_t{1} << 30U;

/// A prefab or an instance, with all that it inherits.
template <class Node>
struct Tree {
    std::vector<Node> nodes{};  ///< Each before its descendants.
    PoolSettings pool{};
    std::uint64_t bytes = 0;  ///< What a copy of `nodes` takes. Components are shared, and not counted.
};

/// Applies one tree of a draft, node by node, to copies of the prefabs that it names.
template <class Model>
class Composer {
    using Node = typename Model::Node;
    using Components = decltype(Node::components);

public:
    Composer(Draft& draft, const DraftTree& tree) : draft_(draft), tree_(tree) {}

    Result<Tree<Node>> compose() {
        std::uint64_t inherited_bytes = 0;
        for (const DraftNode& node : tree_.nodes) {
            if (node.base != none) inherited_bytes += base_of(node).bytes;
        }
        if (Result<void> allowed = spend(inherited_bytes); !allowed) return allowed.error();
        targets_.reserve(tree_.nodes.size());
        for (std::size_t index = 0; index < tree_.nodes.size(); ++index) {
            if (Result<void> applied = apply(index); !applied) return applied.error();
        }
        Tree<Node> prefab = flatten();
        if (tree_.nodes.front().base != none) prefab.pool = base_of(tree_.nodes.front()).pool;
        return prefab;
    }

private:
    struct Growing {
        Node node{};
        std::vector<std::size_t> children{};  // `none` where one was removed.
        std::size_t inherited = 0;            // How many of them, from the first, came from a prefab.
        bool indexed = false;
    };

    static constexpr std::size_t several = none - 1;

    const Tree<Node>& base_of(const DraftNode& node) const { return Model::tree_of(draft_.bases[node.base]); }

    static std::uint64_t bytes_of(const Node& node) noexcept {
        return nominal_size::prefab_node + node.name.size() + node.components.size() * nominal_size::component;
    }

    Result<void> spend(std::uint64_t bytes) {
        draft_.bytes += bytes;
        if (draft_.bytes <= (tree_.is_instance ? max_scene_bytes : max_prefab_bytes)) return {};
        return Error{ErrorCode::limit_exceeded,
                     tree_.is_instance ? "the scene expands to over 1 GiB" : "the prefab expands to over 128 MiB",
                     draft_.origin.address};
    }

    /// Adds an empty node, or a copy of the prefab that `written` names, and gives its index.
    std::size_t add(const DraftNode& written) {
        const std::size_t root = nodes_.size();
        if (written.base == none) {
            draft_.bytes += nominal_size::prefab_node;
            nodes_.emplace_back();
            return root;
        }
        const std::vector<Node>& copied = base_of(written).nodes;
        if (root == 0) nodes_.reserve(copied.size());
        for (const Node& node : copied) {
            if (node.parent != none) {
                nodes_[root + node.parent].children.push_back(nodes_.size());
                ++nodes_[root + node.parent].inherited;
            }
            nodes_.push_back({node});
        }
        return root;
    }

    /// The position among its siblings of the inherited child with that name: `none`, `several`, or an index.
    std::size_t find_inherited(std::size_t parent, const std::string& name) {
        Growing& owner = nodes_[parent];
        if (!std::exchange(owner.indexed, true)) {
            for (std::size_t position = 0; position < owner.inherited; ++position) {
                const std::string& child = nodes_[owner.children[position]].node.name;
                const auto [entry, is_new] = by_name_.try_emplace({parent, child}, position);
                if (!is_new) entry->second = several;
            }
        }
        const auto entry = by_name_.find({parent, name});
        if (entry == by_name_.end()) return none;
        return entry->second == several || owner.children[entry->second] != none ? entry->second : none;
    }

    /// The node that a child in the file writes to; `none` if it removes one.
    Result<std::size_t> place_child(std::size_t index) {
        const DraftNode& written = tree_.nodes[index];
        const std::size_t parent = targets_[written.parent];
        const std::size_t position = written.name ? find_inherited(parent, *written.name) : none;
        if (position == several) {
            return draft_.origin.mistake(tree_.place_of(index, {"name"}),
                                         "several inherited children are named " + in_quotes(*written.name),
                                         ErrorCode::ambiguous);
        }
        if (position == none && written.remove) {
            return draft_.origin.mistake(tree_.place_of(index, {"name"}),
                                         "no inherited child is named " + in_quotes(*written.name));
        }
        if (position != none && written.base == none && !written.remove) return nodes_[parent].children[position];
        const std::size_t child = written.remove ? none : add(written);
        std::vector<std::size_t>& siblings = nodes_[parent].children;
        return (position == none ? siblings.emplace_back() : siblings[position]) = child;
    }

    Result<void> apply(std::size_t index) {
        const DraftNode& written = tree_.nodes[index];
        const Result<std::size_t> target = index == 0 ? add(written) : place_child(index);
        if (!target) return target.error();
        targets_.push_back(*target);
        if (written.remove) return {};
        Node& node = nodes_[*target].node;
        if (written.name) node.name = *written.name;
        if (written.active) node.active = *written.active;
        return written.components.empty() ? Result<void>{} : merge_components(index, node.components);
    }

    Result<void> merge_components(std::size_t index, Components& components) {
        const std::vector<ComponentPtr>& patches = tree_.nodes[index].components;
        Components merged;
        merged.reserve(components.size() + patches.size());
        auto next = components.begin();
        for (const ComponentPtr& patch : patches) {
            while (next != components.end() && Model::data_of(*next).name < patch->name)
                merged.push_back(std::move(*next++));
            const bool inherited = next != components.end() && Model::data_of(*next).name == patch->name;
            if (!inherited && patch->value.is_null()) {
                return draft_.origin.mistake(tree_.place_of(index, {"components", patch->name}),
                                             "null removes a component, but none is inherited; an empty one is {}");
            }
            if (!inherited) {
                merged.push_back(Model::component_of(patch));
                continue;
            }
            const ComponentData& old = Model::data_of(*next++);
            if (patch->value.is_null()) continue;
            if (Result<void> allowed = spend(old.bytes); !allowed) return allowed;
            merged.push_back(Model::component_of(old.patched(*patch)));
        }
        std::move(next, components.end(), std::back_inserter(merged));
        components = std::move(merged);
        return {};
    }

    Tree<Node> flatten() {
        Tree<Node> prefab;
        prefab.nodes.reserve(nodes_.size());
        for (std::vector<std::size_t> unplaced{0}; !unplaced.empty();) {
            Growing& next = nodes_[unplaced.back()];
            unplaced.pop_back();
            for (; !next.children.empty(); next.children.pop_back()) {
                const std::size_t child = next.children.back();
                if (child == none) continue;
                nodes_[child].node.parent = prefab.nodes.size();
                unplaced.push_back(child);
            }
            prefab.bytes += bytes_of(next.node);
            prefab.nodes.push_back(std::move(next.node));
        }
        return prefab;
    }

    Draft& draft_;
    const DraftTree& tree_;
    std::vector<Growing> nodes_;
    std::vector<std::size_t> targets_;  // For each node of the file, the one in `nodes_` that it wrote to.
    std::map<std::pair<std::size_t, std::string>, std::size_t> by_name_;
};

template <class Model>
Result<Tree<typename Model::Node>> compose_prefab(Draft& draft) {
    auto prefab = Composer<Model>{draft, draft.trees.front()}.compose();
    if (!prefab) return prefab;
    if (draft.pool) prefab->pool = draft.pool->over(prefab->pool);
    if (const char* conflict = prefab->pool.conflict()) return draft.origin.mistake({"pool"}, conflict);
    return prefab;
}

/// Nothing for an instance that is its prefab unchanged.
template <class Model>
Result<std::optional<Tree<typename Model::Node>>> compose_instance(Draft& draft, const DraftTree& tree) {
    using Outcome = std::optional<Tree<typename Model::Node>>;
    constexpr std::uint64_t bytes_of_any_instance = 56;
    draft.bytes += bytes_of_any_instance;
    const DraftNode& root = tree.nodes.front();
    if (root.base != none && tree.nodes.size() == 1 && !root.name && !root.active && root.components.empty()) {
        return Outcome{};
    }
    auto composed = Composer<Model>{draft, tree}.compose();
    if (!composed) return composed.error();
    return Outcome{*std::move(composed)};
}

/// Whether an instance has the tree of its prefab, and so takes its object from that prefab's pool.
template <class Node>
bool same_shape(std::span<const Node> instance, std::span<const Node> prefab) {
    return std::ranges::equal(instance, prefab, {}, &Node::parent, &Node::parent);
}

inline Error too_many_instances(std::string prefab, std::size_t max) {
    return {ErrorCode::pool_full, "the scene has more instances than the pool's max of " + std::to_string(max),
            std::move(prefab)};
}

/// "instances/7: reason", as a mistake in the scene's file.
inline Error at_instance(std::string_view scene, std::size_t index, const Error& error) {
    const std::string cause = error.address() == scene ? error.reason() : error.message();
    return {error.code(), "instances/" + std::to_string(index) + ": " + cause, std::string{scene}};
}

}  // namespace larder::internal::prefab_format
