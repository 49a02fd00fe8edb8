#pragma once

#include <larder/content/folder.hpp>

#include "content/folder_view.hpp"
#include "content/settler.hpp"
#include "core/platform/thread.hpp"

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
    /// Lists the folder, and starts no thread.
    static Result<std::shared_ptr<FolderSource>> open(const Path& folder, FolderOptions options);

    FolderSource(const Path& folder, FolderOptions options, ScannerSet scanners);

    std::string name() const override { return name_; }
    void list(const std::function<void(const AssetInfo&)>& visit) override;
    Result<AssetInfo> find(std::string_view address, TypeId type) override;
    void read(const ReadRequest& request, ReadDone done) override;
    Result<std::vector<Edge>> edges(std::string_view address) override;
    std::vector<BundleInfo> bundles() override;
    std::vector<std::string> take_changes() override;

    /// Lists the folder once more, and queues the changes that have settled. Needs `hot_reload`. Blocks.
    void poll();

    /// Calls `poll` on a thread of its own until the source is destroyed.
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
    void look_for_new_file(std::string_view address);
    bool reload_config();
    void publish(Listing listing);
    void add_indirect_changes(const FolderView& before, const FolderView& after, std::vector<std::string>& changed);
    void warn(const std::vector<Error>& warnings);
    /// Lets a file that was saved again be warned of again.
    void forget_warnings(const std::string& address);

    std::string name_;
    std::string folder_;
    FolderOptions options_;
    ScannerSet scanners_;

    mutable std::mutex view_mutex_;
    View view_;

    std::mutex listing_mutex_;  ///< Held while the folder is listed again, and guards the members down to the next gap.
    ContentConfig config_;
    std::optional<FileStatus> config_seen_;
    std::optional<FileStatus> config_read_;
    std::optional<Settler> settler_;
    std::set<std::string, std::less<>> not_content_;

    std::mutex served_mutex_;
    std::map<std::string, Served, std::less<>> served_;

    std::mutex changes_mutex_;
    std::vector<std::string> changes_;

    std::mutex warning_mutex_;
    std::map<std::string, std::set<std::string>> warned_;  ///< The reasons given for each address.

    Thread watcher_;  ///< Last, so that it stops first.
};

}  // namespace larder::internal
