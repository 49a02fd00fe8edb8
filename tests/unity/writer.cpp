#include "writer.hpp"

#include <lz4hc.h>
#include <lzma.h>

#include <algorithm>
#include <bit>
#include <map>
#include <stdexcept>

namespace larder::test::unity {
namespace {

Value array_of(std::string type, std::string name, Value element, std::size_t count) {
    element.name = "data";
    const Value size = integer("size", static_cast<std::int64_t>(count));
    return {std::move(type), std::move(name), -1, 1, true, {size, std::move(element)}, size.data};
}

Value bytes_of(std::string type, std::string name, std::string element, const std::string& bytes) {
    Value array = array_of(std::move(type), std::move(name), integer("", 0, std::move(element), 1), bytes.size());
    array.data.insert(array.data.end(), {{Value::Piece::raw, bytes}, {Value::Piece::padding, {}}});
    return array;
}

class TreeWriter {
public:
    TreeWriter(const Value& root, const FileSpec& file) : version_(file.version), nodes_{file.big_endian} {
        add(root, 0);
    }

    std::string bytes() const {
        return Out{nodes_.big_endian}.number(count_, 4).number(names_.size(), 4).raw(nodes_.bytes).raw(names_).bytes;
    }

private:
    std::uint64_t name(const std::string& text) {
        static const std::map<std::string, unsigned> common{{"Array", 49},   {"data", 106}, {"int", 222},
                                                            {"m_Name", 427}, {"size", 795}, {"string", 840},
                                                            {"vector", 981}};
        if (common.contains(text)) return common.at(text) | 0x80000000U;
        if (text.starts_with("common ")) return std::stoul(text.substr(7)) | 0x80000000U;
        const auto [known, fresh] = offsets_.emplace(text, names_.size());
        if (fresh) names_ += text + '\0';
        return known->second;
    }

    void add(const Value& node, int depth) {
        nodes_.number(1, 2)
            .number(depth, 1)
            .number(node.flags, 1)
            .number(name(node.type), 4)
            .number(name(node.name), 4);
        nodes_.number(node.size, 4)
            .number(count_++, 4)
            .number(node.aligned ? 0x4000 : 0, 4)
            .zeros(version_ >= 19 ? 8 : 0);
        for (const Value& child : node.children) add(child, depth + 1);
    }

    int version_;
    Out nodes_;
    std::size_t count_ = 0;
    std::string names_;
    std::map<std::string, std::size_t> offsets_;
};

void write_type(Out& out, const FileSpec& file, int class_id, const Value& layout, bool managed) {
    const bool is_script = class_id == 114 || class_id == file.script_class || class_id < 0 || managed;
    out.number(managed ? -1 : class_id, 4).zeros(file.version >= 16 ? 1 : 0);
    if (file.version >= 17) out.number(is_script ? 0 : -1, 2);
    out.zeros(is_script ? 32 : 16);
    if (!file.type_trees) return;
    const std::string tree = TreeWriter{layout, file}.bytes();
    if (file.version >= 23) out.zeros(16).number(file.trees_moved_out ? 0 : tree.size() + 8, 4);
    if (file.trees_moved_out) return;
    if (file.version >= 23) out.number(0x7474686d, 4).number(file.version, 4);
    out.raw(tree);
}

void write_value(Out& out, const Value& value) {
    for (const Value::Piece& piece : value.data) {
        if (piece.kind == Value::Piece::padding) out.pad(4);
        const bool swapped = piece.kind == Value::Piece::number && out.big_endian;
        out.raw(swapped ? std::string{piece.bytes.rbegin(), piece.bytes.rend()} : piece.bytes);
    }
}

std::string compress(const std::string& plain, ArchiveSpec::Codec codec) {
    if (codec == ArchiveSpec::stored) return plain;
    std::string packed(plain.size() * 2 + 128, '\0');
    if (codec != ArchiveSpec::lzma) {
        packed.resize(LZ4_compress_HC(plain.data(), packed.data(), static_cast<int>(plain.size()),
                                      static_cast<int>(packed.size()), 3));
        return packed;
    }
    lzma_options_lzma options{};
    lzma_lzma_preset(&options, 0);
    const lzma_filter filters[] = {{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}};
    std::size_t size = 0;
    if (lzma_raw_buffer_encode(filters, nullptr, reinterpret_cast<const std::uint8_t*>(plain.data()), plain.size(),
                               reinterpret_cast<std::uint8_t*>(packed.data()), &size, packed.size()) != LZMA_OK) {
        throw std::runtime_error{"LZMA could not compress"};
    }
    return Out{false}.number(0x5d, 1).number(options.dict_size, 4).raw(packed.substr(0, size)).bytes;
}

std::string joined(const std::vector<EntrySpec>& entries) {
    std::string all;
    for (const EntrySpec& entry : entries) all += entry.bytes;
    return all;
}

std::string write_web_form(Out out, const std::vector<EntrySpec>& entries, const ArchiveSpec& archive) {
    std::size_t directory_size = 4;
    for (const EntrySpec& entry : entries) directory_size += entry.path.size() + 9;
    Out body;
    body.number(entries.size(), 4);
    std::size_t offset = directory_size;
    for (const EntrySpec& entry : entries) {
        body.terminated(entry.path).number(offset, 4).number(entry.bytes.size(), 4);
        offset += entry.bytes.size();
    }
    std::string stored = body.raw(joined(entries)).bytes;
    if (archive.signature == "UnityWeb") {
        stored = compress(stored, ArchiveSpec::lzma).insert(5, Out{false}.number(body.bytes.size(), 8).bytes);
    }
    out.zeros(archive.format >= 4 ? 20 : 0);
    const std::size_t header_size = out.bytes.size() + 32;
    out.number(header_size + stored.size(), 4).number(header_size, 4).number(1, 4).number(1, 4);
    out.number(stored.size(), 4).number(body.bytes.size(), 4).number(header_size + stored.size(), 4);
    return out.number(directory_size, 4).raw(stored).bytes;
}

}  // namespace

Value integer(std::string name, std::int64_t value, std::string type, int size) {
    return {std::move(type),
            std::move(name),
            size,
            0,
            false,
            {},
            {{Value::Piece::number, Out{false}.number(value, size).bytes}}};
}

Value flag(std::string name, bool value) {
    Value made = integer(std::move(name), value ? 1 : 0, "bool", 1);
    made.aligned = true;
    made.data.push_back({Value::Piece::padding, {}});
    return made;
}

Value real(std::string name, float value) {
    return integer(std::move(name), std::bit_cast<std::uint32_t>(value), "float");
}

Value text(std::string name, const std::string& value) {
    return record("string", std::move(name), {bytes_of("Array", "Array", "char", value)});
}

Value blob(std::string name, const std::string& bytes) {
    return bytes_of("TypelessData", std::move(name), "UInt8", bytes);
}

Value record(std::string type, std::string name, std::vector<Value> fields) {
    Value made{std::move(type), std::move(name), fields.empty() ? 0 : -1};
    for (const Value& field : fields) made.data.insert(made.data.end(), field.data.begin(), field.data.end());
    made.children = std::move(fields);
    return made;
}

Value list(std::string name, Value element_type, const std::vector<Value>& elements) {
    Value array = array_of("Array", "Array", std::move(element_type), elements.size());
    for (const Value& element : elements) array.data.insert(array.data.end(), element.data.begin(), element.data.end());
    array.data.push_back({Value::Piece::padding, {}});
    return record("vector", std::move(name), {std::move(array)});
}

Value pointer(std::string name, std::int64_t path_id, int file_id) {
    return record("PPtr<Object>", std::move(name),
                  {integer("m_FileID", file_id), integer("m_PathID", path_id, "SInt64", 8)});
}

std::string write_file(const FileSpec& file) {
    const int version = file.version;
    const std::size_t header_size = version >= 22 ? 48 : 20;
    Out types{file.big_endian};
    std::map<std::string, int> type_numbers;
    std::vector<int> object_types;
    for (const ObjectSpec& object : file.objects) {
        const int index = static_cast<int>(type_numbers.size());
        const int class_id = version < 16 && object.class_id == 114 ? -1 - index : object.class_id;
        const auto [known, fresh] =
            type_numbers.emplace(TreeWriter{object.value, file}.bytes(), version < 16 ? class_id : index);
        object_types.push_back(known->second);
        if (!fresh) continue;
        write_type(types, file, class_id, object.value, false);
        types.zeros(file.type_trees && version >= 21 ? 4 : 0);
    }

    Out tables{file.big_endian};
    Out data{file.big_endian};
    tables.terminated("0.0.0").number(19, 4).number(file.type_trees ? 1 : 0, 1).number(type_numbers.size(), 4);
    tables.raw(types.bytes).number(file.objects.size(), 4);
    for (std::size_t index = 0; index < file.objects.size(); ++index) {
        const ObjectSpec& object = file.objects[index];
        const std::size_t start = data.pad(8).bytes.size();
        write_value(data, object.value);
        tables.pad(4)
            .number(object.path_id, 8)
            .number(start, version >= 22 ? 8 : 4)
            .number(data.bytes.size() - start, 4);
        tables.number(object_types[index], 4);
        if (version < 16) tables.number(object.class_id, 2);
        if (version < 17) tables.number(-1, 2).zeros(1);
    }
    tables.number(1, 4).zeros(4).pad(4).zeros(8).number(file.externals.size(), 4);
    for (const std::string& path : file.externals) tables.zeros(21).terminated(path);
    if (version >= 20) tables.number(file.managed_types.size(), 4);
    for (const ManagedType& type : file.managed_types) {
        write_type(tables, file, 0, type.layout, true);
        for (const std::string& part : type.name) tables.terminated(part);
    }
    tables.zeros(1);

    const std::size_t data_offset = (header_size + tables.bytes.size() + 15) / 16 * 16;
    const std::size_t size = data_offset + data.bytes.size();
    const auto old = [&](std::size_t value) { return version >= 22 ? 0 : value; };
    Out out;
    out.number(old(tables.bytes.size()), 4).number(old(size), 4).number(version, 4).number(old(data_offset), 4);
    out.zeros(4);
    if (version >= 22) out.number(tables.bytes.size(), 4).number(size, 8).number(data_offset, 8).zeros(8);
    out.bytes.at(file.byte_order_at) = file.big_endian ? 1 : 0;
    return out.raw(tables.bytes).pad(16).raw(data.bytes).bytes;
}

std::string write_archive(const std::vector<EntrySpec>& entries, const ArchiveSpec& archive) {
    Out out;
    out.terminated(archive.signature).number(archive.format, 4).terminated("5.x.x").terminated(archive.editor);
    if (archive.format < 6) return write_web_form(out, entries, archive);

    const std::string plain = joined(entries);
    const std::size_t step =
        archive.codec >= ArchiveSpec::lz4 || archive.block_size < 4096 ? archive.block_size : plain.size();
    Out info;
    std::string blocks;
    info.zeros(16).number((plain.size() + step - 1) / step, 4);
    for (std::size_t at = 0; at < plain.size(); at += step) {
        const std::string block = plain.substr(at, step);
        const std::string packed = compress(block, archive.codec);
        const bool shrank = packed.size() < block.size();
        info.number(block.size(), 4)
            .number(shrank ? packed.size() : block.size(), 4)
            .number(shrank ? archive.codec : 0x40, 2);
        blocks += shrank ? packed : block;
    }
    info.number(entries.size(), 4);
    std::size_t offset = 0;
    for (const EntrySpec& entry : entries) {
        const bool payload = entry.path.ends_with(".resS") || entry.path.ends_with(".resource");
        info.number(offset, 8).number(entry.bytes.size(), 8).number(payload ? 0 : 4, 4).terminated(entry.path);
        offset += entry.bytes.size();
    }

    const std::string packed_info = compress(info.bytes, static_cast<ArchiveSpec::Codec>(archive.flags & 3U));
    const bool info_at_end = (archive.flags & 0x80U) != 0;
    const std::size_t size_at = out.bytes.size();
    out.zeros(8).number(packed_info.size(), 4).number(info.bytes.size(), 4).number(archive.flags, 4);
    out.zeros(archive.signature == "UnityFS" ? 0 : 1).pad(archive.format >= 7 || archive.pad_header ? 16 : 1);
    out.raw(info_at_end ? "" : packed_info).pad((archive.flags & 0x200U) != 0 ? 16 : 1);
    out.raw(blocks).raw(info_at_end ? packed_info : "");
    return out.bytes.replace(size_at, 8, Out{}.number(out.bytes.size(), 8).bytes);
}

std::uint32_t crc_of(const std::vector<EntrySpec>& entries) {
    std::uint32_t crc = UINT32_MAX;
    for (const char byte : joined(entries)) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xedb88320U : 0);
    }
    return ~crc;
}

}  // namespace larder::test::unity
