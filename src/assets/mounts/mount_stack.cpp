#include "assets/mounts/mount_stack.hpp"

#include <algorithm>

namespace larder::internal::assets {
namespace {

void sort_and_keep_each_once(std::vector<std::string>& names) {
    if (!std::ranges::is_sorted(names)) std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
}

/// Adds the files and folders that are directly in `folder`. A folder counts if it has a file that `is_shown`.
template <class IsShown>
void add_names(const SortedAddresses& sorted, const std::string& folder, IsShown is_shown, FolderListing& listing) {
    const auto end = sorted.all().end();
    auto next = std::lower_bound(sorted.all().begin(), end, folder);
    while (next != end && next->starts_with(folder)) {
        const std::string_view address = *next++;
        if (!is_shown(address)) continue;
        const std::size_t slash = address.find('/', folder.size());
        const std::string_view name = address.substr(0, slash).substr(folder.size());
        (slash == std::string_view::npos ? listing.files : listing.folders).emplace_back(name);
        if (slash == std::string_view::npos) continue;
        const std::string_view inner = address.substr(0, slash + 1);
        next = std::partition_point(next, end, [&](std::string_view later) { return later.starts_with(inner); });
    }
}

}  // namespace

bool says_nothing(const Error& error) {
    return error.address().empty() && error.reason() == Error{error.code()}.reason();
}

MountStack::MountStack(std::vector<std::shared_ptr<Mount>> mounts, std::uint64_t generation)
    : mounts_(std::move(mounts)), generation_(generation) {
    if (!std::ranges::is_sorted(mounts_, {}, &Mount::order)) std::ranges::sort(mounts_, {}, &Mount::order);
}

struct MountStack::Search {
    std::string_view address;
    TypeId type;
    Found& found;
    Result<void> outcome = Error{ErrorCode::not_found};  ///< Until it ends, the first explanation that a source gave.
};

Result<Found> MountStack::find(std::string_view address, TypeId type) const {
    Result<Found> found{Found{}};
    if (const Result<void> outcome = find(address, type, *found); !outcome) found = outcome.error();
    return found;
}

Result<void> MountStack::find(std::string_view address, TypeId type, Found& into) const {
    constexpr std::size_t few_mounts = 4;
    Search search{address, type, into};
    std::size_t ceiling = mounts_.size();
    if (mounts_.size() > few_mounts && index_.prepare(mounts_)) {
        ceiling = index_.ceiling(address);
        for (const std::size_t height : index_.uncovered()) {
            if (height < ceiling) break;
            if (ask(height, search)) return search.outcome;
        }
    }
    for (; ceiling > 0; --ceiling) {
        if (ask(ceiling - 1, search)) break;
    }
    return search.outcome;
}

// False if the search goes on below.
bool MountStack::ask(std::size_t height, Search& search) const {
    const auto end_with = [&](const Result<void>& outcome) {
        search.outcome = outcome;
        return true;
    };
    Mount& mount = *mounts_[height];
    const std::shared_ptr<Source>& source = mount.source();
    if (!source) return false;
    Result<AssetInfo> info = source->find(search.address, search.type);
    if (!info) {
        if (info.error().code() != ErrorCode::not_found) return end_with(info.error());
        if (const std::optional<Error> removal = removal_by(height, search.address)) return end_with(*removal);
        if (!says_nothing(info.error()) && says_nothing(search.outcome.error())) search.outcome = info.error();
        return false;
    }
    if (info->address.empty()) info->address = search.address;
    for (std::size_t above = height + 1; above < mounts_.size() && info->address != search.address; ++above) {
        if (const std::optional<Error> removal = removal_by(above, info->address)) return end_with(*removal);
    }
    search.found.source = source;
    search.found.mapped = mount.mapped();
    search.found.mount = mount.id();
    search.found.info = *std::move(info);
    return end_with({});
}

std::optional<Error> MountStack::removal_by(std::size_t height, std::string_view address) const {
    Mount& mount = *mounts_[height];
    const std::shared_ptr<const RemovalList> list = height > 0 && mount.source() ? mount.removal_list() : nullptr;
    if (!list || !list->removals.highest(address)) return std::nullopt;
    return Error{ErrorCode::not_found, ("removed by " + mount.source()->name() + '/').append(removals_file_name)};
}

Removals MountStack::removals() const {
    std::vector<std::shared_ptr<const RemovalList>> lists;
    std::vector<Removals::Layer> layers;
    for (std::size_t height = 1; height < mounts_.size(); ++height) {
        Mount& mount = *mounts_[height];
        std::shared_ptr<const RemovalList> list = mount.source() ? mount.removal_list() : nullptr;
        if (!list) continue;
        layers.push_back({height, mount.mapping().prefix(), list->globs});
        lists.push_back(std::move(list));
    }
    return Removals{layers};
}

std::vector<std::string> MountStack::select(const std::function<bool(const AssetInfo&)>& accept) const {
    const Removals removed = removals();
    std::vector<std::string> addresses;
    for (std::size_t height = 0; height < mounts_.size(); ++height) {
        const std::shared_ptr<Source>& source = mounts_[height]->source();
        if (!source) continue;
        source->list([&](const AssetInfo& info) {
            if (is_removal_list(info.address) || removed.highest(info.address).value_or(0) > height) return;
            if (accept(info)) addresses.push_back(info.address);
        });
    }
    sort_and_keep_each_once(addresses);
    return addresses;
}

FolderListing list_folder(const MountStack& stack, const std::string& folder) {
    const Removals removed = stack.removals();
    FolderListing listing;
    for (std::size_t height = 0; height < stack.mounts().size(); ++height) {
        Mount& mount = *stack.mounts()[height];
        if (!mount.source()) continue;
        const auto is_shown = [&](std::string_view address) {
            return !is_removal_list(address) && removed.highest(address).value_or(0) <= height;
        };
        add_names(*mount.addresses(folder), folder, is_shown, listing);
    }
    sort_and_keep_each_once(listing.files);
    sort_and_keep_each_once(listing.folders);
    return listing;
}

}  // namespace larder::internal::assets
