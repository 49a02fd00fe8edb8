#include "content/rules.hpp"

#include "content/resolve.hpp"

#include <algorithm>

namespace larder::internal {

Rules::Rules(const ContentConfig& config, const FileIndex& index, const Selection& may_miss,
             std::vector<Error>& warnings)
    : index_(index), from_(PatternSet::of(config.rules, &RuleConfig::from), index, config, warnings) {
    std::vector<bool> has_files(config.rules.size());
    std::vector<bool> has_strict_files(config.rules.size());
    for (std::size_t pattern = 0; pattern < from_.set().patterns().size(); ++pattern) {
        const FileNumbers& files = from_.files_of(pattern);
        const bool strict = !std::ranges::all_of(files, [&](std::uint32_t file) { return may_miss.holds(file); });
        for (const PatternSet::Use use : from_.set().uses_of(pattern)) {
            if (!files.empty()) has_files[use.list] = true;
            if (strict) has_strict_files[use.list] = true;
        }
    }
    std::vector<const ConfigPatterns*> lists;
    for (const RuleConfig& rule : config.rules) lists.insert(lists.end(), {&rule.needs, &rule.links});
    const auto excused = [&](std::uint32_t list) { return has_files[list / 2] && !has_strict_files[list / 2]; };
    targets_ = Selection{PatternSet{lists}, index, config, warnings, excused};
}

std::vector<Edge> Rules::edges_from(std::uint32_t file, bool allowed) const {
    std::vector<Edge> edges;
    if (!from_.holds(file)) return edges;
    std::vector<std::uint32_t> rules;
    for (const std::uint32_t pattern : from_.set().matching(index_[file].address)) {
        for (const PatternSet::Use use : from_.set().uses_of(pattern)) rules.push_back(use.list);
    }
    std::ranges::sort(rules);
    rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
    for (const std::uint32_t rule : rules) add_edges(file, rule, allowed, edges);
    return edges;
}

void Rules::add_edges(std::uint32_t file, std::uint32_t rule, bool allowed, std::vector<Edge>& edges) const {
    std::vector<Edge> stale;
    for (const EdgeKind kind : {EdgeKind::need, EdgeKind::link}) {
        for (const std::uint32_t pattern : targets_.set().patterns_in(rule * 2 + (kind == EdgeKind::link ? 1 : 0))) {
            for (const std::uint32_t target : targets_.files_of(pattern)) {
                if (target != file) edges.push_back({kind, index_[target].address, index_[target].address});
            }
            const ConfigPattern& spelled = targets_.set().patterns()[pattern];
            const std::string& written = spelled.written;
            if (targets_.files_of(pattern).empty() && written.find_first_of("*?{") == std::string::npos) {
                stale.push_back({.kind = kind,
                                 .reference = written,
                                 .allowed = allowed,
                                 .expected = unless_plain_reading(spelled.literal, index_[file].address, written)});
            }
        }
    }
    edges.insert(edges.end(), stale.begin(), stale.end());
}

}  // namespace larder::internal
