#include "content/config_cost.hpp"

#include "content/pattern_set.hpp"

namespace larder::internal {

Result<void> check_config_cost(const ContentConfig& config, std::span<const ContentFile> files) {
    const std::uint64_t most = 1'000'000 + std::uint64_t{32} * files.size();
    const auto too_many = [&](const char* what) {
        return Error{ErrorCode::limit_exceeded, what + (" " + std::to_string(most)), config.path};
    };
    // The rules come first, with three lists each.
    std::vector<const ConfigPatterns*> lists;
    for (const RuleConfig& rule : config.rules) lists.insert(lists.end(), {&rule.from, &rule.needs, &rule.links});
    for (const BundleConfig& bundle : config.bundles) lists.push_back(&bundle.include);
    for (const LabelConfig& label : config.labels) lists.push_back(&label.include);
    for (const ScanConfig& scan : config.scans) lists.push_back(&scan.files);
    for (const CookConfig& cook : config.cooks) lists.push_back(&cook.files);
    lists.push_back(&config.allow_missing);

    const PatternSet patterns{lists};
    std::vector<std::uint64_t> matches_of_list(lists.size());
    std::uint64_t matches = 0;
    for (const ContentFile& file : files) {
        for (const std::uint32_t pattern : patterns.matching(file.address)) {
            for (const PatternSet::Use use : patterns.uses_of(pattern)) ++matches_of_list[use.list];
            matches += patterns.uses_of(pattern).size();
        }
        if (matches > most) return too_many("its patterns match files too many times; the limit here is");
    }
    std::uint64_t edges = 0;
    for (std::size_t list = 0; list < config.rules.size() * 3; list += 3) {
        // A pattern that matches nothing may still give a stale edge.
        const std::uint64_t targets =
            matches_of_list[list + 1] + matches_of_list[list + 2] + lists[list + 1]->size() + lists[list + 2]->size();
        edges += matches_of_list[list] * targets;
        if (edges > most) return too_many("its rules would make too many references; the limit here is");
    }
    return {};
}

}  // namespace larder::internal
