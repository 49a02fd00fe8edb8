#pragma once

#include "content/link_tracker.hpp"
#include "content/partial_walk.hpp"
#include "content/settler.hpp"
#include "core/platform/notifier.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

using OpenNotifier = std::function<Result<std::unique_ptr<Notifier>>(const std::string& root)>;

/// Finds the files of a content folder that were saved, added or removed. One thread at a time; every call blocks.
///
/// A notification only says where to look: what has changed is always learned by listing. So there are two ways to
/// look, with the same outcome. With a notifier, a look lists the paths that it named. Without one, or after it has
/// lost events, a look lists everything.
class FolderWatcher {
public:
    struct Look {
        std::vector<FileChange> settled;  ///< Sorted by address.
        std::vector<Error> warnings;      ///< Of what was listed, or why it could not be.
        bool polling = false;             ///< The next look will list everything.
    };

    /// With an empty `open_notifier`, every look lists everything.
    FolderWatcher(std::string folder, OpenNotifier open_notifier);

    /// The first listing. No later change is missed.
    Result<Listing> start(const ContentConfig& config);

    /// `known` is the first listing, with all the changes that have settled since.
    Look look(const ContentConfig& config, std::span<const ContentFile> known);

    /// For when the config has changed.
    void list_everything_next() { to_list_.add({}); }

    /// Whether a change to this file has been seen, and does not count yet.
    bool is_unsettled(std::string_view address) const;
    bool has_unsettled() const noexcept { return !settler_.unsettled().empty(); }

    /// Where `larder.toml` was last seen, in whichever letter case; empty if it never was.
    const std::string& config_path() const noexcept { return config_path_; }

private:
    void take_notifications();
    Result<Listing> list(const ContentConfig& config, const PathSet& paths);
    void renew_notifier();
    void give_up_notifications(const Error& cause);

    std::string folder_;
    std::string real_folder_;
    OpenNotifier open_notifier_;  ///< Empty once notifications are given up.
    std::unique_ptr<Notifier> notifier_;
    LinkTracker links_;
    Settler settler_;
    PathSet to_list_;
    std::string config_path_;
    std::vector<Error> warnings_;  ///< For the next listing to carry.
};

}  // namespace larder::internal
