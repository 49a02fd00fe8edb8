#include "prefab_format/draft.hpp"

#include "core/suggest.hpp"

#include <larder/core/address.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <unordered_map>

namespace larder::internal::prefab_format {
namespace {

constexpr double format_version = 1;
constexpr std::size_t max_component_depth = 256;

using Keys = std::span<const std::string_view>;
constexpr std::string_view prefab_keys[] = {"$schema", "version",    "name",     "extends", "prefab",
                                            "active",  "components", "children", "pool"};
constexpr std::string_view child_keys[] = {"name", "prefab", "extends", "active", "components", "children", "remove"};
constexpr std::string_view instance_keys[] = {"name",       "prefab",   "extends", "active",
                                              "components", "children", "persist"};
constexpr std::string_view pool_keys[] = {"prewarm", "max", "when_full", "lifetime", "shrink_after", "persist"};
constexpr std::string_view scene_keys[] = {"$schema", "version", "name", "components", "preload", "pools", "instances"};
constexpr std::string_view scene_pool_keys[] = {"prefab", "prewarm", "persist"};

std::string stem_of(std::string_view address) {
    const std::string_view file = address.substr(address.rfind('/') + 1);
    return std::string{file.substr(0, file.rfind('.'))};
}

/// Reads one document. It keeps the first mistake, and what it returns after that does not matter.
class DraftReader {
public:
    DraftReader(Origin origin, Host* host) : host_(host) {
        draft_.address = std::make_shared<std::string>(origin.address);
        draft_.origin = std::move(origin);
    }

    Result<Draft> prefab(Json& document) {
        if (check_version(document)) read_tree(document, draft_.trees.emplace_back(), prefab_keys, 0);
        if (failure_) return *failure_;
        std::optional<std::string>& name = draft_.trees.front().nodes.front().name;
        if (!name) name = stem_of(draft_.origin.address);
        if (Json* pool = field(document, "pool")) within({"pool"}, [&] { read_pool(*pool); });
        return finish();
    }

    Result<Draft> scene(Json& document) {
        if (!check_version(document) || !check_keys(document, scene_keys)) return *failure_;
        draft_.scene.name = text(document, "name").value_or(stem_of(draft_.origin.address));
        draft_.scene.components = read_components(document);
        for (const ComponentPtr& component : draft_.scene.components) {
            if (component->value.is_null()) expected({"components", component->name}, "a value", nullptr);
        }
        each_item(document, "preload", [&](Json& item) { read_reference(item, true); });
        each_item(document, "pools", [&](Json& item) { read_scene_pool(item); });
        if (Json::array_t* instances = array(document, "instances")) {
            draft_.trees.resize(instances->size());
            for (std::size_t index = 0; index < instances->size() && !failure_; ++index) {
                draft_.trees[index].is_instance = true;
                read_tree((*instances)[index], draft_.trees[index], instance_keys, index);
                if (host_ != nullptr && host_->cancelled()) return Error{ErrorCode::cancelled};
            }
        }
        return finish();
    }

private:
    Result<Draft> finish() {
        if (failure_) return *failure_;
        return std::move(draft_);
    }

    bool fail(const JsonPath& inside, const std::string& reason, ErrorCode code = ErrorCode::invalid_content) {
        if (failure_) return false;
        JsonPath place = place_;
        place.insert(place.end(), inside.begin(), inside.end());
        if (tree_ != nullptr) place = tree_->place_of(tree_->nodes.size() - 1, place);
        failure_ = draft_.origin.mistake(place, reason, code);
        return false;
    }

    bool expected(const JsonPath& inside, const std::string& what, const Json& found) {
        return failure_ ? false : fail(inside, "expected " + what + ", found " + describe(found));
    }

    template <class Read>
    void within(std::initializer_list<std::string_view> steps, Read read) {
        for (const std::string_view step : steps) place_.emplace_back(step);
        read();
        place_.resize(place_.size() - steps.size());
    }

    static Json* field(Json& object, std::string_view key) {
        Json::object_t& members = *object.get_ptr<Json::object_t*>();
        const auto member = members.find(key);
        return member != members.end() ? &member->second : nullptr;
    }

    template <class Value>
    Value* typed(Json& object, const char* key, const char* what) {
        Json* found = field(object, key);
        Value* value = found != nullptr ? found->get_ptr<Value*>() : nullptr;
        if (found != nullptr && value == nullptr) expected({key}, what, *found);
        return value;
    }

    Json::array_t* array(Json& object, const char* key) { return typed<Json::array_t>(object, key, "an array"); }

    std::optional<std::string> text(Json& object, const char* key) {
        std::string* value = typed<std::string>(object, key, "a string");
        return value != nullptr ? std::optional{std::move(*value)} : std::nullopt;
    }

    std::optional<bool> flag(Json& object, const char* key) {
        const bool* value = typed<bool>(object, key, "true or false");
        return value != nullptr ? std::optional{*value} : std::nullopt;
    }

    /// Null, which cancels an inherited setting, gives `unset`.
    std::optional<std::size_t> count(Json& object, const char* key, std::size_t unset) {
        const Json* value = field(object, key);
        if (value == nullptr) return std::nullopt;
        if (value->is_null()) return unset;
        const double number = value->is_number() ? value->get<double>() : -1;
        if (number >= 0 && number <= max_pool_objects && number == std::floor(number)) {
            return static_cast<std::size_t>(number);
        }
        expected({key}, "a whole number from 0 to 16,777,216", *value);
        return std::nullopt;
    }

    std::optional<Duration> seconds(Json& object, const char* key) {
        const Json* value = field(object, key);
        if (value == nullptr) return std::nullopt;
        if (value->is_null()) return Duration::forever();
        const Duration time = std::chrono::duration<double>{value->is_number() ? value->get<double>() : -1};
        if (!time.valid()) expected({key}, "a number of seconds", *value);
        return time;
    }

    void each_item(Json& object, const char* key, const std::function<void(Json&)>& read) {
        Json::array_t* items = array(object, key);
        for (std::size_t index = 0; items != nullptr && index < items->size() && !failure_; ++index) {
            within({key, std::to_string(index)}, [&] { read((*items)[index]); });
        }
    }

    // Before any other check, since a later version may have keys that this one does not know.
    bool check_version(Json& document) {
        if (!document.is_object()) return expected({}, "an object", document);
        const Json* version = field(document, "version");
        if (version == nullptr) return true;
        const double number = version->is_number() ? version->get<double>() : 0;
        if (number < 1 || number != std::floor(number)) return expected({"version"}, "a whole number from 1", *version);
        if (number <= format_version) return true;
        return fail({"version"}, "this Larder reads version 1, and the file is version " + describe(*version),
                    ErrorCode::unsupported);
    }

    bool check_keys(const Json& object, Keys known) {
        if (!object.is_object()) return expected({}, "an object", object);
        for (const auto& [key, value] : *object.get_ptr<const Json::object_t*>()) {
            if (std::ranges::find(known, key) != known.end()) continue;
            const std::string_view meant = closest_word(key, known);
            if (!meant.empty()) return fail({key}, "unknown key; did you mean " + in_quotes(meant) + '?');
            std::string reason = "unknown key; here the keys are";
            for (const std::string_view other : known) reason.append(other == known.front() ? " " : ", ").append(other);
            return fail({key}, reason);
        }
        return true;
    }

    /// Replaces a reference with its address. A stale one gets the address that it would have, and no need.
    Held read_reference(Json& value, bool is_need) {
        std::string* reference = value.get_ptr<std::string*>();
        if (reference == nullptr) {
            expected({}, "a file's path", value);
            return {};
        }
        Result<std::string> address = Error{ErrorCode::not_found};
        if (host_ != nullptr) address = host_->resolve(*reference);
        Held need = address && is_need ? host_->need(*reference) : nullptr;
        if (!address) address = resolve_reference(draft_.origin.address, *reference);
        if (address) {
            *reference = *std::move(address);
        } else {
            fail({}, in_quotes(*reference) + ": " + address.error().reason(), address.error().code());
        }
        return need;
    }

    void read_marker(Json& value, bool is_need, ComponentData& component) {
        if (value.is_null()) return;
        // Iterating over a single value gives that value.
        if (value.is_object()) expected({}, "a file's path", value);
        for (Json& item : value) {
            const Held need = read_reference(item, is_need);
            if (is_need && !failure_) component.needs.try_emplace(item.get_ref<const std::string&>(), need);
        }
    }

    void read_markers(Json& value, std::size_t depth, ComponentData& component) {
        if (depth > max_component_depth) {
            fail({}, "a component is nested more than 256 deep", ErrorCode::limit_exceeded);
        } else if (auto* members = value.get_ptr<Json::object_t*>()) {
            for (auto& member : *members) {
                const std::string& key = member.first;
                if (key == "$need" || key == "$link") {
                    within({key}, [&] { read_marker(member.second, key == "$need", component); });
                } else if (member.second.is_structured()) {
                    within({key}, [&] { read_markers(member.second, depth + 1, component); });
                }
            }
        } else if (auto* items = value.get_ptr<Json::array_t*>()) {
            for (std::size_t index = 0; index < items->size(); ++index) {
                if (!(*items)[index].is_structured()) continue;
                within({std::to_string(index)}, [&] { read_markers((*items)[index], depth + 1, component); });
            }
        }
    }

    std::vector<ComponentPtr> read_components(Json& object) {
        auto* written = typed<Json::object_t>(object, "components", "an object");
        if (written == nullptr) return {};
        std::vector<ComponentPtr> components;
        components.reserve(written->size());
        for (auto& [name, value] : *written) {
            ComponentData component{.name = name, .value = std::move(value), .file = draft_.address};
            if (name == "$need" || name == "$link") fail({"components", name}, "a reference belongs in a component");
            within({"components", name}, [&] { read_markers(component.value, 1, component); });
            if (failure_) return {};
            draft_.bytes += components.emplace_back(std::move(component).seal())->bytes;
        }
        return components;
    }

    std::size_t read_base(Json& object, const char* key) {
        const std::optional<std::string> reference = text(object, key);
        if (!reference) return none;
        if (const auto known = base_by_reference_.find(*reference); known != base_by_reference_.end()) {
            return known->second;
        }
        if (host_ == nullptr || !host_->can_load_prefabs()) {
            fail({key}, "only a .prefab or .scene file can name a prefab", ErrorCode::unsupported);
            return none;
        }
        Result<std::string> address = host_->resolve(*reference);
        if (!address) {
            const bool stale = address.error().code() == ErrorCode::not_found;
            fail({key}, (stale ? "" : in_quotes(*reference) + ": ") + address.error().reason(), address.error().code());
            return none;
        }
        draft_.bases.push_back({*std::move(address), host_->need_prefab(*reference)});
        return base_by_reference_[*reference] = draft_.bases.size() - 1;
    }

    void read_node(Json& object, DraftNode& node) {
        if (field(object, "prefab") != nullptr && field(object, "extends") != nullptr) {
            fail({"extends"}, R"("extends" and "prefab" mean the same; keep one)");
        }
        node.base = read_base(object, field(object, "prefab") != nullptr ? "prefab" : "extends");
        node.name = text(object, "name");
        node.active = flag(object, "active");
        node.remove = flag(object, "remove").value_or(false);
        if (node.remove && (!node.name || object.size() != 2)) fail({"remove"}, R"(it goes with "name" alone)");
        node.components = read_components(object);
    }

    // With a stack of its own, because a tree that was never text can be of any depth.
    void read_tree(Json& root, DraftTree& tree, Keys root_keys, std::size_t ordinal) {
        struct Unread {
            Json* object;
            std::size_t parent;
            std::size_t ordinal;
        };
        tree_ = &tree;
        for (std::vector<Unread> unread{{&root, none, ordinal}}; !unread.empty() && !failure_;) {
            const Unread next = unread.back();
            unread.pop_back();
            tree.nodes.push_back({.parent = next.parent, .ordinal = next.ordinal});
            if (!check_keys(*next.object, next.parent == none ? root_keys : Keys{child_keys})) break;
            read_node(*next.object, tree.nodes.back());
            if (next.parent == none) tree.persist = flag(root, "persist").value_or(false);
            Json::array_t* children = array(*next.object, "children");
            for (std::size_t index = children != nullptr ? children->size() : 0; index-- > 0;) {
                unread.push_back({&(*children)[index], tree.nodes.size() - 1, index});
            }
        }
        tree_ = nullptr;
    }

    void read_pool(Json& object) {
        if (!check_keys(object, pool_keys)) return;
        DraftPool& pool = draft_.pool.emplace();
        pool.prewarm = count(object, "prewarm", 0);
        pool.max = count(object, "max", PoolSettings::no_max);
        pool.lifetime = seconds(object, "lifetime");
        pool.shrink_after = seconds(object, "shrink_after");
        pool.persist = flag(object, "persist");
        const std::optional<std::string> rule = text(object, "when_full");
        if (!rule) return;
        pool.recycle_oldest = *rule != "refuse";
        if (*rule != "refuse" && *rule != "recycle_oldest") {
            expected({"when_full"}, R"("refuse" or "recycle_oldest")", *rule);
        }
    }

    void read_scene_pool(Json& object) {
        if (!check_keys(object, scene_pool_keys)) return;
        const std::size_t base = read_base(object, "prefab");
        if (base == none) {
            fail({}, R"(a pool needs a "prefab")");
            return;
        }
        draft_.scene.pools.push_back(
            {base, count(object, "prewarm", 0).value_or(0), flag(object, "persist").value_or(false)});
    }

    Host* host_;
    Draft draft_;
    std::unordered_map<std::string, std::size_t> base_by_reference_;
    const DraftTree* tree_ = nullptr;  // If set, `place_` starts at its last node.
    JsonPath place_;
    std::optional<Error> failure_;
};

}  // namespace

JsonPath DraftTree::place_of(std::size_t node, const JsonPath& inside) const {
    JsonPath place{inside.rbegin(), inside.rend()};
    for (; node != none; node = nodes[node].parent) {
        if (node == 0 && !is_instance) break;
        place.push_back(std::to_string(nodes[node].ordinal));
        place.emplace_back(node == 0 ? "instances" : "children");
    }
    std::ranges::reverse(place);
    return place;
}

Result<Draft> draft_prefab(Json document, Origin origin, Host* host) {
    return DraftReader{std::move(origin), host}.prefab(document);
}

Result<Draft> draft_scene(Json document, Origin origin, Host* host) {
    return DraftReader{std::move(origin), host}.scene(document);
}

}  // namespace larder::internal::prefab_format
