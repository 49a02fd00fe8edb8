#pragma once

#include "unity/blocks.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace larder::internal::unity {

/// How many of a file's first bytes `has_bundle_signature` needs.
constexpr std::size_t signature_size = 13;

bool has_bundle_signature(std::string_view start);

/// What an entry goes by wherever it is referred to: the last part of its path, in lower case.
std::string entry_key(std::string_view path);

struct Entry {
    std::string path;
    Extent extent;
    bool serialized = false;  ///< It holds objects, and not their payloads.
};

/// The container of a bundle, in any of its three forms: named entries in one compressed stream. Any thread.
class Archive {
public:
    Archive(const Bytes& file, const Memory& memory);

    std::uint32_t format() const { return format_; }
    const std::string& editor_version() const { return editor_version_; }
    const std::vector<Entry>& entries() const { return entries_; }
    const BlockStream& stream() const { return *stream_; }

    /// By `entry_key`. Null if there is none.
    const Entry* find(const std::string& key) const;

    /// What a text manifest calls its CRC. Decompresses everything.
    std::uint32_t crc() const;

private:
    void read_block_form(Cursor& header, const Bytes& file, bool has_extra_byte, const Memory& memory);
    void read_web_form(Cursor& header, const Bytes& file, bool compressed, const Memory& memory);
    void index_entries();

    std::uint32_t format_ = 0;
    std::string editor_version_;
    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::size_t> by_key_;
    std::unique_ptr<BlockStream> stream_;
};

}  // namespace larder::internal::unity
