#include "publish/folder_kinds.hpp"

#include "core/address_parts.hpp"
#include "core/real_path.hpp"
#include "core/text.hpp"
#include "core/whole_file.hpp"
#include "site/paths.hpp"
#include "site/wire.hpp"

#include <algorithm>

namespace larder::internal::publishing {
namespace {

constexpr std::size_t longest_key_file = 16 << 10;

bool has_magic(std::string_view start, const pack::Magic& magic) {
    return start == std::string_view{magic.data(), magic.size()};
}

/// Empty unless the file is short enough to be a key's.
std::string key_file_text(const std::string& path) {
    const Result<FileStatus> status = file_status(path);
    return status && status->size <= longest_key_file ? first_bytes_of(path, longest_key_file) : std::string{};
}

std::vector<FolderEntry> entries_of(const std::string& folder) {
    Result<std::vector<FolderEntry>> entries = list_folder(folder);
    return entries ? *std::move(entries) : std::vector<FolderEntry>{};
}

}  // namespace

bool is_url(std::string_view text) noexcept {
    const std::size_t end = text.find("://");
    return end != std::string_view::npos && end > 1 &&
           text.substr(0, end).find_first_of("/\\.") == std::string_view::npos;
}

std::vector<std::string> channels_in(const std::string& folder) {
    std::vector<std::string> channels;
    for (const FolderEntry& entry : entries_of(folder)) {
        if (!entry.name.ends_with(site::head_extension)) continue;
        const std::string channel = entry.name.substr(0, entry.name.size() - site::head_extension.size());
        if (site::check_channel_name(channel) &&
            has_magic(first_bytes_of(join_path(folder, entry.name), sizeof(pack::Magic)), site::head_magic)) {
            channels.push_back(channel);
        }
    }
    std::ranges::sort(channels);
    return channels;
}

bool is_site_file(const std::string& path) {
    const std::string start = first_bytes_of(path, sizeof(pack::Magic));
    return has_magic(start, site::head_magic) || has_magic(start, site::catalog_file_magic) ||
           has_magic(start, site::patch_magic);
}

bool holds_private_key(const std::string& path) {
    return static_cast<bool>(site::PrivateKey::parse(key_file_text(path)));
}

bool holds_public_key(const std::string& path) {
    return static_cast<bool>(site::parse_public_keys(key_file_text(path)));
}

std::string site_around(const std::string& path) {
    const std::string real = real_path(path);
    for (std::string_view folder = real; !folder.empty(); folder = folder_of(folder)) {
        if (!channels_in(std::string{folder}).empty()) return std::string{folder};
    }
    return {};
}

Result<void> check_output_folder(const std::string& path, std::string_view purpose) {
    const auto refuse = [&](const std::string& what) {
        return Error{ErrorCode::invalid_argument, what + ", and " + std::string{purpose} + " needs a folder of its own",
                     path};
    };
    if (path.empty()) return refuse("the path is empty");
    if (is_url(path)) return refuse("this is a URL");
    const std::string folder = real_path(path);
    const Result<FileStatus> status = file_status(folder);
    if (status && status->kind != FileKind::folder) return refuse("this is a file");
    for (const FolderEntry& entry : entries_of(folder)) {
        if (entry.name == "larder.toml") return refuse("this is a content folder");
        if (holds_private_key(join_path(folder, entry.name))) {
            return refuse("this folder holds the private key \"" + printable(entry.name) + '"');
        }
    }
    return {};
}

}  // namespace larder::internal::publishing
