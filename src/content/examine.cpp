#include "content/examine.hpp"

#include "content/cook/staged.hpp"
#include "content/digest.hpp"
#include "core/parallel.hpp"

#include <mutex>
#include <unordered_map>

namespace larder::internal {
namespace {

std::vector<bool> files_with_a_size_in_common(const std::vector<ContentFile>& files) {
    std::vector<bool> common(files.size());
    std::unordered_map<std::uint64_t, std::size_t> first_of_size;
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (cook::is_part(files[file])) continue;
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
        Findings findings;
        if (may_have_twin[file] || scanners.wants(files[file])) {
            if (Result<Findings> found = findings_in(files[file], scanners, may_have_twin[file], recall)) {
                findings = *std::move(found);
                result.memos[file] = findings.to_memo(scanners.identity_for(files[file]));
            } else if (const std::scoped_lock lock{failure_mutex}; file < first_unreadable) {
                first_unreadable = file;
                result.unreadable = found.error();
            }
        }
        if (may_have_twin[file]) result.digests[file] = findings.digest;
        result.graph[file] = content.connect(static_cast<std::uint32_t>(file), findings);
    });
    return result;
}

}  // namespace larder::internal
