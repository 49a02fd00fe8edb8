#include "prefab_format/component_data.hpp"

#include "prefab_format/nominal_size.hpp"

namespace larder::internal::prefab_format {
namespace {

std::uint64_t bytes_of(const Json& value) noexcept {
    std::uint64_t bytes = nominal_size::json;
    if (const auto* text = value.get_ptr<const std::string*>()) {
        bytes += nominal_size::string + text->size();
    } else if (const auto* object = value.get_ptr<const Json::object_t*>()) {
        for (const auto& [key, member] : *object) bytes += nominal_size::map_node + key.size() + bytes_of(member);
    } else if (const auto* array = value.get_ptr<const Json::array_t*>()) {
        for (const Json& item : *array) bytes += bytes_of(item);
    }
    return bytes;
}

/// Copies from `known` the needs that `value` names.
void take_needs(const Json& value, bool marked, const ComponentData& known, ComponentData& into) {
    if (const auto* address = value.get_ptr<const std::string*>(); address != nullptr && marked) {
        if (const auto need = known.needs.find(*address); need != known.needs.end()) into.needs.insert(*need);
    } else if (const auto* object = value.get_ptr<const Json::object_t*>()) {
        for (const auto& [key, member] : *object) take_needs(member, key == "$need", known, into);
    } else if (const auto* array = value.get_ptr<const Json::array_t*>()) {
        for (const Json& item : *array) take_needs(item, marked, known, into);
    }
}

}  // namespace

ComponentPtr ComponentData::seal() && {
    bytes = nominal_size::component_data + name.size() + bytes_of(value);
    return std::make_shared<ComponentData>(std::move(*this));
}

ComponentPtr ComponentData::patched(const ComponentData& patch) const {
    ComponentData merged{.name = name, .needs = patch.needs, .file = patch.file};
    if (patch.value.is_object()) merged.value = value;
    merged.value.merge_patch(patch.value);
    if (!needs.empty()) take_needs(merged.value, false, *this, merged);
    return std::move(merged).seal();
}

}  // namespace larder::internal::prefab_format
