#include "unity/duplicates.hpp"

#include <set>

namespace larder::internal::unity {
namespace {

/// By bundle, the candidates of one class of equality.
using Members = std::map<std::size_t, std::vector<const Digest::Candidate*>>;

std::vector<Members> members_in_several_bundles(const ObjectGraph& graph) {
    const std::vector<Digest>& digests = graph.digests();
    const std::vector<std::uint32_t> classes = equality_classes(graph.labelled());
    std::vector<std::tuple<std::uint32_t, std::size_t, const Digest::Candidate*>> sorted;
    for (std::size_t bundle = 0; bundle < digests.size(); ++bundle) {
        for (const Digest::Candidate& candidate : digests[bundle].candidates) {
            sorted.emplace_back(classes[*graph.node_of(bundle, candidate.id)], bundle, &candidate);
        }
    }
    std::ranges::sort(sorted);
    std::vector<Members> groups;
    Members members;
    for (std::size_t at = 0; at < sorted.size(); ++at) {
        const auto& [equality, bundle, candidate] = sorted[at];
        members[bundle].push_back(candidate);
        if (at + 1 < sorted.size() && std::get<0>(sorted[at + 1]) == equality) continue;
        Members complete = std::exchange(members, {});
        if (complete.size() > 1) groups.push_back(std::move(complete));
    }
    return groups;
}

class GroupWriter {
public:
    GroupWriter(const Build& build, const std::vector<Digest>& digests) : build_(build), digests_(digests) {}

    EqualObjects describe(const Members& members) {
        const Digest::Candidate& first = *members.begin()->second[0];
        EqualObjects group{.class_name = first.class_name, .name = first.name, .size = first.size, .copies = {}};
        std::set<std::string_view> homes;
        double stored = 0;
        for (const auto& [bundle, candidates] : members) {
            for (const Digest::Candidate* candidate : candidates) {
                group.size = std::min(group.size, candidate->size);
                group.origin = std::max(group.origin, candidate->origin);
            }
            homes.insert(digests_[bundle].contents->files[candidates[0]->id.file].key);
            stored += candidates[0]->stored_size;
            group.copies.push_back(copy_in(bundle, candidates));
        }
        const auto copies = static_cast<double>(members.size());
        group.download_saving = static_cast<std::uint64_t>(stored * (copies - 1) / copies);
        group.in_alternatives = homes.size() == 1;
        return group;
    }

private:
    ObjectCopy copy_in(std::size_t bundle, const std::vector<const Digest::Candidate*>& candidates) {
        const Contents& contents = *digests_[bundle].contents;
        const ObjectUsers& users = users_.try_emplace(bundle, contents).first->second;
        std::set<std::string> addresses;
        for (const Digest::Candidate* candidate : candidates) {
            for (const Asset* user : users.of(candidate->id)) {
                addresses.insert(build_.address(bundle, user->name));
            }
        }
        const Asset* own = contents.asset_of(candidates[0]->id);
        return {.bundle = build_.name(bundle),
                .address = build_.address(bundle, contents.name_of(candidates[0]->id)),
                .asset = own != nullptr ? own->path : std::string{},
                .pulled_in_by = {addresses.begin(), addresses.end()}};
    }

    const Build& build_;
    const std::vector<Digest>& digests_;
    std::map<std::size_t, ObjectUsers> users_;
};

}  // namespace

DuplicateReport find_duplicates(Build& build, const UnityProgress& progress) {
    const Result<ObjectGraph> graph = attempt([&] { return ObjectGraph{build, progress}; });
    return graph ? find_duplicates(build, *graph)
                 : DuplicateReport{.groups = {}, .errors = {graph.error()}, .warnings = {}};
}

DuplicateReport find_duplicates(const Build& build, const ObjectGraph& graph) {
    const std::vector<Digest>& digests = graph.digests();
    DuplicateReport report;
    report.errors = graph.errors();
    if (std::ranges::any_of(digests, &Digest::lacks_type_trees)) {
        report.warnings.emplace_back(
            ErrorCode::unsupported,
            "objects without type trees are compared by their bytes, so some duplicates may be "
            "missed, and shaders have no names");
    }
    const Result<void> grouped = attempt([&] {
        GroupWriter writer{build, digests};
        for (const Members& members : members_in_several_bundles(graph))
            report.groups.push_back(writer.describe(members));
    });
    if (!grouped) report.errors.push_back(grouped.error());
    std::ranges::sort(report.groups, [](const EqualObjects& left, const EqualObjects& right) {
        if (left.wasted() != right.wasted()) return left.wasted() > right.wasted();
        return std::tie(left.class_name, left.name, left.copies[0].address) <
               std::tie(right.class_name, right.name, right.copies[0].address);
    });
    return report;
}

}  // namespace larder::internal::unity
