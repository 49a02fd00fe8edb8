#pragma once

#include <larder/content/folder.hpp>

#include "content/base.hpp"
#include "content/cook/folder_cooking.hpp"
#include "content/folder_view.hpp"
#include "content/folder_watcher.hpp"
#include "content/poll_timer.hpp"
#include "content/warning_log.hpp"
#include "core/workers.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace larder::internal {

/// Answers from the latest view of the folder, which is replaced whole when files come, go or change.
class FolderSource final : public Source {
public:
    /// Lists the folder, and starts no thread. Without `open_notifier`, each `poll` lists all of it again.
    static Result<std::shared_ptr<FolderSource>> open(const Path& folder, FolderOptions options,
                                                      OpenNotifier open_notifier = {});

    FolderSource(const Path& folder, FolderOptions options, ScannerSet scanners);
    ~FolderSource() override { closing_ = true; }

    std::string name() const override { return name_; }
    void list(const std::function<void(const AssetInfo&)>& visit) override;
    Result<AssetInfo> find(std::string_view address, TypeId type) override;
    void read(const ReadRequest& request, ReadDone done) override;
    Result<std::vector<Edge>> edges(std::string_view address) override;
    std::vector<BundleInfo> bundles() override;
    std::vector<BundleInfo> known_bundles() override;
    std::vector<std::string> take_changes() override;
    bool watches_files() const noexcept override { return options_.hot_reload; }
    bool lists_everything() const noexcept override { return options_.hot_reload || options_.fixed; }

    /// Looks at the folder once more, and queues the changes that have settled. True if the next poll will look at
    /// files even if none changes. Needs `hot_reload`. Blocks.
    bool poll();

    /// Calls `poll` from now on: on a thread of its own, or if none can start, from `take_changes`.
    void watch();

private:
    using View = std::shared_ptr<const FolderView>;

    struct Located {
        View view;
        std::uint32_t file;

        const ContentFile& entry() const { return view->content().files()[file]; }
    };

    /// The edges that were last given out for a file, and what they were made from.
    struct Served {
        Findings findings;
        std::vector<Edge> edges;
    };

    View view() const;
    std::optional<Located> locate(std::string_view address);
    void restage_if_outdated(std::string_view address);
    void look_for_new_file(std::string_view address);
    bool may_be_new_content(const FolderView& view, std::string_view address, const FileStatus& status);
    bool scan_next();
    Result<void> read_config();
    bool reload_config();
    /// Gives the addresses to report.
    std::vector<std::string> apply(const std::vector<FileChange>& changes);
    /// Has a listed file that could not be opened reported once it can be.
    void note_unopened(std::string_view address);
    void add_reopened(std::vector<std::string>& changed);
    void publish(Listing listing);
    void add_indirect_changes(const FolderView& before, const FolderView& after, std::vector<std::string>& changed);
    void warn(const std::vector<Error>& warnings) { warnings_.warn(warnings); }

    std::string name_;
    std::string folder_;
    FolderOptions options_;
    ScannerSet scanners_;
    Base base_;
    std::optional<cook::FolderCooking> cooking_;  ///< Always set once it is open.
    std::atomic<bool> closing_{false};

    mutable std::mutex view_mutex_;
    View view_;

    std::mutex listing_mutex_;  ///< Held while the folder is listed again, and guards the members down to the next gap.
    ContentConfig config_;
    cook::Recipes recipes_;
    std::optional<FileStatus> config_seen_;
    std::optional<FileStatus> config_read_;
    std::optional<FolderWatcher> watcher_;  ///< With `hot_reload`.
    std::set<std::string, std::less<>> not_content_;

    std::mutex served_mutex_;
    std::map<std::string, Served, std::less<>> served_;

    std::mutex unopened_mutex_;
    std::set<std::string> unopened_;

    std::mutex changes_mutex_;
    std::vector<std::string> changes_;

    std::atomic<bool> settling_{false};  ///< The last poll saw a change that does not count yet.

    WarningLog warnings_{options_.on_warning};

    // The scan that `known_bundles` starts. Only its worker touches the first two.
    View scanned_view_;
    std::vector<std::string> scanned_memos_;
    std::once_flag scan_worker_started_;

    // The threads come last, so that they stop first.
    std::optional<Workers> scan_worker_;
    PollTimer timer_;
};

}  // namespace larder::internal
