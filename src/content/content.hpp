#pragma once

#include "content/file_index.hpp"
#include "content/findings.hpp"
#include "content/walk.hpp"

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace larder::internal {

/// An edge by file number.
struct Arc {
    std::uint32_t target = 0;
    EdgeKind kind = EdgeKind::need;
};

/// One file's place in the graph.
struct Connections {
    std::vector<Edge> edges;
    std::vector<Arc> arcs;  ///< One for each edge that is not stale.
    std::vector<Error> warnings;
};

/// A listed folder with its config applied. Its const functions may be called from any thread.
class Content {
public:
    Content(ContentConfig config, Listing listing);

    const ContentConfig& config() const noexcept { return config_; }
    const std::vector<ContentFile>& files() const noexcept { return files_; }
    const FileIndex& index() const noexcept { return index_; }

    /// Of the walk and the config.
    const std::vector<Error>& warnings() const noexcept { return warnings_; }

    /// The files that each `[[bundle]]` names.
    const std::vector<FileNumbers>& included() const noexcept { return included_; }

    /// The edges of a file, from what was found in it and from the rules.
    Connections connect(std::uint32_t file, const Findings& findings) const;

    /// Leaves nothing else usable.
    std::vector<ContentFile> take_files() && { return std::move(files_); }

private:
    struct RuleTargets {
        std::vector<Arc> arcs;
        std::vector<Edge> stale;
    };

    /// Ascending. Warns of each pattern that matches nothing.
    FileNumbers select(const ConfigPatterns& patterns);
    void add_targets(const ConfigPatterns& patterns, EdgeKind kind, RuleTargets& targets);
    void warn_unmatched(const ConfigPattern& pattern);
    std::vector<Edge> edges_from_rules(std::uint32_t file, bool may_miss) const;
    void merge_edges(std::vector<Edge> more, Connections& connections) const;

    ContentConfig config_;
    std::vector<ContentFile> files_;
    FileIndex index_;
    std::vector<Error> warnings_;
    std::vector<FileNumbers> included_;
    FileNumbers may_miss_;
    std::vector<RuleTargets> rule_targets_;
    std::unordered_map<std::uint32_t, std::vector<std::size_t>> rules_of_file_;
};

}  // namespace larder::internal
