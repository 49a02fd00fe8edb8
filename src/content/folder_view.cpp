#include "content/folder_view.hpp"

#include "content/cook/staged.hpp"
#include "content/omissions.hpp"

#include <algorithm>

namespace larder::internal {

FolderView::FolderView(ContentConfig config, Listing listing, const ScannerSet& scanners, Executor executor,
                       const FolderView* earlier)
    : content_(std::move(config), std::move(listing), &scanners), executor_(std::move(executor)) {
    const auto is_not_on_disk = [](const ContentFile& file) { return cook::is_part(file) || file.only_in_base; };
    if (std::ranges::any_of(content_.files(), is_not_on_disk)) {
        std::ranges::remove_copy_if(content_.files(), std::back_inserter(sources_.emplace()), is_not_on_disk);
    }
    const bool depends_on_scans = plan_depends_on_scans(content_.config()) || content_.has_base();
    if (!depends_on_scans) plan_ = plan_bundles(content_, {}, {});
    if (earlier != nullptr && !earlier->examined_) earlier = nullptr;
    // Whoever asked the earlier view for its bundles will ask this one, and should not have to wait.
    if (!depends_on_scans && earlier == nullptr) {
        unscanned_bundles_ = describe_bundles(plan_);
        return;
    }
    if (earlier != nullptr) unused_before_ = earlier->plan_.unused.size();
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

void FolderView::describe_sets(std::uint32_t file, FileSetFinder& finder, AssetInfo& info) const {
    const std::shared_ptr<const FileSets> sets = finder.of(file, plan_.bundles[plan_.bundle_of_file[file]]);
    if (!sets) return;
    info.labels = sets->labels;
    info.included_by = sets->included_by;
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
        if (!scanners.wants(file)) return true;
        if (const Result<Findings> found = scanners.scan(file)) memo = found->to_memo(scanners.identity_for(file));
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
    // While as many files are left out as before, a save has only the saved files read again.
    const auto checked_before = [&](const ContentFile& file) {
        return recall && plan.unused.size() == unused_before_ && !recall(file.address, file.status).empty();
    };
    // Only a view that is examined as it is made leaves anything out, so no other thread sees this change.
    if (!plan.unused.empty())
        omissions_ = check_omissions(content_, examined.graph, plan, {0, executor_}, checked_before);
    memos_ = std::move(examined.memos);
    bundles_ = describe_bundles(plan);
    examined_ = true;
    return plan;
}

std::vector<BundleInfo> FolderView::describe_bundles(const BundlePlan& plan) const {
    std::vector<BundleInfo> bundles;
    for (const PlannedBundle& planned : plan.bundles) {
        BundleInfo bundle{.name = planned.name, .on_demand = planned.on_demand};
        for (const std::uint32_t file : planned.files) {
            if (!cook::is_part(content_.files()[file])) bundle.size += content_.files()[file].status.size;
        }
        for (const std::uint32_t other : planned.dependencies) bundle.dependencies.push_back(plan.bundles[other].name);
        bundles.push_back(std::move(bundle));
    }
    return bundles;
}

}  // namespace larder::internal
