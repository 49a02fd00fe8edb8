#include "scene/compose.hpp"

#include <larder/pool/status.hpp>

#include <map>
#include <utility>

namespace larder::internal::scene {
namespace {

// Prefabs that each hold two of the next would otherwise fill any memory from a few small files.
constexpr std::uint64_t max_prefab_bytes = std::uint64_t{128} << 20U;
constexpr std::uint64_t max_scene_bytes = std::uint64_t{1} << 30U;

std::uint64_t node_bytes(const PrefabNode& node) noexcept {
    return sizeof(PrefabNode) + node.name.size() + node.components.size() * sizeof(Component);
}

/// Applies one tree of a draft, node by node, to copies of the prefabs that it names.
class Composer {
public:
    Composer(Draft& draft, const DraftTree& tree) : draft_(draft), tree_(tree) {}

    Result<PrefabData> compose() {
        std::uint64_t inherited_bytes = 0;
        for (const DraftNode& node : tree_.nodes) {
            if (node.base != none) inherited_bytes += base_of(node).tree_bytes;
        }
        if (Result<void> allowed = spend(inherited_bytes); !allowed) return allowed.error();
        targets_.reserve(tree_.nodes.size());
        for (std::size_t index = 0; index < tree_.nodes.size(); ++index) {
            if (Result<void> applied = apply(index); !applied) return applied.error();
        }
        PrefabData prefab = flatten();
        if (tree_.nodes.front().base != none) prefab.pool = base_of(tree_.nodes.front()).pool;
        return prefab;
    }

private:
    struct Growing {
        PrefabNode node{};
        std::vector<std::size_t> children{};  // `none` where one was removed.
        std::size_t inherited = 0;            // How many of them, from the first, came from a prefab.
        bool indexed = false;
    };

    static constexpr std::size_t several = none - 1;

    const PrefabData& base_of(const DraftNode& node) const { return PrefabData::of(*draft_.bases[node.base].prefab); }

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
            draft_.bytes += sizeof(PrefabNode);
            nodes_.emplace_back();
            return root;
        }
        const std::vector<PrefabNode>& copied = base_of(written).nodes;
        if (root == 0) nodes_.reserve(copied.size());
        for (const PrefabNode& node : copied) {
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
        PrefabNode& node = nodes_[*target].node;
        if (written.name) node.name = *written.name;
        if (written.active) node.active = *written.active;
        return written.components.empty() ? Result<void>{} : merge_components(index, node.components);
    }

    Result<void> merge_components(std::size_t index, std::vector<Component>& components) {
        const std::vector<Component>& patches = tree_.nodes[index].components;
        std::vector<Component> merged;
        merged.reserve(components.size() + patches.size());
        auto next = components.begin();
        for (const Component& patch : patches) {
            while (next != components.end() && next->name() < patch.name()) merged.push_back(std::move(*next++));
            const bool inherited = next != components.end() && next->name() == patch.name();
            if (!inherited && patch.json().is_null()) {
                return draft_.origin.mistake(tree_.place_of(index, {"components", std::string{patch.name()}}),
                                             "null removes a component, but none is inherited; an empty one is {}");
            }
            if (!inherited) {
                merged.push_back(patch);
                continue;
            }
            const ComponentData& old = ComponentData::of(*next++);
            if (patch.json().is_null()) continue;
            if (Result<void> allowed = spend(old.bytes); !allowed) return allowed;
            merged.push_back(old.patched(ComponentData::of(patch)));
        }
        std::move(next, components.end(), std::back_inserter(merged));
        components = std::move(merged);
        return {};
    }

    PrefabData flatten() {
        PrefabData prefab{.address = draft_.address};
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
            prefab.tree_bytes += node_bytes(next.node);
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

void apply_pool(const DraftPool& written, PoolOptions& pool) {
    pool.prewarm = written.prewarm.value_or(pool.prewarm);
    pool.max = written.max.value_or(pool.max);
    pool.when_full = written.when_full.value_or(pool.when_full);
    pool.lifetime = written.lifetime.value_or(pool.lifetime);
    pool.shrink_after = written.shrink_after.value_or(pool.shrink_after);
    pool.persist = written.persist.value_or(pool.persist);
}

}  // namespace

Result<Prefab> compose_prefab(Draft& draft) {
    Result<PrefabData> prefab = Composer{draft, draft.trees.front()}.compose();
    if (!prefab) return prefab.error();
    if (draft.pool) apply_pool(*draft.pool, prefab->pool);
    if (const PoolStatus valid = detail::fault_in(prefab->pool); !valid) {
        return draft.origin.mistake({"pool"}, valid.reason());
    }
    return std::move(*prefab).seal();
}

Result<void> compose_next_instance(Draft& draft) {
    std::vector<SceneInstance>& instances = draft.scene.instances;
    instances.reserve(draft.trees.size());
    const DraftTree& tree = draft.trees[instances.size()];
    const DraftNode& root = tree.nodes.front();
    const Base* base = root.base != none ? &draft.bases[root.base] : nullptr;
    draft.bytes += sizeof(SceneInstance);
    if ((instances.size() + 1) % SceneData::instances_per_relief == 0) draft.scene.reliefs.emplace_back();
    if (base != nullptr && tree.nodes.size() == 1 && !root.name && !root.active && root.components.empty()) {
        instances.push_back({*base->prefab, base->address, false, tree.persist});
        return {};
    }
    Result<PrefabData> prefab = Composer{draft, tree}.compose();
    if (!prefab) return prefab.error();
    instances.push_back({std::move(*prefab).seal(), base != nullptr ? base->address : "", true, tree.persist});
    return {};
}

}  // namespace larder::internal::scene
