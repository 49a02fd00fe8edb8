#include "live/selection.hpp"

#include "core/glob.hpp"

#include <map>

namespace larder::internal::live {
namespace {

constexpr std::array name_lists{&LiveGroup::globs, &LiveGroup::bundles, &LiveGroup::labels};

/// Tells whether a group names an asset, and remembers which of its names have been of use.
class GroupMatcher {
public:
    explicit GroupMatcher(const LiveGroup& group) {
        std::vector<Glob> globs;
        for (const std::string& pattern : group.globs) {
            Result<Glob> glob = Glob::parse(pattern);
            if (glob) {
                globs.push_back(*std::move(glob));
                patterns_.emplace_back(pattern, false);
            } else {
                bad_glob_ = glob.error();
            }
        }
        globs_ = GlobSet{globs};
        for (const std::string& name : group.bundles) bundles_[name] = false;
        for (const std::string& name : group.labels) labels_[name] = false;
    }

    bool matches(const pack::Catalog& catalog, std::uint32_t asset) {
        const pack::AssetRecord record = catalog.assets()[asset];
        bool matched = note(bundles_, catalog.name(catalog.bundles()[record.bundle]));
        for (const std::uint32_t glob : globs_.matching(catalog.address(record)))
            matched = patterns_[glob].second = true;
        catalog.describe_sets(asset, sets_);
        for (const std::string& bundle : sets_.included_by) matched = note(bundles_, bundle) || matched;
        for (const std::string& label : sets_.labels) matched = note(labels_, label) || matched;
        return matched;
    }

    Result<void> check_all_matched() const {
        if (!bad_glob_) return bad_glob_;
        const auto check = [](const auto& names, const char* kind) -> Result<void> {
            for (const auto& [name, matched] : names) {
                if (!matched) return Error{ErrorCode::not_found, std::string{"this "} + kind + " has no asset", name};
            }
            return {};
        };
        if (auto found = check(patterns_, "glob"); !found) return found;
        if (auto found = check(bundles_, "bundle"); !found) return found;
        return check(labels_, "label");
    }

private:
    using Names = std::map<std::string, bool, std::less<>>;

    static bool note(Names& names, std::string_view name) {
        const auto found = names.find(name);
        if (found != names.end()) found->second = true;
        return found != names.end();
    }

    GlobSet globs_;
    std::vector<std::pair<std::string, bool>> patterns_;
    Names bundles_;
    Names labels_;
    Result<void> bad_glob_;
    AssetInfo sets_;
};

}  // namespace

std::vector<std::uint32_t> needs_of(const Release& release, std::uint32_t asset) {
    std::vector<std::uint32_t> needs;
    for (const Edge& edge : release.catalog().edges(asset)) {
        if (edge.kind != EdgeKind::need) continue;
        if (const std::optional<std::uint32_t> target = release.catalog().find(edge.target)) needs.push_back(*target);
    }
    return needs;
}

Routine<AssetSet> select_group(const Release& release, const LiveGroup& group, Unmatched unmatched) {
    AssetSet chosen(release.asset_count());
    if (group.globs.empty() && group.bundles.empty() && group.labels.empty()) co_return chosen;
    GroupMatcher matcher{group};
    std::vector<std::uint32_t> to_follow;
    for (std::uint32_t asset = 0; asset < release.asset_count(); ++asset) {
        chosen[asset] = matcher.matches(release.catalog(), asset);
        if (chosen[asset]) to_follow.push_back(asset);
        co_await now_and_then(asset);
    }
    const Result<void> matched = unmatched == Unmatched::fail ? matcher.check_all_matched() : success;
    if (!matched) co_return matched.error();
    for (std::size_t next = 0; next < to_follow.size(); ++next) {
        for (const std::uint32_t need : needs_of(release, to_follow[next])) {
            if (!chosen[need]) to_follow.push_back(need);
            chosen[need] = true;
        }
        co_await now_and_then(next);
    }
    co_return chosen;
}

Routine<AssetSet> select_kept(const Release& release, const LiveGroup& pins) {
    Result<AssetSet> kept = co_await select_group(release, pins, Unmatched::ignore);
    for (std::uint32_t asset = 0; asset < release.asset_count(); ++asset) {
        const std::uint32_t bundle = release.asset(asset).bundle;
        if (!release.catalog().is_on_demand(bundle) || release.shipped_bundle[bundle] != Release::not_shipped) {
            (*kept)[asset] = true;
        }
        co_await now_and_then(asset);
    }
    co_return kept;
}

void add_pins(LiveGroup& pins, const LiveGroup& group) {
    for (const auto list : name_lists) {
        for (const std::string& name : group.*list) {
            if (std::ranges::find(pins.*list, name) == (pins.*list).end()) (pins.*list).push_back(name);
        }
    }
}

void remove_pins(LiveGroup& pins, const LiveGroup& group) {
    for (const auto list : name_lists) {
        for (const std::string& name : group.*list) std::erase(pins.*list, name);
    }
}

}  // namespace larder::internal::live
