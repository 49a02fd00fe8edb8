#include "assets/workers/survey.hpp"

#include <larder/core/address.hpp>

#include "assets/support/address_hash.hpp"

#include <algorithm>

namespace larder::internal::assets {
namespace {

bool has(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

/// The members that the glob, the bundle and the label name, sorted.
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
    std::vector<std::string> matches = setup.stack().select([&](const AssetInfo& info) {
        const bool by_glob = glob && glob->matches(info.address);
        const bool by_bundle =
            !options.bundle.empty() && (info.bundle == options.bundle || has(info.included_by, options.bundle));
        glob_matched |= by_glob;
        bundle_matched |= by_bundle;
        const bool by_label = has(info.labels, options.label);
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

}  // namespace

Result<std::unique_ptr<Survey>> Survey::begin(const Setup& setup, const GroupOptions& options, TypeId type) {
    Result<std::vector<std::string>> matches = match_members(setup, options);
    if (!matches) return matches.error();
    return std::make_unique<Survey>(setup, options, type, *std::move(matches));
}

Survey::Survey(const Setup& setup, const GroupOptions& options, TypeId type, std::vector<std::string> matches)
    : setup_(setup), options_(options), type_(type), matches_(std::move(matches)), also_named_(matches_.size()) {
    members_.reserve(options.addresses.size() + matches_.size());
}

bool Survey::advance() {
    constexpr int assets_in_a_slice = 128;
    constexpr std::uint64_t bytes_in_a_slice = std::uint64_t{2} << 20U;
    const std::uint64_t total_before = tally_->total;
    bool complete = false;
    for (int visited = 0; visited < assets_in_a_slice && !complete; ++visited) {
        if (!coming_.empty() && tally_->total - total_before >= bytes_in_a_slice) break;
        if (to_visit_.empty()) {
            complete = !add_next_member();
            continue;
        }
        const std::string address = std::move(to_visit_.back());
        to_visit_.pop_back();
        visit(address, setup_.type_for(address, {}));
    }
    read_ahead();
    return complete;
}

void Survey::read_ahead() {
    for (const Coming& coming : std::exchange(coming_, {})) {
        if (Storage opened = coming.source->read_ahead(coming.addresses)) tally_->opened.push_back(std::move(opened));
    }
}

bool Survey::add_next_member() {
    const std::size_t named = options_.addresses.size();
    if (next_ == named + matches_.size()) return false;
    const std::size_t index = next_++;
    std::string address;
    bool valid = true;
    if (index < named) {
        const Result<std::string> normal = normalize_address(options_.addresses[index]);
        valid = static_cast<bool>(normal);
        address = valid ? *normal : options_.addresses[index];
        const auto match = std::ranges::lower_bound(matches_, address);
        if (match != matches_.end() && *match == address) also_named_[match - matches_.begin()] = true;
    } else {
        address = std::move(matches_[index - named]);
        if (also_named_[index - named]) return true;
    }
    const TypeId type = setup_.type_for(address, type_);
    members_.push_back({std::move(address), type, options_.allow_failures});
    if (valid) visit(members_.back().address, type);
    return true;
}

void Survey::visit(const std::string& address, TypeId type) {
    const auto counted = [&](const std::string& spelling) {
        return counted_.find(hash_address(spelling), [&](const Share& share) { return share.address == spelling; });
    };
    if (counted(address) != nullptr) return;
    Found found;
    const Result<void> present = setup_.stack().find(address, type, found);
    if (const std::optional<PartAddress> part = present ? std::nullopt : setup_.as_part(address, type)) {
        to_visit_.emplace_back(part->whole);
    }
    if (!present || (found.info.address != address && counted(found.info.address) != nullptr)) return;
    const AssetInfo& info = found.info;
    const std::uint32_t hash = hash_address(info.address);
    Share& share = tally_->shares.emplace_back(Share{info.address, info.size, hash});
    counted_.insert(share);
    // More could push its own beginning out of the system's cache, and would keep other loads from the disk.
    constexpr std::uint64_t most_to_read_ahead = std::uint64_t{64} << 20U;
    if (share.size > 0 && tally_->total < most_to_read_ahead) {
        auto coming = std::ranges::find(coming_, found.source, &Coming::source);
        if (coming == coming_.end()) coming = coming_.insert(coming, {found.source, {}});
        coming->addresses.push_back(info.address);
    }
    tally_->total += share.size;
    if (info.storage && opened_.insert(info.storage.get()).second) tally_->opened.push_back(info.storage);

    std::vector<FileSeen> seen;
    References references{setup_, found, seen};
    if (!references.read_edges()) return;
    for (const Edge& edge : references.edges()) {
        if (edge.kind == EdgeKind::need && !edge.target.empty()) to_visit_.push_back(edge.target);
    }
}

}  // namespace larder::internal::assets
