#include "inspect/unity_advice.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace larder::internal::inspect {
namespace {

/// Empty for what can simply be assigned to a shared bundle.
std::string why_it_cannot_move(const unity::EqualObjects& group) {
    if (group.in_alternatives) {
        return "These bundles are variants or builds of one bundle. Delete stale builds, and move what variants have "
               "in common into a bundle with no variant.";
    }
    if (group.origin == unity::Origin::scene) {
        return "Unity generates this for each scene. Bake the scenes together, or turn off the lighting, reflections "
               "or static batching that they do not use.";
    }
    if (group.origin != unity::Origin::built_in) return {};
    if (group.class_name == "Shader") {
        return "This shader is built into Unity. Add it to Always Included Shaders in the Graphics settings, or use a "
               "copy of it in the project and share that.";
    }
    return "This is built into Unity. Replace it with an asset of the project, and share that.";
}

/// What to look for in the project: the asset's path if a bundle tells it.
std::string label_of(const unity::EqualObjects& group) {
    for (const unity::ObjectCopy& copy : group.copies) {
        if (!copy.asset.empty()) return copy.asset;
    }
    return group.class_name + ' ' + (group.name.empty() ? group.copies[0].address : group.name);
}

DuplicateGroup with_remedy(const unity::EqualObjects& equal) {
    DuplicateGroup group{.size = equal.size,
                         .wasted = equal.wasted(),
                         .download_saving = equal.download_saving,
                         .type = equal.class_name,
                         .remedy = why_it_cannot_move(equal),
                         .subject = label_of(equal)};
    group.movable = group.remedy.empty();
    std::set<std::string_view> paths;
    for (const unity::ObjectCopy& copy : equal.copies) {
        group.copies.push_back({equal.name, copy.bundle, copy.pulled_in_by, copy.address});
        if (!copy.asset.empty()) paths.insert(copy.asset);
    }
    if (group.movable && paths.size() > 1) {
        group.remedy = "These are separate assets with the same content. Keep one, and point the others' users at it.";
    }
    return group;
}

}  // namespace

Duplicates advise_on(const std::vector<unity::EqualObjects>& groups) {
    Duplicates advised;
    std::map<std::vector<std::string>, SharingProposal> by_bundles;
    for (const unity::EqualObjects& equal : groups) {
        if (!advised.groups.emplace_back(with_remedy(equal)).movable) continue;
        std::vector<std::string> bundles(equal.copies.size());
        std::ranges::transform(equal.copies, bundles.begin(), &unity::ObjectCopy::bundle);
        SharingProposal& proposal = by_bundles[bundles];
        proposal.move.push_back(label_of(equal));
        proposal.wasted += equal.wasted();
        proposal.download_saving = proposal.download_saving.value_or(0) + equal.download_saving;
    }
    for (auto& [bundles, proposal] : by_bundles) {
        proposal.shared_by = bundles;
        std::set<std::string> seen;
        std::erase_if(proposal.move, [&](const std::string& label) { return !seen.insert(label).second; });
        advised.proposals.push_back(std::move(proposal));
    }
    std::ranges::sort(advised.proposals, [](const SharingProposal& left, const SharingProposal& right) {
        return std::tie(right.wasted, left.shared_by) < std::tie(left.wasted, right.shared_by);
    });
    for (std::size_t rank = 0; rank < advised.proposals.size(); ++rank) {
        advised.proposals[rank].bundle = "shared_" + std::to_string(rank + 1);
    }
    if (!advised.proposals.empty()) {
        advised.advice = "To move an asset, assign it to the proposed AssetBundle or Addressables group in Unity.";
    }
    return advised;
}

}  // namespace larder::internal::inspect
