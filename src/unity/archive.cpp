#include "unity/archive.hpp"

#include "core/text.hpp"
#include "unity/disk.hpp"

#include <lzma.h>

#include <charconv>

namespace larder::internal::unity {
namespace {

constexpr std::uint32_t first_block_format = 6;
constexpr std::uint32_t last_block_format = 8;

constexpr std::uint32_t block_list_at_end = 0x80;
constexpr std::uint32_t padded_before_blocks = 0x200;
constexpr std::uint32_t encrypted_archive = 0x400 | 0x1000;
constexpr std::uint32_t encrypted_block = 0x100;
constexpr std::uint32_t serialized_entry = 4;

/// Year, stream and patch. All zero when the version is stripped.
using EditorVersion = std::array<int, 3>;

EditorVersion parse_editor_version(std::string_view text) {
    EditorVersion version{};
    for (int& number : version) {
        const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
        text.remove_prefix(std::min(text.size(), static_cast<std::size_t>(end - text.data()) + 1));
    }
    return version;
}

/// Before the padding flag existed, editors for China used its bit for encryption.
bool is_encrypted(std::uint32_t flags, const EditorVersion& version) {
    const bool knows_padding = version[0] == 0 || version >= EditorVersion{2022, 1, 1} ||
                               (version[0] == 2021 && version >= EditorVersion{2021, 3, 2}) ||
                               (version[0] == 2020 && version >= EditorVersion{2020, 3, 34});
    return (flags & encrypted_archive) != 0 || ((flags & padded_before_blocks) != 0 && !knows_padding);
}

[[noreturn]] void fail_encrypted() {
    fail(ErrorCode::encrypted, "encrypted: it was built with a key, and cannot be read without being decrypted");
}

/// Late 2019.4 editors pad the header while still claiming format 6. Compressed data never starts with a zero.
bool has_unannounced_padding(Cursor header, std::uint32_t flags, const EditorVersion& version) {
    const std::size_t padding = std::min((16 - header.position() % 16) % 16, header.remaining());
    const bool zeros = as_text(header.take(padding)).find_first_not_of('\0') == std::string_view::npos;
    const bool compressed_list_follows = (flags & block_list_at_end) == 0 && codec_in(flags) != Codec::stored;
    return zeros && (compressed_list_follows || version >= EditorVersion{2019, 4, 15});
}

void require_whole_file(std::uint64_t claimed, const Bytes& file) {
    if (claimed <= file.size()) return;
    fail(ErrorCode::corrupt,
         "truncated: it has " + std::to_string(file.size()) + " of its " + std::to_string(claimed) + " bytes");
}

std::vector<Block> read_block_list(Cursor& list, std::uint64_t stored_offset) {
    std::vector<Block> blocks(list.count(10));
    for (Block& block : blocks) {
        block.plain_size = list.read<std::uint32_t>();
        block.stored_size = list.read<std::uint32_t>();
        const auto flags = list.read<std::uint16_t>();
        if ((flags & encrypted_block) != 0) fail_encrypted();
        block.codec = codec_in(flags);
        block.stored_offset = stored_offset;
        stored_offset += block.stored_size;
    }
    return blocks;
}

bool names_a_payload(const std::string& key) {
    return key.ends_with(".ress") || key.ends_with(".resource");
}

constexpr std::size_t signature_size = 13;

bool has_bundle_signature(std::string_view start) {
    const std::string_view signature = start.substr(0, start.substr(0, signature_size).find('\0'));
    return signature == "UnityFS" || signature == "UnityWeb" || signature == "UnityRaw" || signature == "UnityArchive";
}

/// Stricter, for the middle of a file, where a program or a document may have the same word.
bool has_signature_and_version(std::string_view start) {
    if (!has_bundle_signature(start)) return false;
    const std::string_view rest = start.substr(std::min(start.size(), start.find('\0')));
    return rest.size() > 5 && rest.find_first_not_of('\0') == 4 && rest[5] >= '0' && rest[5] <= '9';
}

/// Zero if the header does not tell.
std::uint64_t size_in_header(std::string_view start) {
    const Result<std::uint64_t> size = attempt([&]() -> std::uint64_t {
        Cursor header{std::as_bytes(std::span{start}), std::endian::big, ""};
        header.terminated_text();
        if (header.read<std::uint32_t>() < first_block_format) return 0;
        header.terminated_text();
        header.terminated_text();
        return header.read<std::uint64_t>();
    });
    return size ? *size : 0;
}

}  // namespace

std::optional<BundleStart> find_bundle_start(std::string_view start, std::uint64_t file_size) {
    start = start.substr(0, bundle_start_size);
    std::optional<BundleStart> first;
    std::uint64_t first_size = 0;
    for (std::size_t at = start.find("Unity"); at <= largest_bundle_offset; at = start.find("Unity", at + 1)) {
        const std::string_view rest = start.substr(at);
        if (!(at == 0 ? has_bundle_signature(rest) : has_signature_and_version(rest))) continue;
        // What comes before a bundle may be a decoy of its header. What follows a whole bundle is not the bundle.
        if (first && first_size > signature_size && at - first->offset >= first_size) break;
        const std::uint64_t size = size_in_header(rest);
        if (size != 0 && size == file_size - at) return BundleStart{at, true};
        if (first) continue;
        first = {at, false};
        first_size = size;
    }
    return first;
}

void fail_unknown_version(std::uint32_t version, std::string_view format, std::string_view editor,
                          std::string_view supported) {
    std::string reason = "unknown version " + std::to_string(version) + " of the " + std::string{format} + " format";
    editor = editor.substr(0, std::min<std::size_t>(editor.find('\n'), 32));
    if (parse_editor_version(editor)[0] != 0) reason.append(", written by Unity ").append(editor);
    fail(ErrorCode::unsupported, reason.append("; ").append(supported).append(" are supported"));
}

std::string entry_key(std::string_view path) {
    return ascii_lower(path.substr(path.find_last_of("/\\") + 1));
}

Archive::Archive(const Bytes& whole_file, const Memory& memory) {
    if (whole_file.size() < signature_size) fail(ErrorCode::corrupt, "truncated: it is too short to be a bundle");
    const std::optional<BundleStart> start = find_bundle_start(whole_file.text(), whole_file.size());
    if (!start) {
        fail(ErrorCode::wrong_format, is_lfs_pointer(whole_file.text())
                                          ? "it is a Git LFS pointer, not the bundle; run git lfs pull"
                                          : "it has no Unity signature, so it is encrypted, damaged or not a bundle");
    }
    bytes_before_ = start->offset;
    const Bytes file = whole_file.slice(start->offset);
    Cursor header{file, std::endian::big, "truncated: it ends inside its header"};
    const std::string_view signature = header.terminated_text();
    format_ = header.read<std::uint32_t>();
    const bool is_fs = signature == "UnityFS";
    if (signature == "UnityArchive" || format_ < (is_fs ? first_block_format : 1) ||
        format_ > (is_fs ? last_block_format : first_block_format)) {
        const auto editor = attempt([&] { return header.terminated_text(), header.terminated_text(); });
        fail_unknown_version(format_, signature, editor ? *editor : "", "UnityFS 6 to 8");
    }
    header.terminated_text();
    editor_version_ = header.terminated_text();
    if (format_ >= first_block_format) {
        read_block_form(header, file, !is_fs, memory);
    } else {
        read_web_form(header, file, signature == "UnityWeb", memory);
    }
    for (const Block& block : stream_->blocks()) size_ = std::max(size_, block.stored_offset + block.stored_size);
    bytes_after_ = file.size() - size_;
    index_entries();
}

void Archive::read_block_form(Cursor& header, const Bytes& file, bool has_extra_byte, const Memory& memory) {
    const auto file_size = header.read<std::uint64_t>();
    Block packed_list;
    packed_list.stored_size = header.read<std::uint32_t>();
    packed_list.plain_size = header.read<std::uint32_t>();
    const auto flags = header.read<std::uint32_t>();
    if (has_extra_byte) header.take(1);
    const EditorVersion version = parse_editor_version(editor_version_);
    if (is_encrypted(flags, version)) fail_encrypted();
    require_whole_file(file_size, file);
    size_ = file_size;
    packed_list.codec = codec_in(flags);

    if (format_ > first_block_format || has_unannounced_padding(header, flags, version)) header.align(16);
    if (packed_list.stored_size > std::min<std::uint64_t>(file_size, header.remaining())) {
        fail_damaged("its list of blocks is larger than the file");
    }
    if ((flags & block_list_at_end) != 0) {
        packed_list.stored_offset = file_size - packed_list.stored_size;
    } else {
        packed_list.stored_offset = header.position();
        header.take(packed_list.stored_size);
    }
    if ((flags & padded_before_blocks) != 0) header.align(16);

    const Bytes plain_list = BlockStream{file, {packed_list}, memory}.read({0, packed_list.plain_size});
    Cursor list{plain_list, std::endian::big, "damaged: its list of blocks and entries ends early"};
    list.take(16);
    stream_ = std::make_unique<BlockStream>(file, read_block_list(list, header.position()), memory);
    entries_.resize(list.count(21));
    for (Entry& entry : entries_) {
        entry.extent = {list.read<std::uint64_t>(), list.read<std::uint64_t>()};
        entry.serialized = (list.read<std::uint32_t>() & serialized_entry) != 0;
        entry.path = list.terminated_text();
    }
}

void Archive::read_web_form(Cursor& header, const Bytes& file, bool compressed, const Memory& memory) {
    header.take(format_ >= 4 ? 24 : 4);  // A hash and a CRC, then the bytes needed to start streaming.
    Block body{.codec = compressed ? Codec::lzma_file : Codec::stored, .stored_offset = header.read<std::uint32_t>()};
    header.take(4);
    for (std::size_t levels = header.count(8); levels > 0; --levels) {
        body.stored_size = header.read<std::uint32_t>();
        body.plain_size = header.read<std::uint32_t>();
    }
    require_whole_file(body.stored_offset + body.stored_size, file);
    stream_ = std::make_unique<BlockStream>(file, std::vector{body}, memory);

    constexpr std::uint64_t largest_directory = std::uint64_t{1} << 18U;
    const Bytes start = stream_->read({0, std::min(body.plain_size, largest_directory)});
    Cursor directory{start, std::endian::big, "damaged: its list of entries ends early"};
    entries_.resize(directory.count(9));
    for (Entry& entry : entries_) {
        entry.path = directory.terminated_text();
        entry.extent = {directory.read<std::uint32_t>(), directory.read<std::uint32_t>()};
    }
}

void Archive::index_entries() {
    // The oldest forms do not flag what an entry holds.
    const bool flagged = std::ranges::any_of(entries_, &Entry::serialized);
    std::uint64_t unclaimed = stream_->size();
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        Entry& entry = entries_[index];
        if (!fits(entry.extent.offset, entry.extent.size, stream_->size()) || entry.extent.size > unclaimed) {
            fail_damaged("its entries overlap or run past the end of its data");
        }
        unclaimed -= entry.extent.size;
        std::string key = entry_key(entry.path);
        if (!flagged) entry.serialized = !names_a_payload(key);
        by_key_.emplace(std::move(key), index);
    }
}

const Entry* Archive::find(const std::string& key) const {
    const auto found = by_key_.find(key);
    return found == by_key_.end() ? nullptr : &entries_[found->second];
}

std::uint32_t Archive::crc() const {
    std::uint32_t crc = 0;
    const auto add = [&](const Bytes& piece) {
        crc = lzma_crc32(reinterpret_cast<const std::uint8_t*>(piece.data()), piece.size(), crc);
    };
    if (format_ >= first_block_format) {
        stream_->read_pieces({0, stream_->size()}, add);
    } else {
        for (const Entry& entry : entries_) stream_->read_pieces(entry.extent, add);
    }
    return crc;
}

}  // namespace larder::internal::unity
