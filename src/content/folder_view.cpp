#include "content/folder_view.hpp"

namespace larder::internal {

FolderView::FolderView(ContentConfig config, Listing listing, const ScannerSet& scanners, Executor executor,
                       const FolderView* earlier)
    : content_(std::move(config), std::move(listing)), executor_(std::move(executor)) {
    const bool depends_on_scans = plan_depends_on_scans(content_.config());
    if (!depends_on_scans) plan_ = plan_bundles(content_, {}, {});
    if (earlier != nullptr && !earlier->examined_) earlier = nullptr;
    // Whoever asked the earlier view for its bundles will ask this one, and should not have to wait.
    if (!depends_on_scans && earlier == nullptr) {
        unscanned_bundles_ = describe_bundles(plan_);
        return;
    }
    BundlePlan plan = examine(scanners, [earlier](std::string_view address, const FileStatus& status) -> std::string {
        if (earlier == nullptr) return {};
        const std::optional<std::uint32_t> file = earlier->content_.index().find(address);
        return file && earlier->content_.files()[*file].status == status ? earlier->memos_[*file] : std::string{};
    });
    if (depends_on_scans) plan_ = std::move(plan);
}

std::optional<std::uint32_t> FolderView::find(std::string_view address) const {
    const std::optional<std::uint32_t> file = content_.index().find(address);
    return file && holds(*file) ? file : std::nullopt;
}

const std::vector<BundleInfo>& FolderView::bundles(const ScannerSet& scanners) const {
    if (const std::scoped_lock lock{examine_mutex_}; !examined_) examine(scanners, nullptr);
    return bundles_;
}

bool FolderView::scan_next(const ScannerSet& scanners, std::vector<std::string>& memos) const {
    if (examined_) return false;
    if (memos.size() < content_.files().size()) {
        const ContentFile& file = content_.files()[memos.size()];
        std::string& memo = memos.emplace_back();
        if (!scanners.wants(file.address)) return true;
        if (const Result<Findings> found = scanners.scan(file)) memo = found->to_memo(scanners.identity());
        return true;
    }
    const auto recall = [&](std::string_view address, const FileStatus&) {
        return memos[*content_.index().find(address)];
    };
    if (const std::scoped_lock lock{examine_mutex_}; !examined_) examine(scanners, recall);
    return false;
}

BundlePlan FolderView::examine(const ScannerSet& scanners, const Recall& recall) const {
    Examination examined = examine_content(content_, scanners, {0, executor_}, recall);
    BundlePlan plan = plan_bundles(content_, examined.graph, examined.digests);
    memos_ = std::move(examined.memos);
    bundles_ = describe_bundles(plan);
    examined_ = true;
    return plan;
}

std::vector<BundleInfo> FolderView::describe_bundles(const BundlePlan& plan) const {
    std::vector<BundleInfo> bundles;
    for (const PlannedBundle& planned : plan.bundles) {
        BundleInfo bundle{.name = planned.name};
        for (const std::uint32_t file : planned.files) bundle.size += content_.files()[file].status.size;
        for (const std::uint32_t other : planned.dependencies) bundle.dependencies.push_back(plan.bundles[other].name);
        bundles.push_back(std::move(bundle));
    }
    return bundles;
}

}  // namespace larder::internal
