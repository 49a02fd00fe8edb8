#include "content/content.hpp"

#include "content/name_pattern.hpp"
#include "content/resolve.hpp"
#include "core/address_parts.hpp"

#include <algorithm>
#include <map>

namespace larder::internal {

Content::Content(ContentConfig config, Listing listing)
    : config_(std::move(config)),
      files_(std::move(listing.files)),
      index_(files_),
      warnings_(std::move(listing.warnings)) {
    may_miss_ = select(config_.allow_missing);
    for (const BundleConfig& bundle : config_.bundles) included_.push_back(select(bundle.include));
    for (const RuleConfig& rule : config_.rules) {
        const FileNumbers from = select(rule.from);
        for (const std::uint32_t file : from) rules_of_file_[file].push_back(rule_targets_.size());
        const std::size_t earlier_warnings = warnings_.size();
        RuleTargets& targets = rule_targets_.emplace_back();
        add_targets(rule.needs, EdgeKind::need, targets);
        add_targets(rule.links, EdgeKind::link, targets);
        if (!from.empty() && std::ranges::includes(may_miss_, from)) {
            warnings_.erase(warnings_.begin() + static_cast<std::ptrdiff_t>(earlier_warnings), warnings_.end());
        }
    }
    if (config_.omit_unused && config_.bundles.empty()) {
        warnings_.emplace_back(ErrorCode::invalid_content,
                               "unused = \"omit\" leaves nothing out, since there is no [[bundle]]", config_.path);
    }
}

Connections Content::connect(std::uint32_t file, const Findings& findings) const {
    const std::string& address = files_[file].address;
    const bool may_miss = std::ranges::binary_search(may_miss_, file);
    Connections connections;
    for (const ScanFailure& failure : findings.failures) {
        if (may_miss) break;
        connections.warnings.emplace_back(failure.code, "its references may be incomplete: " + failure.reason, address);
    }
    connections.edges.reserve(findings.references.size());
    std::vector<Edge> implied = edges_from_rules(file, may_miss);
    for (const FoundReference& reference : findings.references) {
        if (reference.rule == PathRule::name_pattern) {
            const Result<FileNumbers> matched = neighbours_matching(index_, address, reference.written);
            if (!matched && !may_miss) connections.warnings.push_back(matched.error().within(address));
            for (const std::uint32_t target : matched ? *matched : FileNumbers{}) {
                const std::string& neighbour = files_[target].address;
                implied.push_back({reference.kind, std::string{file_name_of(neighbour)}, neighbour});
            }
            continue;
        }
        Resolution resolved = resolve_in_content(index_, config_, address, reference);
        const bool problem = !resolved.problem.empty();
        connections.edges.push_back({reference.kind, reference.written,
                                     resolved.file ? files_[*resolved.file].address : "", problem && resolved.file,
                                     problem && may_miss});
        if (resolved.file) connections.arcs.push_back({*resolved.file, reference.kind});
        if (problem && !may_miss) {
            connections.warnings.emplace_back(ErrorCode::not_found, std::move(resolved.problem), address);
        }
    }
    if (!implied.empty()) merge_edges(std::move(implied), connections);
    return connections;
}

std::vector<Edge> Content::edges_from_rules(std::uint32_t file, bool may_miss) const {
    std::vector<Edge> edges;
    const auto rules = rules_of_file_.find(file);
    if (rules == rules_of_file_.end()) return edges;
    for (const std::size_t rule : rules->second) {
        for (const Arc arc : rule_targets_[rule].arcs) {
            if (arc.target != file) edges.push_back({arc.kind, files_[arc.target].address, files_[arc.target].address});
        }
        for (const Edge& stale : rule_targets_[rule].stale) edges.emplace_back(stale).allowed = may_miss;
    }
    return edges;
}

void Content::merge_edges(std::vector<Edge> more, Connections& connections) const {
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (const Edge& edge : connections.edges) places.emplace(std::pair{edge.reference, edge.target}, places.size());
    for (Edge& edge : more) {
        const auto [place, fresh] = places.emplace(std::pair{edge.reference, edge.target}, connections.edges.size());
        if (edge.kind == EdgeKind::need && !fresh) connections.edges[place->second].kind = EdgeKind::need;
        if (fresh) connections.edges.push_back(std::move(edge));
    }
    connections.arcs.clear();
    for (const Edge& edge : connections.edges) {
        if (const auto target = index_.find(edge.target)) connections.arcs.push_back({*target, edge.kind});
    }
}

FileNumbers Content::select(const ConfigPatterns& patterns) {
    FileNumbers selected;
    for (const ConfigPattern& pattern : patterns) {
        const FileNumbers matched = index_.matching(pattern);
        if (matched.empty()) warn_unmatched(pattern);
        selected.insert(selected.end(), matched.begin(), matched.end());
    }
    std::ranges::sort(selected);
    selected.erase(std::unique(selected.begin(), selected.end()), selected.end());
    return selected;
}

void Content::add_targets(const ConfigPatterns& patterns, EdgeKind kind, RuleTargets& targets) {
    for (const ConfigPattern& pattern : patterns) {
        const FileNumbers matched = index_.matching(pattern);
        for (const std::uint32_t target : matched) targets.arcs.push_back({target, kind});
        if (!matched.empty()) continue;
        warn_unmatched(pattern);
        if (pattern.written.find_first_of("*?{") == std::string::npos) targets.stale.push_back({kind, pattern.written});
    }
}

void Content::warn_unmatched(const ConfigPattern& pattern) {
    const FileNumbers near = index_.sharing_tail(pattern.literal, 1);
    warnings_.push_back(config_.matches_nothing(pattern, near.empty() ? "" : files_[near[0]].address));
}

}  // namespace larder::internal
