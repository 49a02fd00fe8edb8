#include "content/delivery.hpp"

#include <algorithm>

namespace larder::internal {

std::optional<Error> check_delivery(const Content& content, std::span<const Connections> graph,
                                    const BundlePlan& plan) {
    if (std::ranges::none_of(plan.bundles, &PlannedBundle::on_demand)) return {};
    const auto bundle_of = [&](std::uint32_t file) -> const PlannedBundle& {
        return plan.bundles[plan.bundle_of_file[file]];
    };
    std::vector<std::pair<std::uint32_t, std::uint32_t>> faults;
    for (std::uint32_t file = 0; file < graph.size(); ++file) {
        if (plan.bundle_of_file[file] == BundlePlan::omitted || bundle_of(file).on_demand) continue;
        for (const Arc arc : graph[file].arcs) {
            if (arc.kind != EdgeKind::need || plan.bundle_of_file[arc.target] == BundlePlan::omitted) continue;
            if (bundle_of(arc.target).on_demand) faults.emplace_back(file, arc.target);
        }
    }
    if (faults.empty()) return {};
    const auto [file, target] = faults.front();
    std::string reason = "it is shipped, in the bundle \"" + bundle_of(file).name + "\", but needs \"" +
                         content.files()[target].address + "\", which is on demand, in \"" + bundle_of(target).name +
                         "\"; make the need a link, include that file in a shipped bundle too, or deliver this one "
                         "on demand";
    if (faults.size() > 1) reason += " (the first of " + std::to_string(faults.size()) + " such needs)";
    return Error{ErrorCode::invalid_content, std::move(reason), content.files()[file].address};
}

}  // namespace larder::internal
