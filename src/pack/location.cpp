#include "pack/location.hpp"

#include "core/platform/files.hpp"
#include "core/real_path.hpp"
#include "pack/files.hpp"

namespace larder::internal::pack {
namespace {

/// Null unless `path` is a file. The game's own function can be asked only by opening things.
Result<std::unique_ptr<PackFile>> open_unless_folder(const std::string& path, const PackOptions& options) {
    if (!options.open_file) {
        const Result<FileStatus> status = file_status(path);
        if (status && status->kind == FileKind::regular) return open_file(path, options);
    } else if (const auto catalog = open_file(join_path(path, pack_catalog_name), options);
               !catalog && catalog.error().code() == ErrorCode::not_found) {
        Result<std::unique_ptr<PackFile>> file = open_file(path, options);
        if (file && read_header(**file, one_file_magic)) return file;
    }
    return std::unique_ptr<PackFile>{};
}

}  // namespace

Result<PackLocation> PackLocation::find(const std::string& path, const PackOptions& options) {
    Result<std::unique_ptr<PackFile>> file = open_unless_folder(path, options);
    if (!file) return file.error();
    PackLocation location{path, options};
    if (*file != nullptr) return std::move(location).inside(OneFile::open(*std::move(file)));
    if (!options.open_file) location.folder_ = lasting_path(path);
    return location;
}

Result<PackLocation> PackLocation::in_memory(Bytes file, const PackOptions& options) {
    PackLocation location{"(pack in memory)", options};
    location.given_as_bytes_ = true;
    return std::move(location).inside(OneFile::open(std::move(file)));
}

Result<PackLocation> PackLocation::inside(Result<OneFile> file) && {
    if (!file) return file.error().within(name_);
    one_file_ = std::make_shared<const OneFile>(*std::move(file));
    options_.open_file = [whole = one_file_](const std::string& path) {
        return whole->open_member(std::string_view{path}.substr(path.rfind('/') + 1));
    };
    return std::move(*this);
}

Result<Catalog> PackLocation::read_catalog() const {
    // A mapped file's catalog is copied all the same, since the file could change after it has been checked.
    if (!given_as_bytes_) return Catalog::read(name_, options_);
    const Result<std::unique_ptr<PackFile>> file = open(pack_catalog_name);
    if (!file) return file.error();
    Result<Catalog> catalog = Catalog::parse((*file)->map());
    if (!catalog) return catalog.error().within(join_path(name_, pack_catalog_name));
    return catalog;
}

Result<std::unique_ptr<PackFile>> PackLocation::open(std::string_view file_name) const {
    return open_file(join_path(folder_, file_name), options_);
}

Result<Catalog> read_catalog_at(const std::string& path) {
    const Result<PackLocation> location = PackLocation::find(path, {.access = PackAccess::ranged});
    return location ? location->read_catalog() : location.error();
}

}  // namespace larder::internal::pack
