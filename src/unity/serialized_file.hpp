#pragma once

#include "unity/archive.hpp"
#include "unity/type_tree.hpp"

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::unity {

struct SerializedType {
    std::int32_t class_id = 0;
    TypeTree own_tree;

    /// Null when the file has no trees and the class has no fixed layout.
    const TypeTree* tree() const { return own_tree.empty() ? TypeTree::built_in(class_id) : &own_tree; }
    std::string class_name() const;
};

struct ObjectEntry {
    std::int64_t path_id = 0;
    Extent extent;
    const SerializedType* type = nullptr;
};

/// A managed class, its namespace and its assembly.
using ManagedTypeName = std::array<std::string_view, 3>;

/// The tables of one entry that holds objects. Immutable.
class SerializedFile {
public:
    SerializedFile(const Archive& archive, const Entry& entry);
    SerializedFile(SerializedFile&&) = default;

    const Entry& entry() const { return *entry_; }
    std::uint32_t version() const { return version_; }
    std::endian byte_order() const { return byte_order_; }
    bool has_type_trees() const { return has_type_trees_; }

    /// By path id.
    const std::vector<ObjectEntry>& objects() const { return objects_; }
    /// The paths, as written, that references name by their place here, counting from one.
    const std::vector<std::string_view>& externals() const { return externals_; }

    /// Both are null if there is none.
    const ObjectEntry* find(std::int64_t path_id) const;
    const TypeTree* managed_type(const ManagedTypeName& name) const;

private:
    SerializedType read_type(Cursor& cursor) const;
    TypeTree read_tree(Cursor& cursor) const;
    void read_types(Cursor& cursor);
    void read_objects(Cursor& cursor, Extent data);
    void read_externals(Cursor& cursor);
    void read_managed_types(Cursor& cursor);

    const Entry* entry_;
    Bytes tables_;  ///< What all the names are views of.
    std::uint32_t version_ = 0;
    std::endian byte_order_ = std::endian::little;
    bool has_type_trees_ = false;
    std::vector<SerializedType> types_;
    std::vector<ObjectEntry> objects_;
    std::vector<std::string_view> externals_;
    std::map<ManagedTypeName, TypeTree> managed_types_;
};

}  // namespace larder::internal::unity
