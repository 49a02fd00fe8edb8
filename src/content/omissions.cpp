#include "content/omissions.hpp"

#include "content/mentions.hpp"
#include "content/scanners/built_in.hpp"
#include "content/scanners/formats.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

/// Ascending.
FileNumbers omitted_files_mentioned_by(const Referrer& from, const BundlePlan& plan) {
    const Result<Bytes> bytes = read_source(from.index[from.file]);
    if (!bytes) return {};
    Findings findings;
    scan_paths(bytes->text(), findings);
    const auto is_omitted = [&](std::uint32_t file) { return std::ranges::binary_search(plan.unused, file); };
    FileNumbers mentioned;
    for (const FoundString& found : findings.strings) {
        const std::optional<Mention> exact = find_mention(from, found);
        const FileNumbers meant = exact ? FileNumbers{exact->file} : namesakes_of_mention(from.index, found);
        // If one of its namesakes is kept, that may be the one.
        if (std::ranges::all_of(meant, is_omitted)) mentioned.insert(mentioned.end(), meant.begin(), meant.end());
    }
    std::ranges::sort(mentioned);
    mentioned.erase(std::unique(mentioned.begin(), mentioned.end()), mentioned.end());
    return mentioned;
}

}  // namespace

std::vector<Error> check_omissions(const Content& content, std::span<const Connections> graph, const BundlePlan& plan,
                                   const Parallelism& threads, const std::function<bool(const ContentFile&)>& known) {
    if (!content.config().omit_unused || plan.unused.empty()) return {};
    FileNumbers unread;
    for (std::uint32_t file = 0; file < graph.size(); ++file) {
        const ContentFile& entry = content.files()[file];
        if (plan.bundle_of_file[file] != BundlePlan::omitted && !graph[file].understood && !content.may_miss(file) &&
            !is_plain_media(entry.address) && entry.status.size <= max_scanned_size && !(known && known(entry))) {
            unread.push_back(file);
        }
    }
    std::vector<FileNumbers> mentioned(unread.size());
    for_each_in_parallel(unread.size(), threads, [&](std::size_t at) {
        mentioned[at] = omitted_files_mentioned_by(content.referrer(unread[at]), plan);
    });
    std::vector<Error> warnings;
    for (std::size_t at = 0; at < unread.size(); ++at) {
        if (mentioned[at].empty()) continue;
        warnings.emplace_back(
            ErrorCode::not_found,
            "it mentions " + quoted_addresses(content.index(), mentioned[at], "and") +
                R"(, which unused = "omit" leaves out. No scanner reads this file: add a [[scan]] for it with as = "paths")",
            content.files()[unread[at]].address);
    }
    return warnings;
}

}  // namespace larder::internal
