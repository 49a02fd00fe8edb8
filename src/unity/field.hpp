#pragma once

#include "unity/walker.hpp"

#include <functional>
#include <optional>
#include <string_view>

namespace larder::internal::unity {

/// A place in an object, for picking out a few fields without decoding the rest. It must not outlive the object's
/// data. Asking for what the field is not fails.
class Field {
public:
    /// The whole object.
    explicit Field(const ObjectData& object) : Field(object, object.tree().root(), 0) {}
    explicit Field(ObjectData&&) = delete;

    const Node& node() const { return *node_; }

    std::optional<Field> find(std::string_view name) const;
    Field operator[](std::string_view name) const;

    void for_each(const std::function<void(const Field& element)>& visit) const;

    std::int64_t integer() const;
    double real() const;
    std::string_view text() const;
    Reference reference() const;
    StreamedData streamed() const;

    /// The bytes of a field that is only numbers.
    ByteSpan flat_bytes() const;

    /// Where the content of a string or an array of bytes lies in the archive. It need not have been read.
    Extent extent() const;

private:
    Field(const ObjectData& object, const Node& node, std::size_t position)
        : object_(&object), node_(&node), position_(position) {}

    /// A cursor at the field, if `expected` holds.
    Cursor checked_cursor(bool expected) const;
    const Node& unwrapped() const;

    const ObjectData* object_;
    const Node* node_;
    std::size_t position_;
};

}  // namespace larder::internal::unity
