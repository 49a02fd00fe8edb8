#include "unity/field.hpp"

namespace larder::internal::unity {
namespace {

template <class Signed>
std::int64_t read_widened(Cursor& cursor, const Node& node) {
    if (node.kind == NodeKind::signed_integer) return cursor.read<Signed>();
    return static_cast<std::int64_t>(cursor.read<std::make_unsigned_t<Signed>>());
}

}  // namespace

const TypeTree& ObjectData::tree() const {
    const TypeTree* found = entry->type->tree();
    if (found == nullptr) {
        fail(ErrorCode::unsupported, "the fields of a " + entry->type->class_name() +
                                         " cannot be read, because its bundle was built without type trees");
    }
    return *found;
}

std::int64_t read_integer(Cursor& cursor, const Node& node) {
    const std::int64_t value = node.flat_size == 4   ? read_widened<std::int32_t>(cursor, node)
                               : node.flat_size == 1 ? read_widened<std::int8_t>(cursor, node)
                               : node.flat_size == 2 ? read_widened<std::int16_t>(cursor, node)
                                                     : read_widened<std::int64_t>(cursor, node);
    if (node.aligned) cursor.align(4);
    return value;
}

std::string_view read_text(Cursor& cursor, const Node& node) {
    const std::string_view text = cursor.counted_text();
    if (node.aligned || node.first().aligned) cursor.align(4);
    return text;
}

Reference read_reference(Cursor& cursor, const Node& node) {
    return {read_integer(cursor, node.first()), read_integer(cursor, node.second())};
}

StreamedData read_streamed_data(Cursor& cursor, const Node& node) {
    StreamedData data;
    for (const Node& field : node) {
        if (field.kind == NodeKind::text) {
            data.path = read_text(cursor, field);
        } else {
            // The offset always comes before the size.
            data.offset = std::exchange(data.size, static_cast<std::uint64_t>(read_integer(cursor, field)));
        }
    }
    return data;
}

std::optional<Field> Field::find(std::string_view name) const {
    const Node* wanted = node_->kind == NodeKind::structure ? node_->child(name) : nullptr;
    if (wanted == nullptr) return std::nullopt;
    FieldVisitor ignore;
    Walker walker{*object_, ignore, position_};
    for (const Node* field = &node_->first(); !object_->ends_early_at(walker.position()); field = field->next()) {
        if (field == wanted) return Field{*object_, *field, walker.position()};
        walker.walk(*field);
    }
    return std::nullopt;
}

Field Field::operator[](std::string_view name) const {
    const std::optional<Field> found = find(name);
    if (!found) fail_damaged("a " + std::string{node_->type} + " has no " + std::string{name});
    return *found;
}

Cursor Field::checked_cursor(bool expected) const {
    if (!expected) fail_damaged(std::string{node_->name} + " has the unexpected type " + std::string{node_->type});
    return object_->cursor_at(position_);
}

const Node& Field::unwrapped() const {
    return node_->kind == NodeKind::wrapper || node_->kind == NodeKind::text ? node_->first() : *node_;
}

void Field::for_each(const std::function<void(const Field& element)>& visit) const {
    const Node& array = unwrapped();
    Cursor cursor = checked_cursor(array.kind == NodeKind::array);
    const std::size_t count = cursor.count(1);
    FieldVisitor ignore;
    Walker walker{*object_, ignore, cursor.position()};
    for (std::size_t index = 0; index < count; ++index) {
        visit(Field{*object_, array.second(), walker.position()});
        walker.walk(array.second());
    }
}

std::int64_t Field::integer() const {
    Cursor cursor = checked_cursor(node_->is_integer());
    return read_integer(cursor, *node_);
}

double Field::real() const {
    Cursor cursor = checked_cursor(node_->kind == NodeKind::real);
    return node_->flat_size == 4 ? cursor.read<float>() : cursor.read<double>();
}

std::string_view Field::text() const {
    return checked_cursor(node_->kind == NodeKind::text).counted_text();
}

Reference Field::reference() const {
    Cursor cursor = checked_cursor(node_->kind == NodeKind::reference);
    return read_reference(cursor, *node_);
}

StreamedData Field::streamed() const {
    Cursor cursor = checked_cursor(node_->kind == NodeKind::stream);
    return read_streamed_data(cursor, *node_);
}

ByteSpan Field::flat_bytes() const {
    return checked_cursor(node_->flat_size != Node::not_flat).take(node_->flat_size);
}

Extent Field::extent() const {
    const Node& array = unwrapped();
    const bool of_bytes =
        array.kind == NodeKind::bytes || (array.kind == NodeKind::array && array.second().flat_size == 1);
    Cursor cursor = checked_cursor(of_bytes);
    const std::size_t size = cursor.count(0);
    const Extent whole = object_->entry->extent;
    if (!fits(cursor.position(), size, whole.size)) fail_damaged("an object is shorter than its fields");
    return whole.part(cursor.position(), size);
}

}  // namespace larder::internal::unity
