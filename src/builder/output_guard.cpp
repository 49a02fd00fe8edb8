#include "builder/output_guard.hpp"

#include "builder/output_folder.hpp"
#include "content/config.hpp"
#include "content/walk.hpp"
#include "core/real_path.hpp"
#include "core/whole_file.hpp"
#include "pack/location.hpp"

#include <algorithm>

namespace larder::internal::builder {
namespace {

bool was_built_from(const std::string& pack_folder, const std::string& content) {
    const std::string recorded = OutputFolder::content_of(pack_folder);
    return !recorded.empty() && is_within(recorded, content) && is_within(content, recorded);
}

bool starts_with_magic(const std::string& path, const pack::Magic& magic) {
    const std::string start = first_bytes_of(path, magic.size());
    return std::ranges::equal(std::as_bytes(std::span{start}), pack::bytes_of(magic));
}

/// Judged by a sample, since a pack that was copied or shipped has no record of where it came from.
bool has_most_assets_of(const std::string& content, const pack::Catalog& catalog) {
    const std::size_t count = catalog.assets().size();
    const std::size_t samples = std::min<std::size_t>(count, 64);
    std::size_t present = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const auto place = static_cast<std::size_t>(std::uint64_t{sample} * count / samples);
        const std::string_view address = catalog.address(catalog.assets()[place]);
        const auto is_there = [&](std::string_view file) {
            return static_cast<bool>(file_status(join_path(content, file)));
        };
        if (is_there(address) || is_there(address.substr(0, address.rfind('#')))) ++present;
    }
    return count == 0 || 2 * present > samples;
}

/// Whether `folder`, which may also be one file, holds a pack, whole or damaged, of something other than `content`.
bool holds_foreign_pack(const std::string& folder, const std::string& content) {
    if (was_built_from(folder, content)) return false;
    if (const auto catalog = pack::read_catalog_at(folder)) return !has_most_assets_of(content, *catalog);
    const Result<std::vector<FolderEntry>> entries = list_folder(folder);
    return entries && std::ranges::any_of(*entries, [&](const FolderEntry& entry) {
               return pack::is_bundle_file_name(entry.name) &&
                      starts_with_magic(join_path(folder, entry.name), pack::bundle_magic);
           });
}

/// Whether each visible entry, if there is any, is a file of a pack.
bool holds_only_pack_files(const std::string& folder) {
    const Result<std::vector<FolderEntry>> entries = list_folder(folder);
    return !entries || std::ranges::all_of(*entries, [](const FolderEntry& entry) {
        return entry.name.starts_with('.') || entry.name == pack_catalog_name || pack::is_bundle_file_name(entry.name);
    });
}

bool has_assets(const std::string& folder) {
    const Result<pack::Catalog> catalog = pack::Catalog::read(folder, {});
    return catalog && catalog->assets().size() > 0;
}

bool is_a_pack(const std::string& content) {
    if (file_status(join_path(content, config_file_name))) return false;
    return (holds_only_pack_files(content) && has_assets(content)) || holds_foreign_pack(content, content);
}

Error would_be_lost(const std::string& content, const std::string& output) {
    return {ErrorCode::already_exists,
            "this pack was not built from \"" + content + "\", and would be lost; to replace it, remove it first",
            output};
}

Result<void> check_one_file(const std::string& content, const std::string& output, const Result<FileStatus>& status) {
    if (output.ends_with('/') || (status && status->kind != FileKind::regular)) {
        return Error{ErrorCode::already_exists, "a one-file pack needs the name of a file, and this is not one",
                     output};
    }
    const std::string file = real_path(output);
    const bool inside_content = file_status(content) && is_within(file, content);
    if (inside_content && !file.ends_with(one_file_extension)) {
        return Error{
            ErrorCode::invalid_argument,
            R"(inside the content folder, a one-file pack's name must end in ".pack", or it would be packed too)",
            output};
    }
    if (!status || (status->size == 0 && !inside_content)) return {};
    if (!starts_with_magic(file, pack::one_file_magic)) {
        return Error{ErrorCode::already_exists, "this file is no pack, so it is not replaced; choose another output",
                     output};
    }
    if (inside_content && holds_foreign_pack(file, content)) return would_be_lost(content, output);
    return {};
}

}  // namespace

Result<void> check_output(const std::string& content, const std::string& output, const BuildOptions& options) {
    for (const std::shared_ptr<Source>& base : options.bases) {
        if (!base || !is_same_file(base->name(), output)) continue;
        return Error{ErrorCode::already_exists, "this is the base, and would be lost; choose another output", output};
    }
    const Result<FileStatus> status = file_status(output);
    if (options.one_file) return check_one_file(content, output, status);
    if (status && status->kind == FileKind::regular && starts_with_magic(output, pack::one_file_magic)) {
        return Error{ErrorCode::already_exists, "this pack is one file; build it with --one-file, or remove it",
                     output};
    }
    return {};
}

Result<void> check_folders(const std::string& content, const std::string& output) {
    // The survey says what is wrong with content that is no folder.
    if (const auto status = file_status(content); !status || status->kind != FileKind::folder) return {};
    if (is_a_pack(content)) {
        return Error{ErrorCode::wrong_format,
                     std::string{"this is a pack, not a content folder; to pack it anew, extract it first"} +
                         (holds_only_pack_files(content) ? "" : ", or give it a larder.toml to pack its other files"),
                     content};
    }
    const std::string folder = real_path(output);
    if (is_within(content, join_path(folder, OutputFolder::private_folder_name))) {
        return Error{ErrorCode::invalid_argument, "this is the builder's own folder, not a content folder", content};
    }
    const bool inside_content = is_within(folder, content);
    const std::string catalog = join_path(folder, pack_catalog_name);
    if (inside_content && file_status(catalog) && !starts_with_magic(catalog, pack::catalog_magic) &&
        !was_built_from(folder, content)) {
        return Error{ErrorCode::already_exists, "this file is content, and the pack's catalog would replace it",
                     join_path(output, pack_catalog_name)};
    }
    if ((inside_content || is_within(content, folder)) && holds_foreign_pack(folder, content)) {
        return would_be_lost(content, output);
    }
    return {};
}

Result<void> check_empty_build(const std::string& content, const std::string& output) {
    const std::string folder = real_path(output);
    if (was_built_from(folder, content) || (holds_only_pack_files(folder) && !holds_foreign_pack(folder, content))) {
        return {};
    }
    const bool one_file = starts_with_magic(folder, pack::one_file_magic);
    return Error{ErrorCode::already_exists,
                 "there is nothing to pack in \"" + content + "\", so this " + (one_file ? "file" : "folder") +
                     " is left as it is",
                 output};
}

}  // namespace larder::internal::builder
