#include "content/include_graph.hpp"

#include "content/scan.hpp"
#include "content/scanners/built_in.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace larder::internal {

class IncludeGraphBuilder {
public:
    IncludeGraphBuilder(IncludeGraph& graph, const FileIndex& index,
                        const std::function<Referrer(std::uint32_t)>& referrer_of)
        : graph_(graph), index_(index), referrer_of_(referrer_of) {}

    void run() {
        for (std::uint32_t file = 0; file < index_.size(); ++file) {
            if (is_named_as_shader(index_[file].address, index_[file].scan_as)) reach(file);
        }
        // What is found through an includer is one more includer, so this goes round until nothing is added.
        for (std::size_t round = 0; round < max_rounds; ++round) {
            const std::size_t known = arcs_.size();
            read_reached_files();
            for (const Unfound& include : unfound_) look_through_includers(include);
            if (arcs_.size() == known) recover_the_rest();
            if (arcs_.size() == known) break;
        }
    }

private:
    static constexpr std::size_t max_rounds = 64;

    struct Unfound {
        std::uint32_t file;
        FoundReference reference;
    };

    void reach(std::uint32_t file) {
        if (reached_.insert(file).second) unread_.push_back(file);
    }

    void add_arc(std::uint32_t from, std::uint32_t to) {
        if (arcs_.emplace(from, to).second) graph_.includers_[to].push_back(from);
        reach(to);
    }

    void read_reached_files() {
        while (!unread_.empty()) {
            const std::uint32_t file = unread_.back();
            unread_.pop_back();
            const Result<Findings> findings = ScannerSet{}.scan(index_[file]);
            if (!findings) continue;
            for (const FoundReference& reference : findings->references) note(file, reference);
            for (const FoundReference& reference : findings->possible) note(file, reference);
        }
    }

    void note(std::uint32_t file, const FoundReference& reference) {
        if (reference.rule != PathRule::quoted_include && reference.rule != PathRule::angled_include) return;
        if (const auto target = find_by_own_rule(referrer_of_(file), reference.written, reference.rule)) {
            add_arc(file, *target);
        } else if (!likely_meanings(index_, {}, reference.written, 1).empty()) {
            unfound_.push_back({file, reference});
        }
    }

    void look_through_includers(const Unfound& include) {
        if (include.reference.rule != PathRule::quoted_include) return;
        std::set<std::uint32_t> found;
        std::unordered_set<std::uint32_t> seen{include.file};
        for (FileNumbers open{include.file}; !open.empty();) {
            const auto includers = graph_.includers_.find(open.back());
            open.pop_back();
            if (includers == graph_.includers_.end()) continue;
            for (const std::uint32_t includer : includers->second) {
                if (!seen.insert(includer).second) continue;
                const auto target =
                    find_by_own_rule(referrer_of_(includer), include.reference.written, PathRule::quoted_include);
                if (target) found.insert(*target);
                if (!target) open.push_back(includer);
            }
        }
        if (found.empty()) return;
        graph_.through_includers_[{include.file, include.reference.written}].assign(found.begin(), found.end());
        for (const std::uint32_t target : found) add_arc(include.file, target);
    }

    void recover_the_rest() {
        for (const auto& [file, reference] : unfound_) {
            if (reference.certainty == Certainty::guess ||
                graph_.through_includers_.contains({file, reference.written}))
                continue;
            if (const auto target = recover_reference(referrer_of_(file), reference.written, reference.rule).file)
                add_arc(file, *target);
        }
    }

    IncludeGraph& graph_;
    const FileIndex& index_;
    const std::function<Referrer(std::uint32_t)>& referrer_of_;
    std::unordered_set<std::uint32_t> reached_;
    FileNumbers unread_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> arcs_;
    std::vector<Unfound> unfound_;
};

IncludeGraph::IncludeGraph(const FileIndex& index, const std::function<Referrer(std::uint32_t)>& referrer_of) {
    IncludeGraphBuilder{*this, index, referrer_of}.run();
}

FileNumbers IncludeGraph::found_through_includers(std::uint32_t file, const std::string& written) const {
    const auto found = through_includers_.find({file, written});
    return found == through_includers_.end() ? FileNumbers{} : found->second;
}

}  // namespace larder::internal
