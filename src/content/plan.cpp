#include "content/plan.hpp"

#include "content/components.hpp"
#include "content/digest.hpp"
#include "content/owner_sets.hpp"
#include "core/removal_list.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <map>

namespace larder::internal {
namespace {

constexpr std::size_t max_spelled_out_name = 80;
constexpr std::size_t max_sharers_hashed_in_order = 1000;
constexpr std::size_t max_sharers_listed = 500'000;
constexpr std::size_t min_sharers_listed_each = 16;

/// It depends on the set of sharers alone, so it survives any change to the content.
std::string shared_bundle_name(const OwnerSets& sets, OwnerSets::Id set) {
    const std::size_t count = sets.size_of(set);
    const bool few = count <= max_sharers_hashed_in_order;
    const std::vector<std::string_view> sharers = sets.names_in(set, few ? count : 1);
    std::string joined;
    std::uint64_t digest = 0;
    for (const std::string_view name : sharers) {
        if (joined.size() <= max_spelled_out_name) joined.append(joined.empty() ? "" : "+").append(name);
        digest = digest_of(name, digest);
    }
    const bool unambiguous = static_cast<std::size_t>(std::ranges::count(joined, '+')) + 1 == count;
    if (!unambiguous || joined.size() > max_spelled_out_name) {
        joined = std::string{sharers[0]} + "+" + std::to_string(count - 1) + "-more-" +
                 to_hex(few ? digest : sets.digest_of_names(set));
    }
    return std::string{shared_bundle_prefix} + joined;
}

std::vector<OwnerSets::Owner> owners_in(const Content& content) {
    std::vector<OwnerSets::Owner> owners;
    for (const BundleConfig& bundle : content.config().bundles)
        owners.push_back({bundle.name, bundle.codec, bundle.on_demand});
    owners.push_back({std::string{default_bundle_name}});
    owners.push_back({std::string{removals_file_name}});
    if (!content.config().bundles.empty()) return owners;
    for (const ContentFile& file : content.files()) {
        const std::string_view name = top_folder_bundle(file.address);
        if (name != owners.back().name) owners.push_back({std::string{name}});
    }
    return owners;
}

/// Works out the set of named bundles, or owners, that wants each file. Each distinct set becomes a bundle.
class Planner {
public:
    Planner(const Content& content, std::span<const Connections> graph)
        : content_(content), graph_(graph), sets_(owners_in(content)), set_of_file_(content.files().size(), nobody) {}

    BundlePlan run(std::span<const std::uint64_t> digests) {
        if (content_.config().bundles.empty()) {
            own_by_folder();
        } else {
            own_by_tables();
            hand_owners_down();
            keep_what_is_asked_for_otherwise();
            gather_unused();
        }
        set_apart();
        ship_what_default_needs();
        const std::vector<SetId> wanted_by = set_of_file_;
        if (content_.config().share_duplicates) merge_owners_of_twins(digests);
        make_bundles(wanted_by);
        find_dependencies();
        return std::move(plan_);
    }

private:
    using SetId = OwnerSets::Id;
    static constexpr SetId nobody = OwnerSets::nobody;

    void add_owners(std::uint32_t file, SetId owners) { set_of_file_[file] = sets_.unite(set_of_file_[file], owners); }

    void own_by_folder() {
        for (std::size_t file = 0; file < set_of_file_.size(); ++file) {
            const std::string_view name = top_folder_bundle(content_.files()[file].address);
            const bool as_before = file > 0 && name == top_folder_bundle(content_.files()[file - 1].address);
            set_of_file_[file] = as_before ? set_of_file_[file - 1] : sets_.only(name);
        }
    }

    void own_by_tables() {
        const Selection& included = content_.included();
        for (std::size_t pattern = 0; pattern < included.set().patterns().size(); ++pattern) {
            SetId owners = nobody;
            for (const PatternSet::Use use : included.set().uses_of(pattern)) {
                owners = sets_.unite(owners, sets_.only(content_.config().bundles[use.list].name));
            }
            for (const std::uint32_t file : included.files_of(pattern)) add_owners(file, owners);
        }
    }

    /// What the file refers to, short of the files that a bundle names.
    FileNumbers heirs_of(std::uint32_t file) const {
        FileNumbers heirs;
        for (const Arc arc : graph_[file].arcs) {
            if (!content_.included().holds(arc.target)) heirs.push_back(arc.target);
        }
        return heirs;
    }

    /// Takes each file once, after all that refer to it. The files of a cycle all get the same owners.
    void hand_owners_down() {
        Components cycles{set_of_file_.size(), [this](std::uint32_t file) { return heirs_of(file); }};
        for (std::uint32_t file = 0; file < set_of_file_.size(); ++file) {
            if (content_.included().holds(file)) cycles.explore(file);
        }
        for (std::span<const std::uint32_t> rest = cycles.finished(); !rest.empty();) {
            std::size_t start = rest.size();
            SetId owners = nobody;
            for (; start > 0 && cycles.component_of(rest[start - 1]) == cycles.component_of(rest.back()); --start) {
                owners = sets_.unite(owners, set_of_file_[rest[start - 1]]);
            }
            for (const std::uint32_t file : rest.subspan(start)) {
                set_of_file_[file] = owners;
                for (const std::uint32_t heir : heirs_of(file)) add_owners(heir, owners);
            }
            rest = rest.first(start);
        }
    }

    /// A label asks for its files, and the base for those that replace its own.
    void keep_what_is_asked_for_otherwise() {
        const SetId fallback = sets_.only(default_bundle_name);
        FileNumbers open;
        const auto keep = [&](std::uint32_t file) {
            if (set_of_file_[file] != nobody) return;
            set_of_file_[file] = fallback;
            open.push_back(file);
        };
        for (std::uint32_t file = 0; file < set_of_file_.size(); ++file) {
            if (content_.labelled().holds(file) || content_.files()[file].base) keep(file);
        }
        while (!open.empty()) {
            const std::uint32_t file = open.back();
            open.pop_back();
            for (const Arc arc : graph_[file].arcs) keep(arc.target);
        }
    }

    /// Takes out what the base has. A `larder.remove` is read on mounting, so it gets a small bundle that is shipped.
    void set_apart() {
        for (std::uint32_t file = 0; file < set_of_file_.size(); ++file) {
            const ContentFile& entry = content_.files()[file];
            if (entry.only_in_base || (entry.base && graph_[file].same_as_base)) set_of_file_[file] = nobody;
            if (is_removal_list(entry.address)) set_of_file_[file] = sets_.only(removals_file_name);
        }
    }

    void gather_unused() {
        const SetId fallback = content_.config().omit_unused ? nobody : sets_.only(default_bundle_name);
        for (std::uint32_t file = 0; file < set_of_file_.size(); ++file) {
            if (set_of_file_[file] != nobody || is_removal_list(content_.files()[file].address)) continue;
            plan_.unused.push_back(file);
            set_of_file_[file] = fallback;
        }
    }

    /// `default` hands no owner down, but it is shipped. So it must share what it needs with the on-demand bundles that
    /// reach that too. A file that one of those includes stays there, and `check_delivery` reports the need.
    void ship_what_default_needs() {
        if (std::ranges::none_of(content_.config().bundles, &BundleConfig::on_demand)) return;
        const SetId fallback = sets_.only(default_bundle_name);
        FileNumbers open;
        for (std::uint32_t file = 0; file < set_of_file_.size(); ++file) {
            if (set_of_file_[file] == fallback) open.push_back(file);
        }
        while (!open.empty()) {
            const std::uint32_t file = open.back();
            open.pop_back();
            for (const Arc arc : graph_[file].arcs) {
                if (arc.kind != EdgeKind::need || content_.included().holds(arc.target)) continue;
                if (set_of_file_[arc.target] == nobody || !sets_.is_on_demand(set_of_file_[arc.target])) continue;
                add_owners(arc.target, fallback);
                open.push_back(arc.target);
            }
        }
    }

    void merge_owners_of_twins(std::span<const std::uint64_t> digests) {
        std::map<std::pair<std::uint64_t, std::uint64_t>, FileNumbers> twins;
        for (std::uint32_t file = 0; file < digests.size(); ++file) {
            if (digests[file] == 0 || set_of_file_[file] == nobody) continue;
            if (is_removal_list(content_.files()[file].address)) continue;
            twins[{content_.files()[file].status.size, digests[file]}].push_back(file);
        }
        for (const auto& [bytes, files] : twins) {
            SetId merged = nobody;
            for (const std::uint32_t file : files) merged = sets_.unite(merged, set_of_file_[file]);
            for (const std::uint32_t file : files) set_of_file_[file] = merged;
        }
    }

    /// How many sharers each bundle may list. A chain of N levels makes N bundles that N / 2 share on average.
    std::size_t sharers_to_list(const std::vector<SetId>& bundles) const {
        std::uint64_t all = 0;
        for (const SetId set : bundles) all += sets_.size_of(set);
        return all <= max_sharers_listed ? max_sharers_listed
                                         : std::max(min_sharers_listed_each, max_sharers_listed / bundles.size());
    }

    void name_bundle(SetId set, std::size_t most_listed, PlannedBundle& bundle) const {
        const std::vector<std::string_view> owners = sets_.names_in(set, most_listed);
        bundle.codec = sets_.codec_of(set);
        bundle.on_demand = sets_.is_on_demand(set);
        bundle.name = owners.size() == 1 ? std::string{owners[0]} : shared_bundle_name(sets_, set);
        if (owners.size() == 1) return;
        bundle.shared_by = {owners.begin(), owners.end()};
        bundle.sharers = sets_.size_of(set);
    }

    void make_bundles(const std::vector<SetId>& wanted_by) {
        std::vector<PlannedBundle>& bundles = plan_.bundles;
        std::vector<SetId> set_of_bundle;
        std::vector<std::size_t> place_of_set(sets_.id_count(), BundlePlan::omitted);
        for (std::uint32_t file = 0; file < set_of_file_.size(); ++file) {
            if (set_of_file_[file] == nobody) continue;
            std::size_t& place = place_of_set[set_of_file_[file]];
            if (place == BundlePlan::omitted) {
                place = bundles.size();
                bundles.emplace_back();
                set_of_bundle.push_back(set_of_file_[file]);
            }
            bundles[place].files.push_back(file);
            bundles[place].saved_bytes += content_.files()[file].size() * (sets_.size_of(wanted_by[file]) - 1);
        }
        const std::size_t most_listed = sharers_to_list(set_of_bundle);
        for (std::size_t place = 0; place < bundles.size(); ++place)
            name_bundle(set_of_bundle[place], most_listed, bundles[place]);
        std::ranges::sort(bundles, {}, &PlannedBundle::name);
        plan_.bundle_of_file.assign(set_of_file_.size(), BundlePlan::omitted);
        for (std::uint32_t bundle = 0; bundle < bundles.size(); ++bundle) {
            for (const std::uint32_t file : bundles[bundle].files) plan_.bundle_of_file[file] = bundle;
        }
    }

    void find_dependencies() {
        for (std::size_t file = 0; file < graph_.size(); ++file) {
            const std::uint32_t from = plan_.bundle_of_file[file];
            if (from == BundlePlan::omitted) continue;
            for (const Arc arc : graph_[file].arcs) {
                const std::uint32_t to = plan_.bundle_of_file[arc.target];
                if (to != from && to != BundlePlan::omitted) plan_.bundles[from].dependencies.push_back(to);
            }
        }
        for (PlannedBundle& bundle : plan_.bundles) {
            std::ranges::sort(bundle.dependencies);
            bundle.dependencies.erase(std::ranges::unique(bundle.dependencies).begin(), bundle.dependencies.end());
        }
    }

    const Content& content_;
    std::span<const Connections> graph_;
    OwnerSets sets_;
    std::vector<SetId> set_of_file_;
    BundlePlan plan_;
};

}  // namespace

BundlePlan plan_bundles(const Content& content, std::span<const Connections> graph,
                        std::span<const std::uint64_t> digests) {
    return Planner{content, graph}.run(digests);
}

}  // namespace larder::internal
