#pragma once

#include "content/examine.hpp"
#include "content/file_sets.hpp"
#include "content/plan.hpp"

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

/// A content folder as it was listed at one moment, with its bundles. It never changes, so threads may share it.
class FolderView {
public:
    /// Scans the files only if the bundles depend on that, and then takes what it can from `earlier`, which may be
    /// null.
    FolderView(ContentConfig config, Listing listing, const ScannerSet& scanners, Executor executor,
               const FolderView* earlier);

    const Content& content() const noexcept { return content_; }

    /// The files on disk: the content's, less the parts and the base's.
    const std::vector<ContentFile>& sources() const noexcept { return sources_ ? *sources_ : content_.files(); }

    /// Nothing for a file that the pack would leave out.
    std::optional<std::uint32_t> find(std::string_view address) const;
    bool holds(std::uint32_t file) const { return plan_.bundle_of_file[file] != BundlePlan::omitted; }
    const std::string& bundle_of(std::uint32_t file) const { return plan_.bundles[plan_.bundle_of_file[file]].name; }

    /// Sets what only `Source::list` gives, for a file that it holds. `finder` is for `content()`.
    void describe_sets(std::uint32_t file, FileSetFinder& finder, AssetInfo& info) const;

    /// Warnings of files that `unused = "omit"` leaves out, and that others mention.
    const std::vector<Error>& omissions() const noexcept { return omissions_; }

    /// The first call may scan every file.
    const std::vector<BundleInfo>& bundles(const ScannerSet& scanners) const;

    /// These two never wait. Until the files have been scanned, the bundles list no dependencies.
    bool scanned() const noexcept { return examined_; }
    const std::vector<BundleInfo>& known_bundles() const noexcept { return examined_ ? bundles_ : unscanned_bundles_; }

    /// The scan that `bundles` needs, in pieces: `memos` starts empty, and each call adds the next file's. False once
    /// the view is scanned.
    bool scan_next(const ScannerSet& scanners, std::vector<std::string>& memos) const;

private:
    using Recall = decltype(SurveyOptions::recall);

    /// Scans the files, once in a view's life, and fills `memos_` and `bundles_`.
    BundlePlan examine(const ScannerSet& scanners, const Recall& recall) const;
    std::vector<BundleInfo> describe_bundles(const BundlePlan& plan) const;

    Content content_;
    std::optional<std::vector<ContentFile>> sources_;  ///< Only if that is not all of them.
    Executor executor_;
    BundlePlan plan_;
    std::vector<BundleInfo> unscanned_bundles_;
    std::size_t unused_before_ = 0;
    mutable std::vector<Error> omissions_;
    mutable std::mutex examine_mutex_;
    mutable std::atomic<bool> examined_{false};
    mutable std::vector<std::string> memos_;
    mutable std::vector<BundleInfo> bundles_;
};

}  // namespace larder::internal
