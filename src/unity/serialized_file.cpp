#include "unity/serialized_file.hpp"

#include "unity/classes.hpp"

namespace larder::internal::unity {
namespace {

constexpr std::uint32_t oldest_file_version = 15;
constexpr std::uint32_t newest_file_version = 23;

/// From version 22 the flag is in two places, and writers differ in which they set. The tables then tell: the number
/// of the platform, which follows the editor's version, is small.
std::endian order_of_tables(ByteSpan tables) {
    Cursor cursor{tables, std::endian::big, "damaged: a serialized file's tables end early"};
    cursor.terminated_text();
    const auto platform = cursor.read<std::uint32_t>();
    return platform > 0 && platform <= UINT16_MAX ? std::endian::big : std::endian::little;
}

}  // namespace

std::string SerializedType::class_name() const {
    // Early editors write a component with no fields of its own under the name of its base class.
    const bool named_by_tree = !own_tree.empty() && own_tree.root().type != "Behaviour";
    return named_by_tree ? std::string{own_tree.root().type} : class_name_of(class_id);
}

SerializedFile::SerializedFile(const Archive& archive, const Entry& entry) : entry_(&entry) {
    const BlockStream& stream = archive.stream();
    const Bytes start = stream.read(entry.extent.part(0, 48));
    Cursor header{start, std::endian::big, "damaged: a serialized file ends inside its header"};
    std::uint64_t tables_size = header.read<std::uint32_t>();
    header.take(4);
    version_ = header.read<std::uint32_t>();
    if (version_ > UINT8_MAX) fail_damaged("a serialized file has no valid header, or is encrypted");
    if (version_ < oldest_file_version || version_ > newest_file_version) {
        fail_unknown_version(version_, "serialized file", archive.editor_version(), "15 to 23 (Unity 5.0 to 6000.6)");
    }
    std::uint64_t data_offset = header.read<std::uint32_t>();
    const bool old_flag = header.read<std::uint8_t>() != 0;
    bool big_endian = old_flag;
    header.take(3);
    if (version_ >= 22) {
        tables_size = header.read<std::uint32_t>();
        header.take(8);
        data_offset = header.read<std::uint64_t>();
        big_endian = header.read<std::uint8_t>() != 0;
        header.take(7);
    }
    if (!fits(header.position(), tables_size, entry.extent.size)) {
        fail_damaged("a serialized file's tables are larger than the file");
    }

    // A copy, so that the tables do not keep a whole block in memory.
    tables_ =
        Bytes::copy_of(stream.read(entry.extent.part(header.position(), tables_size)).text(), stream.memory().resource);
    byte_order_ = big_endian != old_flag ? order_of_tables(tables_)
                  : big_endian           ? std::endian::big
                                         : std::endian::little;
    Cursor cursor{tables_, byte_order_, "damaged: a serialized file's tables end early"};
    cursor.terminated_text();
    cursor.take(4);
    has_type_trees_ = cursor.read<std::uint8_t>() != 0;
    read_types(cursor);
    read_objects(cursor, entry.extent.part(data_offset, UINT64_MAX));
    read_externals(cursor);
    if (version_ >= 20) read_managed_types(cursor);
}

SerializedType SerializedFile::read_type(Cursor& cursor) const {
    SerializedType type;
    type.class_id = cursor.read<std::int32_t>();
    if (version_ >= 16) cursor.take(1);
    const int script_index = version_ >= 17 ? cursor.read<std::int16_t>() : -1;
    const bool is_script = version_ < 16
                               ? type.class_id < 0
                               : type.class_id == -1 || type.class_id == class_ids::behaviour || script_index >= 0;
    cursor.take(is_script ? 32 : 16);
    if (has_type_trees_) type.own_tree = read_tree(cursor);
    return type;
}

TypeTree SerializedFile::read_tree(Cursor& cursor) const {
    if (version_ < 23) return TypeTree{cursor, version_};
    constexpr std::uint32_t tree_magic = 0x7474686d;
    cursor.take(16);
    const ByteSpan bytes = cursor.take(cursor.count(1));
    // The build may have moved the tree to a file of its own.
    if (bytes.empty()) return {};
    Cursor tree{bytes, byte_order_, "damaged: a type tree is longer than its stated size"};
    if (tree.read<std::uint32_t>() != tree_magic) fail_damaged("a type tree has no signature");
    tree.take(4);
    return TypeTree{tree, version_};
}

void SerializedFile::read_types(Cursor& cursor) {
    for (std::size_t left = cursor.count(20); left > 0; --left) {
        types_.push_back(read_type(cursor));
        if (has_type_trees_ && version_ >= 21) cursor.take(cursor.count(4) * 4);
    }
}

void SerializedFile::read_objects(Cursor& cursor, Extent data) {
    // Version 15 names a type by its class id, and gives each script a negative one.
    std::map<std::int32_t, std::size_t> by_class_id;
    for (std::size_t index = 0; version_ < 16 && index < types_.size(); ++index) {
        by_class_id.emplace(types_[index].class_id, index);
        if (types_[index].class_id < 0) types_[index].class_id = class_ids::behaviour;
    }

    std::uint64_t unclaimed = data.size;
    objects_.resize(cursor.count(20));
    for (ObjectEntry& object : objects_) {
        cursor.align(4);
        object.path_id = cursor.read<std::int64_t>();
        const std::uint64_t offset = version_ >= 22 ? cursor.read<std::uint64_t>() : cursor.read<std::uint32_t>();
        const auto size = cursor.read<std::uint32_t>();
        if (!fits(offset, size, data.size) || size > unclaimed) fail_damaged("its objects overlap or run past its end");
        unclaimed -= size;
        object.extent = data.part(offset, size);

        const auto type = cursor.read<std::int32_t>();
        auto index = static_cast<std::size_t>(type);
        if (version_ < 16) index = by_class_id.try_emplace(type, types_.size()).first->second;
        if (index >= types_.size()) fail_damaged("an object has a type that is not listed");
        object.type = &types_[index];
        if (version_ < 17) cursor.take(version_ == 15 ? 5 : 3);
    }
    std::ranges::sort(objects_, {}, &ObjectEntry::path_id);
    if (std::ranges::adjacent_find(objects_, {}, &ObjectEntry::path_id) != objects_.end()) {
        fail_damaged("two objects have one path id");
    }
}

void SerializedFile::read_externals(Cursor& cursor) {
    for (std::size_t scripts = cursor.count(12); scripts > 0; --scripts) {
        cursor.take(4);
        cursor.align(4);
        cursor.take(8);
    }
    externals_.resize(cursor.count(22));
    for (std::string_view& path : externals_) {
        cursor.terminated_text();
        cursor.take(20);
        path = cursor.terminated_text();
    }
}

void SerializedFile::read_managed_types(Cursor& cursor) {
    for (std::size_t left = cursor.count(20); left > 0; --left) {
        SerializedType type = read_type(cursor);
        if (!has_type_trees_ || version_ < 21) continue;
        const ManagedTypeName name{cursor.terminated_text(), cursor.terminated_text(), cursor.terminated_text()};
        if (!type.own_tree.empty()) managed_types_.emplace(name, std::move(type.own_tree));
    }
}

const ObjectEntry* SerializedFile::find(std::int64_t path_id) const {
    const auto found = std::ranges::lower_bound(objects_, path_id, {}, &ObjectEntry::path_id);
    return found != objects_.end() && found->path_id == path_id ? &*found : nullptr;
}

const TypeTree* SerializedFile::managed_type(const ManagedTypeName& name) const {
    const auto found = managed_types_.find(name);
    return found == managed_types_.end() ? nullptr : &found->second;
}

}  // namespace larder::internal::unity
