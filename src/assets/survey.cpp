#include "assets/work.hpp"

#include <larder/core/address.hpp>

#include <algorithm>
#include <unordered_set>

namespace larder::internal::assets {
namespace {

/// The members that the glob and the bundle name, sorted.
Result<std::vector<std::string>> match_members(const Setup& setup, const GroupOptions& options) {
    if (options.glob.empty() && options.bundle.empty() && options.label.empty()) return std::vector<std::string>{};
    std::optional<Glob> glob;
    if (!options.glob.empty()) {
        Result<Glob> parsed = Glob::parse(options.glob);
        if (!parsed) return parsed.error();
        glob = *std::move(parsed);
    }
    bool glob_matched = false;
    bool bundle_matched = false;
    bool label_matched = false;
    std::vector<std::string> matches = setup.select([&](const AssetInfo& info) {
        const bool by_glob = glob && glob->matches(info.address);
        const bool by_bundle = !options.bundle.empty() && info.bundle == options.bundle;
        glob_matched |= by_glob;
        bundle_matched |= by_bundle;
        const bool by_label = std::ranges::find(info.labels, options.label) != info.labels.end();
        label_matched |= by_label;
        return by_glob || by_bundle || by_label;
    });
    if (glob && !glob_matched) return Error{ErrorCode::not_found, "no asset matches \"" + options.glob + '"'};
    if (!options.bundle.empty() && !bundle_matched) {
        return Error{ErrorCode::not_found, "no mount has assets in a bundle named \"" + options.bundle + '"'};
    }
    if (!options.label.empty() && !label_matched) {
        return Error{ErrorCode::not_found, "no asset has the label \"" + options.label + '"'};
    }
    return matches;
}

/// Sizes up assets and all that their edges need, each once. What cannot be found counts for nothing here, and
/// fails when it is loaded.
class Surveyor {
public:
    explicit Surveyor(const Job& job) : job_(job), setup_(*job.work->setup) {}

    void add(const Wanted& member) {
        visit(member.address, member.type);
        while (!to_visit_.empty() && !gives_up(job_)) {
            const std::string address = std::move(to_visit_.back());
            to_visit_.pop_back();
            visit(address, setup_.type_for(address, {}));
        }
    }

    std::unique_ptr<Tally> take() { return std::move(tally_); }

private:
    void visit(const std::string& address, TypeId type) {
        if (seen_.contains(address)) return;
        Result<Found> found = setup_.find(address, type);
        if (!found || seen_.contains(found->info.address)) return;
        AssetInfo& info = found->info;
        const std::uint32_t hash = hash_address(info.address);
        const Share& share = tally_->shares.emplace_back(Share{std::move(info.address), info.size, hash});
        seen_.insert(share.address);
        tally_->total += share.size;
        if (info.storage && opened_.insert(info.storage.get()).second) tally_->opened.push_back(info.storage);

        Result<std::vector<Edge>> edges = found->source->edges(share.address);
        if (!edges) return;
        for (Edge& edge : *edges) {
            if (edge.kind == EdgeKind::need && !edge.target.empty()) to_visit_.push_back(std::move(edge.target));
        }
    }

    const Job& job_;
    const Setup& setup_;
    std::unique_ptr<Tally> tally_ = std::make_unique<Tally>();
    std::unordered_set<std::string_view> seen_;
    std::unordered_set<const void*> opened_;
    std::vector<std::string> to_visit_;
};

}  // namespace

void survey_group(Job& job) {
    Work& work = *job.work;
    const GroupOptions& options = *job.members;
    Result<std::vector<std::string>> matches = match_members(*work.setup, options);
    if (!matches) {
        work.failure = matches.error();
        return;
    }
    std::vector<Wanted>& members = work.needs.emplace(job.record->address(), std::vector<Edge>{}).wanted();
    members.reserve(options.addresses.size() + matches->size());
    Surveyor surveyor{job};
    const auto add = [&](std::string address, bool valid) {
        const TypeId type = work.setup->type_for(address, job.type);
        members.push_back({std::move(address), type, options.allow_failures});
        if (valid && !gives_up(job)) surveyor.add(members.back());
    };

    std::unordered_set<std::string_view> named;
    for (const std::string& written : options.addresses) {
        const Result<std::string> normal = normalize_address(written);
        add(normal ? *normal : written, static_cast<bool>(normal));
        if (!matches->empty()) named.insert(members.back().address);
    }
    for (std::string& address : *matches) {
        if (!named.contains(address)) add(std::move(address), true);
    }
    work.tally = surveyor.take();
}

}  // namespace larder::internal::assets
