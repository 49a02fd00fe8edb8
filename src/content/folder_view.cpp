#include "content/folder_view.hpp"

namespace larder::internal {

FolderView::FolderView(ContentConfig config, Listing listing, const ScannerSet& scanners, const FolderView* earlier)
    : content_(std::move(config), std::move(listing)) {
    if (!plan_depends_on_scans(content_.config())) {
        plan_ = plan_bundles(content_, {}, {});
        return;
    }
    const auto recall = [earlier](std::string_view address, const FileStatus& status) -> std::string {
        if (earlier == nullptr || earlier->memos_.empty()) return {};
        const std::optional<std::uint32_t> file = earlier->content_.index().find(address);
        return file && earlier->content_.files()[*file].status == status ? earlier->memos_[*file] : std::string{};
    };
    Examination examined = examine_content(content_, scanners, 0, recall);
    plan_ = plan_bundles(content_, examined.graph, examined.digests);
    memos_ = std::move(examined.memos);
}

std::optional<std::uint32_t> FolderView::find(std::string_view address) const {
    const std::optional<std::uint32_t> file = content_.index().find(address);
    return file && holds(*file) ? file : std::nullopt;
}

const std::vector<BundleInfo>& FolderView::bundles(const ScannerSet& scanners) const {
    std::call_once(described_, [&] {
        if (plan_depends_on_scans(content_.config())) return describe_bundles(plan_);
        describe_bundles(plan_bundles(content_, examine_content(content_, scanners, 0, {}).graph, {}));
    });
    return bundles_;
}

void FolderView::describe_bundles(const BundlePlan& plan) const {
    for (const PlannedBundle& planned : plan.bundles) {
        BundleInfo bundle{.name = planned.name};
        for (const std::uint32_t file : planned.files) bundle.size += content_.files()[file].status.size;
        for (const std::uint32_t other : planned.dependencies) bundle.dependencies.push_back(plan.bundles[other].name);
        bundles_.push_back(std::move(bundle));
    }
}

}  // namespace larder::internal
