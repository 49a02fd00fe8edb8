#include "content/folder_watcher.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <limits>

namespace larder::internal {
namespace {

/// Keeps idle watching cheap however many links there are.
constexpr std::size_t links_checked_when_idle = 16;

}  // namespace

FolderWatcher::FolderWatcher(std::string folder, OpenNotifier open_notifier)
    : folder_(std::move(folder)), open_notifier_(std::move(open_notifier)), links_(folder_) {}

Result<Listing> FolderWatcher::start(const ContentConfig& config) {
    PathSet everything;
    everything.add({});
    return list(config, everything);
}

FolderWatcher::Look FolderWatcher::look(const ContentConfig& config, std::span<const ContentFile> known) {
    take_notifications();
    if (to_list_.empty()) return {};
    // If this look fails or throws, the next starts from nothing.
    PathSet paths = std::exchange(to_list_, {});
    list_everything_next();

    Result<Listing> listing = list(config, paths);
    if (!paths.covers_everything() && (!listing || may_collide(known, listing->files))) {
        if (listing) warnings_ = std::move(listing->warnings);
        paths.add({});
        listing = list(config, paths);
    }
    if (!listing) return {{}, {listing.error()}, true};

    Look look{settler_.observe(compare_listings(paths.select(folder_, known), std::move(listing->files))),
              std::move(listing->warnings), notifier_ == nullptr};
    PathSet unsettled;
    for (const FileChange& change : settler_.unsettled()) unsettled.add(path_from(folder_, change.file.path));
    to_list_ = std::move(unsettled);
    return look;
}

bool FolderWatcher::is_unsettled(std::string_view address) const {
    return std::ranges::binary_search(settler_.unsettled(), address, {},
                                      [](const FileChange& change) { return std::string_view{change.file.address}; });
}

void FolderWatcher::take_notifications() {
    if (!notifier_) return list_everything_next();
    const Notifications news = notifier_->take();
    if (news.lost) return list_everything_next();
    for (const std::string& path : news.paths) {
        if (is_at_or_under(path, real_folder_)) to_list_.add(path_from(real_folder_, path));
        links_.add_aliases(path, to_list_);
    }
    links_.check(news.paths.empty() ? links_checked_when_idle : std::numeric_limits<std::size_t>::max(), to_list_);
}

Result<Listing> FolderWatcher::list(const ContentConfig& config, const PathSet& paths) {
    if (paths.covers_everything()) renew_notifier();
    links_.remove(paths);
    // A folder is watched before it is listed, so nothing falls between the two.
    const auto entering = [this](const std::string& real_path) {
        if (!notifier_) return;
        const Result<void> watched = notifier_->watch(real_path);
        // One that has gone or cannot be read is for the listing to tell of.
        if (!watched && watched.error().code() != ErrorCode::not_found && list_folder(real_path)) {
            give_up_notifications(watched.error());
        }
    };
    const auto found = [this](const std::string& folder, const FolderEntry& entry) {
        if (notifier_ && entry.status.kind == FileKind::symlink) {
            links_.add(join_path(path_from(folder_, folder), entry.name));
        }
        if (entry.name.size() == config_file_name.size() && folder == folder_ &&
            ascii_lower(entry.name) == config_file_name) {
            config_path_ = join_path(folder, entry.name);
        }
    };
    Result<Listing> listing = walk_paths(folder_, config, paths, {entering, found});
    if (listing) std::ranges::move(std::exchange(warnings_, {}), std::back_inserter(listing->warnings));
    return listing;
}

// A new notifier has no watch on a folder that is no longer content, and no stale event.
void FolderWatcher::renew_notifier() {
    notifier_.reset();
    if (!open_notifier_) return;
    real_folder_ = real_path_of(folder_);
    if (real_folder_.empty()) return;
    Result<std::unique_ptr<Notifier>> opened = open_notifier_(folder_);
    if (opened) {
        notifier_ = *std::move(opened);
    } else if (opened.error().code() != ErrorCode::not_found) {
        give_up_notifications(opened.error());
    }
}

void FolderWatcher::give_up_notifications(const Error& cause) {
    notifier_.reset();
    open_notifier_ = nullptr;
    if (cause.code() == ErrorCode::unsupported) return;
    warnings_.emplace_back(cause.code(), "watched by listing it again and again, which is slower: " + cause.reason(),
                           folder_);
}

}  // namespace larder::internal
