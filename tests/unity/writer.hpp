#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// Writes the bundles that the tests read. It shares no code with the reader.
namespace larder::test::unity {

/// Bytes in the making.
struct Out {
    bool big_endian = true;
    std::string bytes{};

    Out& number(std::uint64_t value, int size) {
        for (int at = 0; at < size; ++at) bytes += static_cast<char>(value >> (8 * (big_endian ? size - 1 - at : at)));
        return *this;
    }
    Out& raw(const std::string& more) {
        bytes += more;
        return *this;
    }
    Out& terminated(const std::string& more) { return raw(more + '\0'); }
    Out& zeros(std::size_t count) { return raw(std::string(count, '\0')); }
    Out& pad(std::size_t multiple) { return zeros((multiple - bytes.size() % multiple) % multiple); }
};

/// A field together with its type, from which both a type tree and an object's bytes are written.
struct Value {
    struct Piece {
        enum Kind { number, raw, padding } kind;
        std::string bytes;  ///< A number's are little-endian.
    };

    std::string type{};
    std::string name{};
    int size = -1;
    int flags = 0;
    bool aligned = false;
    std::vector<Value> children{};
    std::vector<Piece> data{};
};

Value integer(std::string name, std::int64_t value, std::string type = "int", int size = 4);
Value flag(std::string name, bool value);
Value real(std::string name, float value);
Value text(std::string name, const std::string& value);
Value blob(std::string name, const std::string& bytes);
Value record(std::string type, std::string name, std::vector<Value> fields);
Value list(std::string name, Value element_type, const std::vector<Value>& elements);
Value pointer(std::string name, std::int64_t path_id, int file_id = 0);

struct ObjectSpec {
    std::int64_t path_id = 0;
    int class_id = 0;
    Value value{};
};

struct ManagedType {
    std::array<std::string, 3> name{};
    Value layout{};
};

struct FileSpec {
    std::vector<ObjectSpec> objects{};
    std::vector<std::string> externals{};
    std::vector<ManagedType> managed_types{};
    int version = 22;
    bool big_endian = false;
    bool type_trees = true;
    bool trees_moved_out = false;  ///< From version 23: each type has a tree of no bytes.
    int script_class = 114;        ///< The types of this class have a script's index and id.
    int byte_order_at = 16;        ///< Where the header flags big-endian. From version 22, Unity reads it at 40.
};

std::string write_file(const FileSpec& file);

struct EntrySpec {
    std::string path{};
    std::string bytes{};
};

struct ArchiveSpec {
    enum Codec { stored, lzma, lz4, lz4hc };

    std::string signature = "UnityFS";
    int format = 8;
    std::string editor = "2022.3.1f1";
    Codec codec = lz4hc;
    unsigned flags = 0x243;
    std::size_t block_size = 1U << 17U;
    bool pad_header = false;  ///< Whatever the format.
};

std::string write_archive(const std::vector<EntrySpec>& entries, const ArchiveSpec& archive = {});

/// What Unity writes into a text manifest for a bundle of these entries.
std::uint32_t crc_of(const std::vector<EntrySpec>& entries);

}  // namespace larder::test::unity
