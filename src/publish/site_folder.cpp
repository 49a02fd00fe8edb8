#include "publish/site_folder.hpp"

#include "core/address_parts.hpp"
#include "pack/files.hpp"
#include "site/paths.hpp"

#include <algorithm>
#include <array>

namespace larder::internal::publishing {
namespace {

constexpr std::array content_folders{"b", "c", "p"};

void tidy_folder(const std::string& folder) {
    if (const auto entries = list_folder(folder)) remove_abandoned_files(folder, *entries);
}

/// The id of the release that a patch leads to, which follows its magic and version.
site::Digest target_of_patch(const std::string& path) {
    constexpr std::size_t offset = sizeof site::patch_magic + sizeof site::first_version;
    std::string start = first_bytes_of(path, offset + sizeof(site::Digest));
    start.resize(offset + sizeof(site::Digest));
    return pack::record_at<site::Digest>(std::as_bytes(std::span{start}).data() + offset);
}

}  // namespace

Result<std::unique_ptr<SiteFolder>> SiteFolder::lock(const std::string& path) {
    if (auto made = create_folders(path); !made) return made.error();
    Result<File> lock = File::lock(join_path(path, ".larder-lock"));
    if (!lock) return lock.error();
    tidy_folder(path);
    for (const char* name : content_folders) {
        if (auto made = create_folders(join_path(path, name)); !made) return made.error();
        tidy_folder(join_path(path, name));
    }
    return std::make_unique<SiteFolder>(path, *std::move(lock));
}

Result<std::optional<site::Head>> SiteFolder::read_head(const std::string& channel) const {
    const std::string path = locate(site::head_path(channel));
    const Result<File> file = File::open(path);
    if (!file && file.error().code() == ErrorCode::not_found) return std::optional<site::Head>{};
    if (!file) return file.error();
    const std::string bytes = first_bytes_of(path, site::max_head_size + 1);
    Result<site::Head> head = site::read_own_head(std::as_bytes(std::span{bytes}));
    if (!head) return head.error().within(path);
    if (head->channel != channel) {
        return Error{ErrorCode::wrong_format,
                     "this is the head of the channel \"" + head->channel +
                         "\" under another name, which no game accepts; "
                         "remove it, and publish the pack to each channel",
                     path};
    }
    return std::optional{*std::move(head)};
}

Result<site::ReleaseCatalog> SiteFolder::read_catalog(const site::Release& release) const {
    const std::string path = locate(site::catalog_path(release));
    const Result<Bytes> file = read_file(path);
    if (!file) return file.error();
    Result<site::ReleaseCatalog> catalog = site::read_catalog_file(*file, release);
    if (!catalog) return catalog.error().within(path);
    return catalog;
}

OpenRelease SiteFolder::open(site::ReleaseCatalog catalog) const {
    std::map<std::string, std::string, std::less<>> paths;
    for (std::size_t index = 0; index < catalog.catalog().bundles().size(); ++index) {
        const pack::BundleRecord bundle = catalog.catalog().bundles()[index];
        paths.emplace(catalog.catalog().file(bundle), locate(site::bundle_path(bundle)));
    }
    const PackOptions options{.open_file = [paths = std::move(paths)](const std::string& path) {
        return pack::open_file(paths.find(file_name_of(path))->second, {});
    }};
    auto reader = std::make_unique<pack::Reader>(path_, catalog.catalog(), options);
    return {std::move(catalog), std::move(reader)};
}

Result<void> SiteFolder::write(const std::string& name, const FillFile& fill) {
    Result<void> written = write_whole_file(locate(name), [&](const File& file) {
        const Result<void> filled = fill(file);
        return filled ? file.sync() : filled;
    });
    if (!written) return written;
    const Result<FileStatus> status = file_status(locate(name));
    if (!status) return status.error();
    const std::lock_guard lock{mutex_};
    written_[name] = status->size;
    return {};
}

Result<void> SiteFolder::write(const std::string& name, ByteSpan bytes) {
    const std::string there = first_bytes_of(locate(name), bytes.size() + 1);
    if (std::ranges::equal(std::as_bytes(std::span{there}), bytes)) return {};
    return write(name, [&](const File& file) { return file.write_at(0, bytes); });
}

Result<void> SiteFolder::commit(const std::string& channel, ByteSpan head) {
    for (const char* name : content_folders) {
        if (auto synced = sync_folder(locate(name)); !synced) return synced;
    }
    if (auto written = write(site::head_path(channel), head); !written) return written;
    return sync_folder(path_);
}

std::vector<std::string> SiteFolder::written() const {
    std::vector<std::string> names;
    names.reserve(written_.size());
    for (const auto& [name, size] : written_) names.push_back(name);
    std::ranges::stable_partition(names, site::is_content_path);
    return names;
}

std::uint64_t SiteFolder::written_bytes() const {
    std::uint64_t total = 0;
    for (const auto& [name, size] : written_) total += size;
    return total;
}

Result<void> SiteFolder::add_files_of(const site::Head& head, bool must_exist, InUse& in_use) const {
    std::vector releases{head.newest};
    for (const site::EarlierRelease& from : head.earlier) {
        releases.push_back(from.release);
        in_use.names.insert(site::patch_path(from));
    }
    if (must_exist && !head.earlier.empty()) in_use.patch_targets.insert(head.earlier.front().release.id);
    for (const site::Release& release : releases) {
        if (!in_use.names.insert(site::catalog_path(release)).second) continue;
        const Result<site::ReleaseCatalog> catalog = read_catalog(release);
        if (!catalog && must_exist) return catalog.error();
        for (std::size_t index = 0; catalog && index < catalog->catalog().bundles().size(); ++index) {
            in_use.names.insert(site::bundle_path(catalog->catalog().bundles()[index]));
        }
    }
    return {};
}

Result<std::vector<std::string>> SiteFolder::remove_unused(const site::Head& replaced) const {
    const Result<std::vector<FolderEntry>> top = list_folder(path_);
    if (!top) return top.error();
    InUse in_use;
    for (const FolderEntry& entry : *top) {
        if (!entry.name.ends_with(site::head_extension)) continue;
        const auto head = read_head(entry.name.substr(0, entry.name.size() - site::head_extension.size()));
        if (!head) return head.error();
        if (!*head) continue;
        if (auto added = add_files_of(**head, true, in_use); !added) return added.error();
    }
    if (auto added = add_files_of(replaced, false, in_use); !added) return added.error();

    std::vector<std::string> removed;
    for (const std::string folder : content_folders) {
        const Result<std::vector<FolderEntry>> entries = list_folder(locate(folder));
        if (!entries) return entries.error();
        for (const FolderEntry& entry : *entries) {
            const std::string name = folder + '/' + entry.name;
            if (entry.status.kind != FileKind::regular || !site::is_content_path(name) || in_use.names.contains(name) ||
                (folder == "p" && in_use.patch_targets.contains(target_of_patch(locate(name))))) {
                continue;
            }
            if (remove_file(locate(name))) removed.push_back(name);
        }
    }
    std::ranges::sort(removed);
    return removed;
}

}  // namespace larder::internal::publishing
