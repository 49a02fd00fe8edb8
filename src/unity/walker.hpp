#pragma once

#include "unity/serialized_file.hpp"

#include <optional>

namespace larder::internal::unity {

/// A PPtr as written: file zero is the one that holds it, and path id zero is null.
struct Reference {
    std::int64_t file_id = 0;
    std::int64_t path_id = 0;
};

/// Where a streamed payload lies. A size of zero means that there is none.
struct StreamedData {
    std::string_view path;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// One object's bytes, or just the first of them, with what is needed to decode them.
struct ObjectData {
    const SerializedFile* file = nullptr;
    const ObjectEntry* entry = nullptr;
    Bytes bytes;

    /// Fails if there is none.
    const TypeTree& tree() const;

    Cursor cursor_at(std::size_t position) const {
        Cursor cursor{bytes, file->byte_order(), "damaged: an object is shorter than its fields"};
        cursor.take(position);
        return cursor;
    }

    /// Whether an older editor wrote no more of the root's fields after `position`.
    bool ends_early_at(std::size_t position) const { return position == entry->extent.size && tree().open_ended(); }
};

/// These read one node of the kind that they name, with its padding.
std::int64_t read_integer(Cursor& cursor, const Node& node);
std::string_view read_text(Cursor& cursor, const Node& node);
Reference read_reference(Cursor& cursor, const Node& node);
StreamedData read_streamed_data(Cursor& cursor, const Node& node);

/// What a `Walker` calls. A visitor derives from this and hides what it wants to hear of.
struct FieldVisitor {
    /// If false, each run of plain numbers goes to `undecoded` in one piece, and a stream's fields are not visited.
    /// If true, the visitor also has `number` for `bool`, `std::int64_t`, `std::uint64_t`, `float` and `double`.
    static constexpr bool decodes = false;

    void undecoded(ByteSpan /*numbers*/) {}
    void begin_object() {}
    void key(std::string_view /*name*/) {}
    void end_object() {}
    void begin_array(std::size_t /*count, or zero if it is not known*/) {}
    void end_array() {}
    void text(std::string_view /*value*/) {}
    void bytes(ByteSpan /*value*/) {}
    void reference(Reference /*value*/) {}
    /// Comes just before the `end_object` of its fields.
    void streamed(const StreamedData& /*value*/) {}
};

/// Reads an object through its type tree, and tells a visitor of each field.
template <class Visitor>
class Walker {
public:
    Walker(const ObjectData& object, Visitor& visitor, std::size_t position = 0)
        : object_(object), visitor_(visitor), cursor_(object.cursor_at(position)), start_(position) {}

    std::size_t position() const { return cursor_.position(); }

    void walk_object() {
        visitor_.begin_object();
        for (const Node& field : object_.tree().root()) {
            if (object_.ends_early_at(position())) break;
            walk_field(field);
        }
        visitor_.end_object();
        if (object_.tree().root().aligned) cursor_.align(4);
    }

    void walk(const Node& node) {
        count_step();
        if (!Visitor::decodes && node.flat_size != Node::not_flat) {
            visitor_.undecoded(cursor_.take(node.flat_size));
        } else {
            walk_by_kind(node);
        }
        if (node.aligned) cursor_.align(4);
    }

private:
    /// Fields that take no bytes could otherwise make a tiny object cost any amount of time.
    void count_step() {
        if (++steps_ <= allowance_) return;
        allowance_ = free_steps + steps_per_byte * (position() - start_);
        if (steps_ > allowance_) fail_damaged("an object has far more fields than bytes");
    }

    void walk_by_kind(const Node& node) {
        switch (node.kind) {
            case NodeKind::opaque:
                return visitor_.bytes(cursor_.take(node.flat_size));
            case NodeKind::text:
                return visitor_.text(read_text(cursor_, node));
            case NodeKind::bytes:
                return visitor_.bytes(cursor_.take(cursor_.count(1)));
            case NodeKind::array:
                return walk_array(node.second());
            case NodeKind::wrapper:
                return walk(node.first());
            case NodeKind::reference:
                return visitor_.reference(read_reference(cursor_, node));
            case NodeKind::stream:
                return walk_stream(node);
            case NodeKind::managed_object:
                return in_managed_data_ ? walk_structure(node) : walk_managed_object(node);
            case NodeKind::structure:
            case NodeKind::registry:
                return walk_structure(node);
            default:
                if constexpr (Visitor::decodes) walk_number(node);
        }
    }

    void walk_number(const Node& node) {
        if (node.kind == NodeKind::real) {
            return node.flat_size == 4 ? visitor_.number(cursor_.read<float>())
                                       : visitor_.number(cursor_.read<double>());
        }
        const std::int64_t value = read_integer(cursor_, node);
        if (node.kind == NodeKind::boolean) return visitor_.number(value != 0);
        if (node.kind == NodeKind::signed_integer) return visitor_.number(value);
        visitor_.number(static_cast<std::uint64_t>(value));
    }

    void walk_array(const Node& element) {
        const bool flat = element.flat_size != Node::not_flat;
        const std::size_t count = cursor_.count(flat ? element.flat_size : 0);
        visitor_.begin_array(count);
        if (!Visitor::decodes && flat && !element.aligned) {
            visitor_.undecoded(cursor_.take(std::uint64_t{count} * element.flat_size));
        } else {
            for (std::size_t index = 0; index < count; ++index) walk(element);
        }
        visitor_.end_array();
    }

    void walk_field(const Node& field) {
        // A managed type's tree repeats the registry of the object that holds it.
        if (field.kind == NodeKind::registry && in_managed_data_) return count_step();
        if (field.kind == NodeKind::managed_object && !in_managed_data_) return walk_terminated_list(field);
        visitor_.key(field.name);
        walk(field);
    }

    void walk_structure(const Node& node) {
        visitor_.begin_object();
        for (const Node& field : node) walk_field(field);
        visitor_.end_object();
    }

    void walk_stream(const Node& node) {
        Cursor after = cursor_;
        const StreamedData data = read_streamed_data(after, node);
        visitor_.begin_object();
        if constexpr (Visitor::decodes) {
            for (const Node& field : node) walk_field(field);
        }
        cursor_ = after;
        visitor_.streamed(data);
        visitor_.end_object();
    }

    static ManagedTypeName read_type_name(Cursor& cursor, const Node& node) {
        return {read_text(cursor, node.first()), read_text(cursor, node.second()),
                read_text(cursor, *node.second().next())};
    }

    /// The first version of the registry shows one item in the tree, and repeats it up to a marker. It is given the
    /// shape of the second version.
    void walk_terminated_list(const Node& item) {
        if (item.second().next() != item.next()) fail_damaged("a reference registry has an unknown layout");
        visitor_.key("RefIds");
        visitor_.begin_array(0);
        for (std::int64_t id = 0;; ++id) {
            Cursor ahead = cursor_;
            const ManagedTypeName name = read_type_name(ahead, item.first());
            if (name[0] == "Terminus" && name[1] == "UnityEngine.DMAT") {
                cursor_ = ahead;
                break;
            }
            walk_managed_object(item, id);
            if (item.aligned) cursor_.align(4);
        }
        visitor_.end_array();
    }

    void walk_managed_object(const Node& node, [[maybe_unused]] std::optional<std::int64_t> implied_id = {}) {
        visitor_.begin_object();
        if constexpr (Visitor::decodes) {
            if (implied_id) {
                visitor_.key("rid");
                visitor_.number(*implied_id);
            }
        }
        const Node& data = *(node.next() - 1);
        ManagedTypeName name;
        for (const Node* field = &node.first(); field != &data; field = field->next()) {
            if (Cursor ahead = cursor_; field->next() == &data) name = read_type_name(ahead, *field);
            visitor_.key(field->name);
            walk(*field);
        }
        if (!name[0].empty()) {
            const TypeTree* tree = object_.file->managed_type(name);
            if (tree == nullptr) fail_damaged("the managed type " + std::string{name[0]} + " has no type tree");
            visitor_.key(data.name);
            in_managed_data_ = true;
            walk(tree->root());
            in_managed_data_ = false;
        }
        if (data.aligned) cursor_.align(4);
        visitor_.end_object();
    }

    static constexpr std::uint64_t free_steps = 8192;
    static constexpr std::uint64_t steps_per_byte = 16;

    const ObjectData& object_;
    Visitor& visitor_;
    Cursor cursor_;
    std::size_t start_;
    std::uint64_t steps_ = 0;
    std::uint64_t allowance_ = free_steps;
    bool in_managed_data_ = false;
};

/// Tells `visitor` of every field, and gives the number of bytes that they took.
template <class Visitor>
std::size_t walk_object(const ObjectData& object, Visitor& visitor) {
    Walker walker{object, visitor};
    walker.walk_object();
    return walker.position();
}

}  // namespace larder::internal::unity
