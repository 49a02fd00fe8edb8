#include "content/partial_walk.hpp"

#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/platform/notifier.hpp"

#include <algorithm>
#include <map>

namespace larder::internal {
namespace {

using SortedFiles = std::span<const ContentFile>;

/// The files from the first whose address is not below `address`.
SortedFiles files_from(SortedFiles files, std::string_view address) {
    const auto address_of = [](const ContentFile& file) { return std::string_view{file.address}; };
    return {std::ranges::lower_bound(files, address, {}, address_of), files.end()};
}

/// `prefix` is empty, or a folder's address and `/`.
SortedFiles files_in(SortedFiles files, std::string_view prefix) {
    files = files_from(files, prefix);
    const auto inside = [&](const ContentFile& file) { return file.address.starts_with(prefix); };
    return {files.begin(), std::ranges::partition_point(files, inside)};
}

const ContentFile* file_at(SortedFiles files, std::string_view address) {
    files = files_from(files, address);
    return !files.empty() && files[0].address == address ? files.data() : nullptr;
}

std::string_view first_name_of(std::string_view path) {
    return path.substr(0, path.find('/'));
}

/// The start of `path` that leaves out as many names at its end as `rest` has slashes.
std::string_view without_last_names(std::string_view path, std::string_view rest) {
    for (auto count = std::ranges::count(rest, '/'); count > 0; --count) path = folder_of(path);
    return path;
}

Result<std::vector<FolderEntry>> list_names(const std::string& folder, const std::set<std::string_view>& names) {
    std::vector<FolderEntry> entries;
    for (const std::string_view name : names) {
        const Result<FileStatus> status = entry_status(join_path(folder, name));
        if (!status && status.error().code() != ErrorCode::not_found) return status.error();
        if (status) entries.push_back({std::string{name}, *status});
    }
    return entries;
}

}  // namespace

bool is_at_or_under(std::string_view path, std::string_view folder) {
    if (!path.starts_with(folder)) return false;
    return folder.empty() || path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

std::string_view path_from(std::string_view folder, std::string_view path) {
    path.remove_prefix(folder.size());
    return path.substr(path.starts_with('/') ? 1 : 0);
}

bool PathSet::covers(std::string_view path) const {
    for (; !paths_.contains(path); path = folder_of(path)) {
        if (path.empty()) return false;
    }
    return true;
}

std::set<std::string_view> PathSet::names_in(std::string_view folder) const {
    const std::string prefix = folder.empty() ? std::string{} : std::string{folder} + '/';
    std::set<std::string_view> names;
    for (auto path = paths_.lower_bound(prefix); path != paths_.end() && path->starts_with(prefix); ++path) {
        names.insert(first_name_of(std::string_view{*path}.substr(prefix.size())));
    }
    return names;
}

std::vector<const ContentFile*> PathSet::select(std::string_view root, SortedFiles files) const {
    std::vector<const ContentFile*> selected;
    for (const std::string& path : paths_) {
        if (!path.empty() && covers(folder_of(path))) continue;
        // A name in another Unicode form has the same address, and is another file.
        const auto add_if_covered = [&](const ContentFile& file) {
            if (is_at_or_under(path_from(root, file.path), path)) selected.push_back(&file);
        };
        const std::string address = to_nfc(path);
        if (const ContentFile* file = file_at(files, address)) add_if_covered(*file);
        std::ranges::for_each(files_in(files, address.empty() ? address : address + '/'), add_if_covered);
    }
    if (!std::ranges::is_sorted(selected)) std::ranges::sort(selected);
    return selected;
}

Result<Listing> walk_paths(const std::string& folder, const ContentConfig& config, const PathSet& paths,
                           const WalkObserver& observer) {
    const auto list = [&](const std::string& path, const std::string& real_path) {
        const std::string_view inner = path_from(folder, path);
        const bool whole = paths.covers(inner);
        if (whole && observer.entering) observer.entering(real_path);
        Result<std::vector<FolderEntry>> entries = whole ? list_folder(path) : list_names(path, paths.names_in(inner));
        if (entries && observer.found) {
            for (const FolderEntry& entry : *entries) observer.found(path, entry);
        }
        return entries;
    };
    return walk_content(folder, config, {.list = list, .partial = !paths.covers_everything()});
}

bool may_collide(SortedFiles known, SortedFiles added) {
    // For each folder that `known` has, as a prefix, the folded names that are new in it.
    std::map<std::string_view, std::set<std::string>> new_names;
    for (const ContentFile& file : added) {
        const std::string_view address = file.address;
        if (const ContentFile* same = file_at(known, address); same != nullptr && same->path == file.path) continue;
        for (std::size_t start = 0;;) {
            const std::string_view name = first_name_of(address.substr(start));
            const std::size_t end = start + name.size();
            const SortedFiles inside =
                end == address.size() ? SortedFiles{} : files_in(known, address.substr(0, end + 1));
            if (inside.empty()) {
                new_names[address.substr(0, start)].insert(folded_name(name));
                break;
            }
            const std::string_view known_address = inside[0].address;
            if (without_last_names(file.path, address.substr(end)) !=
                without_last_names(inside[0].path, known_address.substr(end))) {
                return true;
            }
            start = end + 1;
        }
    }
    for (const auto& [prefix, names] : new_names) {
        for (SortedFiles rest = files_in(known, prefix); !rest.empty();) {
            const std::string_view address = rest[0].address;
            const std::string_view name = first_name_of(address.substr(prefix.size()));
            if (names.contains(folded_name(name))) return true;
            const std::size_t end = prefix.size() + name.size();
            rest = rest.subspan(end == address.size() ? 1 : files_in(rest, address.substr(0, end + 1)).size());
        }
    }
    return false;
}

}  // namespace larder::internal
