#include "cli/protected_files.hpp"

#include <larder/pack.hpp>

#include "builder/output_folder.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/real_path.hpp"
#include "core/whole_file.hpp"
#include "live/folder.hpp"
#include "pack/format.hpp"
#include "publish/folder_kinds.hpp"

#include <algorithm>

namespace larder::internal::cli {
namespace {

bool belongs_to_a_pack(const std::string& path) {
    const std::string start = first_bytes_of(path, sizeof(pack::Magic));
    const auto has = [&](const pack::Magic& magic) {
        return std::ranges::equal(std::as_bytes(std::span{start}), pack::bytes_of(magic));
    };
    return has(pack::bundle_magic) || has(pack::catalog_magic) || has(pack::one_file_magic) ||
           file_name_of(path) == pack_catalog_name;
}

bool belongs_to_a_players_folder(const std::string& path) {
    return static_cast<bool>(file_status(join_path(folder_of(path), live::Folder::lock_name)));
}

bool belongs_to_a_unity_build(const std::string& path) {
    constexpr std::string_view manifest = ".manifest";
    return inspect::is_unity_input(path.ends_with(manifest) ? path.substr(0, path.size() - manifest.size()) : path);
}

std::optional<ContentConfig> config_in(const std::string& folder) {
    if (!file_status(join_path(folder, config_file_name))) return std::nullopt;
    // A config with a mistake in it still marks a content folder.
    Result<ContentConfig> config = load_config(folder, {});
    return config ? *std::move(config) : ContentConfig{};
}

}  // namespace

ProtectedFiles::ProtectedFiles(const inspect::Input& input, const std::string& output) {
    const std::string& folder = input.folder();
    // A subfolder of a build is a fair place for output, again and again. In content, it becomes content.
    const bool in_subfolder = is_within(output, folder) && !is_within(folder, output);
    if (input.kind() == inspect::InputKind::content || !in_subfolder) folders_.push_back(folder);
    if (input.kind() != inspect::InputKind::pack) return;
    if (std::string content = builder::OutputFolder::content_of(folder); !content.empty()) {
        folders_.push_back(std::move(content));
    }
}

Result<void> ProtectedFiles::check(const std::string& path) const {
    const Result<FileStatus> status = file_status(path);
    if (!status || status->kind != FileKind::regular) return {};
    const std::string real = real_path(path);
    const auto refuse = [&](const std::string& what) {
        return Error{ErrorCode::already_exists,
                     "this file is " + what + ", so it is not replaced; choose another output", path};
    };
    if (belongs_to_a_pack(real)) return refuse("part of a pack");
    if (publishing::is_site_file(real)) return refuse("part of a site");
    if (publishing::holds_private_key(real) || publishing::holds_public_key(real)) return refuse("a key");
    if (belongs_to_a_players_folder(real)) return refuse("a player's download");
    if (belongs_to_a_unity_build(real)) return refuse("part of a Unity build");
    if (lies_under_a_config(real)) return refuse("content");
    for (const std::string& folder : folders_) {
        if (is_within(real, folder)) return refuse("part of \"" + folder + "\"");
    }
    return {};
}

bool ProtectedFiles::lies_under_a_config(const std::string& real) const {
    const std::lock_guard lock{mutex_};
    for (std::string_view folder = folder_of(real); !folder.empty(); folder = folder_of(folder)) {
        const auto [entry, fresh] = configs_.try_emplace(std::string{folder});
        if (fresh) entry->second = config_in(entry->first);
        if (!entry->second) continue;
        // What the folder excludes may be an artist's source file, so only a whole excluded folder is not protected.
        const std::string inner = to_nfc(folder_of(std::string_view{real}.substr(folder.size() + 1)));
        const auto takes_all = [&](const ConfigPattern& pattern) { return pattern.matches(inner + "/\1"); };
        if (inner.empty() || std::ranges::none_of(entry->second->exclude, takes_all)) return true;
    }
    return false;
}

}  // namespace larder::internal::cli
