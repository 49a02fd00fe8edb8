#include "content/folder_view.hpp"

namespace larder::internal {

FolderView::FolderView(ContentConfig config, Listing listing, const ScannerSet& scanners, const FolderView* earlier)
    : content_(std::move(config), std::move(listing)) {
    const bool depends_on_scans = plan_depends_on_scans(content_.config());
    if (!depends_on_scans) plan_ = plan_bundles(content_, {}, {});
    if (earlier != nullptr && !earlier->examined_) earlier = nullptr;
    // Whoever asked the earlier view for its bundles will ask this one, and should not have to wait.
    if (!depends_on_scans && earlier == nullptr) return;
    BundlePlan plan = examine(scanners, earlier);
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

BundlePlan FolderView::examine(const ScannerSet& scanners, const FolderView* earlier) const {
    const auto recall = [earlier](std::string_view address, const FileStatus& status) -> std::string {
        if (earlier == nullptr) return {};
        const std::optional<std::uint32_t> file = earlier->content_.index().find(address);
        return file && earlier->content_.files()[*file].status == status ? earlier->memos_[*file] : std::string{};
    };
    Examination examined = examine_content(content_, scanners, 0, recall);
    BundlePlan plan = plan_bundles(content_, examined.graph, examined.digests);
    memos_ = std::move(examined.memos);
    for (const PlannedBundle& planned : plan.bundles) {
        BundleInfo bundle{.name = planned.name};
        for (const std::uint32_t file : planned.files) bundle.size += content_.files()[file].status.size;
        for (const std::uint32_t other : planned.dependencies) bundle.dependencies.push_back(plan.bundles[other].name);
        bundles_.push_back(std::move(bundle));
    }
    examined_ = true;
    return plan;
}

}  // namespace larder::internal
