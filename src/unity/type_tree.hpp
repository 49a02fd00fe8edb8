#pragma once

#include "unity/cursor.hpp"

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::unity {

enum class NodeKind : std::uint8_t {
    boolean,
    signed_integer,
    unsigned_integer,
    real,
    opaque,          ///< A primitive of a size that no number has.
    text,            ///< Wraps one array of characters.
    bytes,           ///< An array of single bytes.
    array,           ///< Its children are the count and the element.
    wrapper,         ///< A vector, map or set, which wraps one array.
    structure,       ///< Its children in order.
    reference,       ///< A PPtr.
    stream,          ///< Where a payload lies: a path, an offset and a size.
    registry,        ///< The objects of the `[SerializeReference]` fields.
    managed_object,  ///< One of those: the name of its type, then its data.
};

/// One field of a type. A node's descendants follow it in memory, parent first.
struct Node {
    static constexpr std::uint32_t not_flat = UINT32_MAX;

    struct iterator {
        const Node* node;
        const Node& operator*() const { return *node; }
        void operator++() { node = node->next(); }
        bool operator==(const iterator&) const = default;
    };

    std::string_view type;
    std::string_view name;
    std::uint32_t span = 1;              ///< This node and its descendants.
    std::uint32_t flat_size = not_flat;  ///< Its size, if it is only numbers with no padding between them.
    NodeKind kind = NodeKind::structure;
    bool aligned = false;  ///< Padding to four bytes follows it.

    const Node* next() const { return this + span; }
    const Node& first() const { return this[1]; }
    const Node& second() const { return *first().next(); }
    bool is_integer() const { return kind <= NodeKind::unsigned_integer; }

    /// Over its children.
    iterator begin() const { return {this + 1}; }
    iterator end() const { return {next()}; }

    /// Null if it has no such child.
    const Node* child(std::string_view child_name) const;
};

/// The layout of one type. Each node's kind guarantees the shape of its children.
class TypeTree {
public:
    TypeTree() = default;
    TypeTree(TypeTree&&) = default;
    TypeTree& operator=(TypeTree&&) = default;

    /// The names are views of the cursor's bytes.
    TypeTree(Cursor& cursor, std::uint32_t file_version);

    /// The layout of one of the few classes that no editor has changed, for files without trees. Else null.
    static const TypeTree* built_in(std::int32_t class_id);

    bool empty() const { return nodes_.empty(); }
    const Node& root() const { return nodes_.front(); }

    /// Whether older editors leave out the root's last fields.
    bool open_ended() const { return open_ended_; }

    /// Of the fields' names and nesting.
    std::uint64_t shape_hash() const;

private:
    struct Row {
        std::uint8_t depth = 0;
        std::uint8_t flags = 0;
        std::int32_t byte_size = 0;
    };

    explicit TypeTree(std::string_view outline);
    std::string_view name_at(std::uint32_t offset, std::string_view own_names);
    void link(const std::vector<Row>& rows);

    std::vector<Node> nodes_;
    std::forward_list<std::string> made_up_names_;
    bool open_ended_ = false;
};

}  // namespace larder::internal::unity
