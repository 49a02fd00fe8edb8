#include "unity/json.hpp"

#include "core/text.hpp"
#include "unity/classes.hpp"

namespace larder::internal::unity {

using nlohmann::json;

std::string as_utf8(std::string_view name) {
    return is_utf8(name) ? std::string{name} : printable(name);
}

class JsonReader::Visitor : public FieldVisitor {
public:
    static constexpr bool decodes = true;

    Visitor(JsonReader& reader, Object object, json& root)
        : reader_(reader), memory_(reader.bundle_.stream().memory()), object_(object), slot_(&root) {}

    template <class Number>
    void number(Number value) {
        place(value, 0);
    }

    void begin_object() { open_.push_back(&place(json::value_t::object, sizeof(json::object_t))); }
    void end_object() { open_.pop_back(); }

    void key(std::string_view name) {
        constexpr std::size_t map_node_size = 64;
        charge(map_node_size + name.size());
        auto& members = open_.back()->get_ref<json::object_t&>();
        slot_ = &members.try_emplace(as_utf8(name)).first->second;
    }

    void begin_array(std::size_t count) {
        constexpr std::size_t most_to_trust = 4096;
        open_.push_back(&place(json::value_t::array, sizeof(json::array_t)));
        open_.back()->get_ref<json::array_t&>().reserve(std::min(count, most_to_trust));
    }
    void end_array() { open_.pop_back(); }

    void text(std::string_view value) {
        if (!is_utf8(value)) return binary(std::as_bytes(std::span{value}));
        charge(sizeof(json::string_t) + value.size());
        place(value, 0);
    }

    // In a script's fields these are lists of flags or small numbers more often than blobs.
    void bytes(ByteSpan value) {
        if (object_.class_id() != class_ids::behaviour) return binary(value);
        begin_array(value.size());
        for (const std::byte byte : value) number(std::to_integer<std::uint64_t>(byte));
        end_array();
    }

    void reference(Reference value) {
        constexpr std::size_t size_with_address = 384;
        json& made = place(json::value_t::object, size_with_address);
        made["m_FileID"] = value.file_id;
        made["m_PathID"] = value.path_id;
        reader_.annotate_(reader_.bundle_.contents().target_of(object_.file, value), made);
    }

private:
    void charge(std::uint64_t size) {
        reader_.cost_ += size;
        if (reader_.cost_ > memory_.max_size) memory_.check(reader_.cost_);
    }

    template <class Value>
    json& place(Value&& value, std::size_t heap_size) {
        charge(sizeof(json) + heap_size);
        if (slot_ == nullptr) return open_.back()->get_ref<json::array_t&>().emplace_back(std::forward<Value>(value));
        return *std::exchange(slot_, nullptr) = json(std::forward<Value>(value));
    }

    void binary(ByteSpan value) {
        charge(sizeof(json::binary_t) + value.size());
        const auto* start = reinterpret_cast<const std::uint8_t*>(value.data());
        place(json::value_t::binary, 0).get_binary().assign(start, start + value.size());
    }

    JsonReader& reader_;
    const Memory& memory_;
    Object object_;
    std::vector<json*> open_;
    json* slot_;  ///< Where the next value goes; null inside an array.
};

JsonReader::JsonReader(Build& build, std::size_t index, const Bundle& bundle, std::string_view prefix)
    : bundle_(bundle) {
    annotate_ = [&build, index, &bundle, start = std::string{prefix}](std::optional<Target> target, json& reference) {
        if (!target) return;
        const std::string address = build.address_of(index, bundle.contents(), *target);
        if (!address.empty() && is_utf8(address)) {
            reference["address"] = start + address;
        } else {
            reference["file"] = as_utf8(bundle.contents().files[target->file].written);
        }
    };
}

json JsonReader::read(Object object, const ObjectData& data) {
    json fields;
    Visitor visitor{*this, object, fields};
    walk_object(data, visitor);
    return fields;
}

}  // namespace larder::internal::unity
