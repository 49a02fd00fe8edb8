#pragma once

#include "unity/blocks.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace larder::internal::unity {

/// Some tools put bytes of their own before a bundle. This is the most that are skipped.
constexpr std::size_t largest_bundle_offset = 4096;

/// How many of a file's first bytes `find_bundle_start` needs.
constexpr std::size_t bundle_start_size = largest_bundle_offset + 256;

struct BundleStart {
    std::size_t offset = 0;
    bool ends_with_file = false;  ///< Its header gives exactly the size that is left.
};

/// Empty if there is no signature.
std::optional<BundleStart> find_bundle_start(std::string_view start, std::uint64_t file_size);

/// The `unsupported` error for a version of a format. It names the editor, unless that was stripped.
[[noreturn]] void fail_unknown_version(std::uint32_t version, std::string_view format, std::string_view editor,
                                       std::string_view supported);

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
    Archive(const Bytes& whole_file, const Memory& memory);

    std::uint32_t format() const { return format_; }
    const std::string& editor_version() const { return editor_version_; }
    const std::vector<Entry>& entries() const { return entries_; }
    const BlockStream& stream() const { return *stream_; }

    /// The bundle's own size, and the bytes that its file has before and after it.
    std::uint64_t size() const { return size_; }
    std::uint64_t bytes_before() const { return bytes_before_; }
    std::uint64_t bytes_after() const { return bytes_after_; }

    /// By `entry_key`. Null if there is none.
    const Entry* find(const std::string& key) const;

    /// What a text manifest calls its CRC. Decompresses everything.
    std::uint32_t crc() const;

private:
    void read_block_form(Cursor& header, const Bytes& file, bool has_extra_byte, const Memory& memory);
    void read_web_form(Cursor& header, const Bytes& file, bool compressed, const Memory& memory);
    void index_entries();

    std::uint32_t format_ = 0;
    std::uint64_t size_ = 0;
    std::uint64_t bytes_before_ = 0;
    std::uint64_t bytes_after_ = 0;
    std::string editor_version_;
    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::size_t> by_key_;
    std::unique_ptr<BlockStream> stream_;
};

}  // namespace larder::internal::unity
