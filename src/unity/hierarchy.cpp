#include "unity/hierarchy.hpp"

#include "core/text.hpp"
#include "unity/classes.hpp"
#include "unity/field.hpp"
#include "unity/json.hpp"

namespace larder::internal::unity {
namespace {

using nlohmann::json;

bool is_transform(Object object) {
    return object.class_id() == class_ids::transform || object.class_id() == class_ids::rect_transform;
}

/// First finds every node and component, so that a reference between two of them can then be written as their place.
class Hierarchy {
public:
    Hierarchy(Build& build, const Found& found, std::string_view prefix)
        : build_(build),
          link_start_('/' + std::string{prefix}),
          index_(found.index),
          bundle_(*found.bundle),
          in_scene_(!found.object),
          reader_(bundle_, [this](auto target, json& reference) { rewrite(target, reference); }) {}

    /// Adds a tree, in the order in which `Prefab::nodes` will have it.
    void add_tree(Object root) {
        const std::size_t first = nodes_.size();
        roots_.push_back(first);
        for (std::vector<std::pair<Object, std::size_t>> pending{{root, first}}; !pending.empty();) {
            const auto [game_object, parent] = pending.back();
            pending.pop_back();
            const std::vector<Object> children = add_node(game_object, parent, nodes_.size() - first);
            for (std::size_t left = children.size(); left > 0;)
                pending.emplace_back(children[--left], nodes_.size() - 1);
        }
    }

    /// The GameObject of a transform that has no parent.
    std::optional<Object> root_of(Object transform) {
        const Field fields{keep(transform)};
        if (fields["m_Father"].reference().path_id != 0) return std::nullopt;
        return follow(transform, fields["m_GameObject"]);
    }

    json read(Object object) { return reader_.read(object, keep(object)); }
    std::uint64_t cost() const { return reader_.cost(); }

    /// One node for each tree.
    json write_trees() {
        std::vector<json> written;
        written.reserve(nodes_.size());
        for (const TreeNode& node : nodes_) written.push_back(write_node(node));
        for (std::size_t at = nodes_.size(); at-- > 0;) {
            json& children = written[at]["children"];
            std::reverse(children.begin(), children.end());
            if (nodes_[at].parent != at) written[nodes_[at].parent]["children"].push_back(std::move(written[at]));
        }
        json trees = json::array();
        for (const std::size_t root : roots_) trees.push_back(std::move(written[root]));
        return trees;
    }

private:
    struct TreeNode {
        Object game_object;
        std::size_t parent = 0;  ///< A root's is itself.
        std::vector<Object> components;
    };
    struct Place {
        std::size_t tree = 0;
        std::size_t node = 0;
        std::string component;
    };

    /// Holding the bytes keeps their block decompressed for the objects beside them.
    const ObjectData& keep(Object object) {
        const auto [kept, fresh] = data_.try_emplace(object.target());
        if (fresh) kept->second = bundle_.read(object);
        return kept->second;
    }

    std::optional<Object> follow(Object from, const Field& reference) const {
        const std::optional<Target> target = bundle_.contents().target_of(from.file, reference.reference());
        return target ? bundle_.find(*target) : std::nullopt;
    }

    void claim(Object object, std::size_t node, std::string component) {
        if (!places_.emplace(object.target(), Place{roots_.size() - 1, node, std::move(component)}).second) {
            fail_damaged("an object is in its hierarchy twice");
        }
    }

    /// Gives its children.
    std::vector<Object> add_node(Object game_object, std::size_t parent, std::size_t number) {
        claim(game_object, number, {});
        TreeNode node{game_object, parent, {}};
        std::vector<Object> children;
        std::map<std::string, int> uses{{"GameObject", 1}};
        Field{keep(game_object)}["m_Component"].for_each([&](const Field& item) {
            const std::optional<Field> named = item.find("component");
            const std::optional<Object> component = follow(game_object, named ? *named : item["second"]);
            if (!component) return;
            const std::string name = component_name(*component);
            const int count = ++uses[name];
            claim(*component, number, count == 1 ? name : name + '#' + std::to_string(count));
            node.components.push_back(*component);
            if (!is_transform(*component)) return;
            Field{keep(*component)}["m_Children"].for_each([&](const Field& reference) {
                const std::optional<Object> transform = follow(*component, reference);
                const auto child =
                    transform ? follow(*transform, Field{keep(*transform)}["m_GameObject"]) : std::nullopt;
                if (child) children.push_back(*child);
            });
        });
        nodes_.push_back(std::move(node));
        return children;
    }

    /// A script's component goes by its class, if the script can be found.
    std::string component_name(Object component) {
        if (component.class_id() != class_ids::behaviour) return as_utf8(component.entry->type->class_name());
        const auto target =
            bundle_.contents().target_of(component.file, Field{keep(component)}["m_Script"].reference());
        const auto [known, fresh] = script_names_.try_emplace(target.value_or(Target{}), "MonoBehaviour");
        if (!fresh || !target) return known->second;
        const auto home = build_.home_of(index_, bundle_.contents(), *target);
        const auto holder = home ? build_.open(home->bundle) : nullptr;
        if (const std::optional<Object> script = holder ? holder->find(home->object) : std::nullopt) {
            const ObjectData data = holder->read(*script);
            const std::optional<Field> class_name = Field{data}.find("m_ClassName");
            constexpr std::size_t longest = 1024;
            if (class_name && !class_name->text().empty())
                known->second = as_utf8(class_name->text().substr(0, longest));
        }
        return known->second;
    }

    json write_node(const TreeNode& node) {
        const Field fields{keep(node.game_object)};
        const std::optional<Field> active = fields.find("m_IsActive");
        json written{{"name", as_utf8(fields["m_Name"].text())},
                     {"active", !active || active->integer() != 0},
                     {"children", json::array()}};
        json& components = written["components"];
        json& own = components["GameObject"] = read(node.game_object);
        for (const char* key : {"m_Component", "m_Name", "m_IsActive"}) own.erase(key);
        for (const Object component : node.components) {
            json& made = components[places_.at(component.target()).component] = read(component);
            made.erase("m_GameObject");
            if (!is_transform(component)) continue;
            made.erase("m_Children");
            made.erase("m_Father");
        }
        return written;
    }

    void rewrite(std::optional<Target> target, json& reference) {
        if (!target) {
            reference = nullptr;
        } else if (const auto place = places_.find(*target); place != places_.end()) {
            reference = {{"node", place->second.node}};
            if (!place->second.component.empty()) reference["component"] = place->second.component;
            if (in_scene_) reference["instance"] = place->second.tree;
        } else if (const std::string address = build_.address_of(index_, bundle_.contents(), *target);
                   !address.empty() && is_utf8(address)) {
            reference = {{"$link", link_start_ + address}};
        } else {
            reference["file"] = as_utf8(bundle_.contents().files[target->file].written);
        }
    }

    Build& build_;
    std::string link_start_;
    std::size_t index_;
    const Bundle& bundle_;
    bool in_scene_;
    JsonReader reader_;
    std::vector<TreeNode> nodes_;
    std::vector<std::size_t> roots_;
    std::map<Target, Place> places_;
    std::map<Target, ObjectData> data_;
    std::map<Target, std::string> script_names_;
};

}  // namespace

Document prefab_document(Build& build, const Found& game_object, std::string_view prefix) {
    Hierarchy hierarchy{build, game_object, prefix};
    hierarchy.add_tree(*game_object.object);
    json root = std::move(hierarchy.write_trees()[0]);
    return {std::move(root), hierarchy.cost()};
}

Document scene_document(Build& build, const Found& scene, std::string_view prefix) {
    const std::optional<std::uint32_t> file = scene.asset->scene_file;
    if (!file) fail_damaged("the bundle lists the scene, but does not hold it");
    Hierarchy hierarchy{build, scene, prefix};
    std::vector<Object> settings;
    for (const ObjectEntry& entry : scene.bundle->files()[*file].objects()) {
        const Object object{*file, &entry};
        if (is_scene_settings(object.class_id())) settings.push_back(object);
        if (const auto root = is_transform(object) ? hierarchy.root_of(object) : std::nullopt)
            hierarchy.add_tree(*root);
    }
    json document{{"name", as_utf8(stem_of(scene.asset->path))}, {"components", json::object()}};
    document["instances"] = hierarchy.write_trees();
    for (const Object object : settings) {
        document["components"][as_utf8(object.entry->type->class_name())] = hierarchy.read(object);
    }
    return {std::move(document), hierarchy.cost()};
}

}  // namespace larder::internal::unity
