#include "content/examine.hpp"

#include "content/base.hpp"
#include "content/cook/staged.hpp"
#include "content/digest.hpp"
#include "content/file_sets.hpp"
#include "core/parallel.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace larder::internal {
namespace {

std::vector<bool> files_with_a_size_in_common(const std::vector<ContentFile>& files) {
    std::vector<bool> common(files.size());
    std::unordered_map<std::uint64_t, std::size_t> first_of_size;
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (cook::is_part(files[file]) || files[file].only_in_base) continue;
        const auto [first, fresh] = first_of_size.try_emplace(files[file].status.size, file);
        if (!fresh && files[file].status.size > 0) common[file] = common[first->second] = true;
    }
    return common;
}

Result<Findings> findings_in(const ContentFile& file, const ScannerSet& scanners, bool with_digest,
                             const decltype(SurveyOptions::recall)& recall) {
    std::optional<Findings> recalled;
    if (recall) recalled = Findings::from_memo(recall(file.address, file.status), scanners.identity_for(file));
    Result<Findings> findings = recalled ? *std::move(recalled) : scanners.scan(file);
    if (findings && with_digest && findings->digest == 0) {
        const Result<std::uint64_t> digest = digest_of_file(file);
        if (!digest) return digest.error();
        findings->digest = *digest;
    }
    return findings;
}

bool may_equal_base(const ContentFile& file) {
    return file.base && !cook::is_cooked(file) && file.status.size == file.base->size;
}

/// Whether a game would notice nothing if the file were left out. `digest` is that of its source.
bool equals_base(const Content& content, std::uint32_t number, std::uint64_t digest, const std::vector<Edge>& edges) {
    const ContentFile& file = content.files()[number];
    if (!file.base || !std::ranges::includes(file.base->labels, labels_of(content, number))) return false;
    if (!cook::is_cooked(file)) return digest != 0 && file.base->equals(file.status.size, digest, {}, edges);
    const cook::Product* product = file.staged->product();
    return product != nullptr && file.base->equals(product->size, product->hash.low, product->format, edges);
}

/// A cooked file and its parts come from one mount.
void keep_parts_together(const Content& content, std::vector<Connections>& graph) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> parts_and_wholes;
    for (std::uint32_t file = 0; file < graph.size(); ++file) {
        const ContentFile& entry = content.files()[file];
        if (cook::is_part(entry))
            parts_and_wholes.emplace_back(file, *content.index().find(cook::source_of(entry).address));
    }
    for (const auto& [part, whole] : parts_and_wholes) graph[whole].same_as_base &= graph[part].same_as_base;
    for (const auto& [part, whole] : parts_and_wholes) graph[part].same_as_base = graph[whole].same_as_base;
}

/// Gives their edges to the base's files that the content needs, at any remove, and to no others.
void follow_needs_into_base(const Content& content, std::vector<Connections>& graph) {
    std::vector<bool> reached(graph.size());
    FileNumbers open;
    for (std::uint32_t file = 0; file < graph.size(); ++file) {
        if (!content.files()[file].only_in_base) open.push_back(file);
    }
    while (!open.empty()) {
        const std::uint32_t file = open.back();
        open.pop_back();
        for (const Arc arc : graph[file].arcs) {
            if (arc.kind != EdgeKind::need || !content.files()[arc.target].only_in_base || reached[arc.target])
                continue;
            reached[arc.target] = true;
            graph[arc.target] = content.connect_in_base(arc.target);
            graph[arc.target].same_as_base = true;
            open.push_back(arc.target);
        }
    }
}

}  // namespace

Examination examine_content(const Content& content, const ScannerSet& scanners, const Parallelism& threads,
                            const decltype(SurveyOptions::recall)& recall) {
    const std::vector<ContentFile>& files = content.files();
    const std::vector<bool> may_have_twin =
        content.config().share_duplicates ? files_with_a_size_in_common(files) : std::vector<bool>(files.size());
    Examination result;
    result.graph.resize(files.size());
    result.memos.resize(files.size());
    result.digests.resize(files.size());
    std::mutex failure_mutex;
    std::size_t first_unreadable = files.size();
    for_each_in_parallel(files.size(), threads, [&](std::size_t file) {
        if (files[file].only_in_base) return;
        Findings findings;
        const bool with_digest = may_have_twin[file] || may_equal_base(files[file]);
        if (with_digest || scanners.wants(files[file])) {
            if (Result<Findings> found = findings_in(files[file], scanners, with_digest, recall)) {
                findings = *std::move(found);
                result.memos[file] = findings.to_memo(scanners.identity_for(files[file]));
            } else if (const std::scoped_lock lock{failure_mutex}; file < first_unreadable) {
                first_unreadable = file;
                result.unreadable = found.error();
            }
        }
        if (may_have_twin[file]) result.digests[file] = findings.digest;
        const auto number = static_cast<std::uint32_t>(file);
        result.graph[file] = content.connect(number, findings);
        result.graph[file].same_as_base = equals_base(content, number, findings.digest, result.graph[file].edges);
    });
    if (content.has_base()) {
        keep_parts_together(content, result.graph);
        follow_needs_into_base(content, result.graph);
    }
    return result;
}

}  // namespace larder::internal
