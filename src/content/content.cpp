#include "content/content.hpp"

#include "content/backups.hpp"
#include "content/base.hpp"
#include "content/cook/staged_edges.hpp"
#include "core/removal_list.hpp"

#include <algorithm>
#include <map>

namespace larder::internal {

Content::Content(ContentConfig config, Listing listing, const ScannerSet* scanners)
    : config_(std::move(config)),
      files_(std::move(listing.files)),
      index_(files_),
      warnings_(std::move(listing.warnings)),
      scanners_(scanners),
      has_base_(std::ranges::any_of(files_, [](const ContentFile& file) { return file.base != nullptr; })),
      excluded_(config_.exclude),
      removed_(std::move(listing.removed)),
      may_miss_(PatternSet{config_.allow_missing}, index_, config_, warnings_),
      included_(PatternSet::of(config_.bundles, &BundleConfig::include), index_, config_, warnings_),
      labelled_(PatternSet::of(config_.labels, &LabelConfig::include), index_, config_, warnings_),
      rules_(config_, index_, may_miss_, warnings_),
      scanned_(PatternSet::of(config_.scans, &ScanConfig::files), index_, config_, warnings_),
      backups_(find_backups(index_)),
      connector_(index_, [this](std::uint32_t file) { return referrer(file); }) {
    apply_scan_tables();
    // Only for its warnings: the stage has already applied these tables.
    const Selection cooked{PatternSet::of(config_.cooks, &CookConfig::files), index_, config_, warnings_};
    if (config_.omit_unused && config_.bundles.empty()) {
        warnings_.emplace_back(ErrorCode::invalid_content,
                               "unused = \"omit\" leaves nothing out, since there is no [[bundle]]", config_.path);
    }
}

void Content::apply_scan_tables() {
    for (std::uint32_t file = 0; file < files_.size(); ++file) {
        const auto table =
            scanned_.holds(file) ? scanned_.set().last_list_matching(files_[file].address) : std::nullopt;
        files_[file].scan_as = table ? config_.scans[*table].as : ScanAs::by_name;
    }
    for (const ScanConfig& scan : config_.scans) {
        for (const std::string& folder : scan.search) {
            if (index_.has_folder(folder)) continue;
            warnings_.push_back(
                config_.at_line(scan.search_line, "the search folder \"" + folder + "\" holds no file"));
        }
    }
}

std::optional<std::uint32_t> Content::find_own(std::string_view address) const {
    const std::optional<std::uint32_t> file = index_.find(address);
    return file && !files_[*file].only_in_base ? file : std::nullopt;
}

Referrer Content::referrer(std::uint32_t file) const {
    if (!scanned_.holds(file)) return {index_, excluded_, removed_, file};
    const ScanConfig& scan = config_.scans[*scanned_.set().last_list_matching(files_[file].address)];
    return {index_, excluded_, removed_, file, scan.search, scan.kind};
}

Connections Content::connect(std::uint32_t file, const Findings& findings) const {
    if (is_removal_list(files_[file].address)) return {.edges = {}, .arcs = {}, .warnings = {}, .understood = true};
    const std::optional<Findings> staged = cook::staged_findings(files_[file], findings);
    ResolvedFile resolved = connector_.resolve(file, staged ? *staged : findings);
    if (!config_.cooks.empty() || has_base_) cook::mark_missing_parts(index_, files_[file].address, resolved);
    Connections connections;
    connections.understood = (staged ? *staged : findings).understood;
    connections.edges.reserve(resolved.references.size());
    for (ResolvedReference& reference : resolved.references) {
        const std::optional<std::uint32_t> target = reference.target;
        if (target && reference.inferred && reference.kind == EdgeKind::need && would_close_a_cycle(file, *target)) {
            reference.kind = EdgeKind::link;
        }
        connections.edges.push_back(
            {reference.kind, std::move(reference.written), target ? files_[*target].address : "", reference.recovered,
             (reference.recovered || !target) && may_miss(file), std::move(reference.expected)});
        if (target) connections.arcs.push_back({*target, reference.kind});
    }
    std::vector<Edge> ruled = rules_.edges_from(file, may_miss(file));
    if (!ruled.empty() || resolved.may_repeat) merge_edges(std::move(ruled), connections);
    if (may_miss(file)) return connections;
    // A backup's references are expected to be broken, and excluding it mends them all.
    if (const auto backup = backups_.find(file); backup == backups_.end()) {
        connections.warnings = std::move(resolved.warnings);
    } else if (!backup->second.empty()) {
        connections.warnings.emplace_back(ErrorCode::invalid_content, backup->second, files_[file].address);
    }
    return connections;
}

Connections Content::connect_in_base(std::uint32_t file) const {
    Connections connections;
    // What cannot be read there is the base's own damage, and not the content's.
    Result<std::vector<Edge>> edges = files_[file].base->source->edges(files_[file].address);
    if (edges) merge_edges(*std::move(edges), connections);
    return connections;
}

void Content::merge_edges(std::vector<Edge> more, Connections& connections) const {
    more.insert(more.begin(), std::move_iterator{connections.edges.begin()},
                std::move_iterator{connections.edges.end()});
    connections.edges.clear();
    std::map<std::pair<std::string, std::string>, std::size_t> places;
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

bool Content::would_close_a_cycle(std::uint32_t file, std::uint32_t target) const {
    const std::scoped_lock lock{cycles_mutex_};
    if (!need_cycles_) need_cycles_.emplace(files_.size(), [this](std::uint32_t from) { return needs_of(from); });
    need_cycles_->explore(target);
    return need_cycles_->component_of(file) == need_cycles_->component_of(target);
}

FileNumbers Content::needs_of(std::uint32_t file) const {
    const ScannerSet built_in;
    const ScannerSet& scanners = scanners_ != nullptr ? *scanners_ : built_in;
    FileNumbers needs;
    if (files_[file].only_in_base) {
        for (const Arc arc : connect_in_base(file).arcs) {
            if (arc.kind == EdgeKind::need) needs.push_back(arc.target);
        }
        return needs;
    }
    if (const Result<Findings> findings =
            scanners.may_find_references(files_[file]) ? scanners.scan(files_[file]) : Findings{}) {
        for (const ResolvedReference& reference :
             connector_.resolve(file, cook::staged_findings(files_[file], *findings).value_or(*findings)).references) {
            if (reference.target && reference.kind == EdgeKind::need) needs.push_back(*reference.target);
        }
    }
    for (const Edge& edge : rules_.edges_from(file, false)) {
        if (const auto target = index_.find(edge.target); target && edge.kind == EdgeKind::need)
            needs.push_back(*target);
    }
    return needs;
}

}  // namespace larder::internal
