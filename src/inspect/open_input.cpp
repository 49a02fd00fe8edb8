#include <larder/pack.hpp>

#include "content/config.hpp"
#include "core/address_parts.hpp"
#include "inspect/input.hpp"
#include "inspect/zip_files.hpp"
#include "pack/format.hpp"

#include <algorithm>

namespace larder::internal::inspect {
namespace {

bool has_pack_magic(const std::string& path, const pack::Magic& wanted) {
    pack::Magic magic{};
    const Result<File> file = File::open(path);
    return file && file->read_at(0, std::as_writable_bytes(std::span{magic})) && magic == wanted;
}

bool is_pack_bundle(const std::string& path) {
    return has_pack_magic(path, pack::bundle_magic);
}

/// A pack that has lost its catalog must fail as one, and not pass for a folder of content.
bool holds_only_pack_bundles(const std::string& folder) {
    Result<std::vector<FolderEntry>> entries = list_folder(folder);
    if (!entries) return false;
    std::erase_if(*entries, [](const FolderEntry& entry) { return entry.name.starts_with('.'); });
    return !entries->empty() && std::ranges::all_of(*entries, [&](const FolderEntry& entry) {
        return is_pack_bundle(join_path(folder, entry.name));
    });
}

Result<std::unique_ptr<Input>> open_file_input(const std::string& path, Listener& listener) {
    const std::string generic = to_utf8(to_native(path));
    if (file_name_of(generic) == pack_catalog_name) {
        const std::string_view folder = folder_of(generic);
        return open_pack_input(std::string{folder.empty() ? "." : folder}, listener);
    }
    if (has_pack_magic(path, pack::one_file_magic)) return open_pack_input(path, listener);
    if (is_unity_input(path)) return open_unity_input(path, listener);
    return Error{ErrorCode::wrong_format,
                 is_pack_bundle(path)
                     ? "this is one bundle of a pack; give the folder that holds it"
                     : "neither a Unity bundle nor a folder; give a pack, content or Unity build folder, or a zip",
                 path};
}

}  // namespace

Result<std::unique_ptr<Input>> open_input(const std::string& path, const FolderOptions& options, Listener& listener) {
    const Result<FileStatus> status = file_status(path);
    if (!status) return status.error();
    if (is_zip_input(path)) return open_zip_input(path, options, listener);
    if (status->kind != FileKind::folder) return open_file_input(path, listener);
    if (file_status(join_path(path, config_file_name))) return open_content_input(path, options, listener);
    if (file_status(join_path(path, pack_catalog_name)) || holds_only_pack_bundles(path)) {
        return open_pack_input(path, listener);
    }
    return is_unity_input(path) ? open_unity_input(path, listener) : open_content_input(path, options, listener);
}

}  // namespace larder::internal::inspect
