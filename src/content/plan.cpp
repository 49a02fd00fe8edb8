#include "content/plan.hpp"

#include "content/digest.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <map>

namespace larder::internal {
namespace {

constexpr std::size_t max_spelled_out_name = 80;

template <class Value>
void sort_and_merge(std::vector<Value>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// It depends on the set of sharers alone, so it survives any change to the content.
std::string shared_bundle_name(const std::vector<std::string>& sharers) {
    std::string joined;
    std::uint64_t digest = 0;
    for (const std::string& name : sharers) {
        joined.append(joined.empty() ? "" : "+").append(name);
        digest = digest_of(name, digest);
    }
    const bool unambiguous = static_cast<std::size_t>(std::ranges::count(joined, '+')) + 1 == sharers.size();
    if (!unambiguous || joined.size() > max_spelled_out_name) {
        joined = sharers[0] + "+" + std::to_string(sharers.size() - 1) + "-more-" + to_hex(digest);
    }
    return std::string{shared_bundle_prefix} + joined;
}

/// Works out the set of named bundles, or owners, that wants each file. Each distinct set becomes a bundle.
class Planner {
public:
    Planner(const Content& content, std::span<const Connections> graph)
        : content_(content), graph_(graph), set_of_file_(content.files().size(), nobody) {}

    BundlePlan run(std::span<const std::uint64_t> digests) {
        if (content_.config().bundles.empty()) {
            own_by_folder();
        } else {
            own_by_tables();
        }
        const std::vector<SetId> wanted_by = set_of_file_;
        if (content_.config().share_duplicates) merge_owners_of_twins(digests);
        make_bundles(wanted_by);
        return std::move(plan_);
    }

private:
    using SetId = std::uint32_t;
    static constexpr SetId nobody = 0;

    /// A smaller set and one more owner. Owners are added in ascending order, so equal sets have equal ids.
    struct OwnerSet {
        SetId rest = nobody;
        std::uint32_t owner = 0;
        std::uint32_t size = 0;
    };

    struct Owner {
        std::string name;
        std::optional<Codec> codec;
    };

    SetId with_owner(SetId set, std::uint32_t owner) {
        const auto [found, fresh] = set_ids_.try_emplace({set, owner}, static_cast<SetId>(sets_.size()));
        if (fresh) sets_.push_back({set, owner, sets_[set].size + 1});
        return found->second;
    }

    std::uint32_t owner_named(std::string_view name, std::optional<Codec> codec = {}) {
        if (const auto found = owner_ids_.find(name); found != owner_ids_.end()) return found->second;
        owners_.push_back({std::string{name}, codec});
        return owner_ids_[std::string{name}] = static_cast<std::uint32_t>(owners_.size() - 1);
    }

    std::vector<std::uint32_t> owners_in(SetId set) const {
        std::vector<std::uint32_t> owners;
        for (; set != nobody; set = sets_[set].rest) owners.push_back(sets_[set].owner);
        return owners;
    }

    void own_by_folder() {
        for (std::size_t file = 0; file < set_of_file_.size(); ++file) {
            const std::string_view address = content_.files()[file].address;
            const std::size_t slash = address.find('/');
            const bool at_root = slash == std::string_view::npos;
            set_of_file_[file] =
                with_owner(nobody, owner_named(at_root ? default_bundle_name : address.substr(0, slash)));
        }
    }

    void own_by_tables() {
        std::vector<bool> named(set_of_file_.size());
        for (const FileNumbers& included : content_.included()) {
            for (const std::uint32_t file : included) named[file] = true;
        }
        for (std::size_t table = 0; table < content_.included().size(); ++table) {
            const BundleConfig& bundle = content_.config().bundles[table];
            const std::uint32_t owner = owner_named(bundle.name, bundle.codec);
            for (FileNumbers pending = content_.included()[table]; !pending.empty();) {
                const std::uint32_t file = pending.back();
                pending.pop_back();
                SetId& set = set_of_file_[file];
                if (set != nobody && sets_[set].owner == owner) continue;
                set = with_owner(set, owner);
                for (const Arc arc : graph_[file].arcs) {
                    if (!named[arc.target]) pending.push_back(arc.target);
                }
            }
        }
        const SetId fallback =
            content_.config().omit_unused ? nobody : with_owner(nobody, owner_named(default_bundle_name));
        for (std::uint32_t file = 0; file < set_of_file_.size(); ++file) {
            if (set_of_file_[file] != nobody) continue;
            plan_.unused.push_back(file);
            set_of_file_[file] = fallback;
        }
    }

    void merge_owners_of_twins(std::span<const std::uint64_t> digests) {
        std::map<std::pair<std::uint64_t, std::uint64_t>, FileNumbers> twins;
        for (std::uint32_t file = 0; file < digests.size(); ++file) {
            if (digests[file] == 0 || set_of_file_[file] == nobody) continue;
            twins[{content_.files()[file].status.size, digests[file]}].push_back(file);
        }
        for (const auto& [bytes, files] : twins) {
            std::vector<SetId> sets;
            for (const std::uint32_t file : files) sets.push_back(set_of_file_[file]);
            sort_and_merge(sets);
            std::vector<std::uint32_t> owners;
            for (const SetId set : sets) std::ranges::copy(owners_in(set), std::back_inserter(owners));
            sort_and_merge(owners);
            SetId merged = nobody;
            for (const std::uint32_t owner : owners) merged = with_owner(merged, owner);
            for (const std::uint32_t file : files) set_of_file_[file] = merged;
        }
    }

    PlannedBundle bundle_for(SetId set) const {
        const Owner& last = owners_[sets_[set].owner];
        PlannedBundle bundle{last.name, last.codec};
        if (sets_[set].size == 1) return bundle;
        for (const std::uint32_t owner : owners_in(set)) {
            bundle.shared_by.push_back(owners_[owner].name);
            if (owners_[owner].codec != last.codec) bundle.codec.reset();
        }
        std::ranges::sort(bundle.shared_by);
        bundle.name = shared_bundle_name(bundle.shared_by);
        return bundle;
    }

    void make_bundles(const std::vector<SetId>& wanted_by) {
        std::vector<PlannedBundle>& bundles = plan_.bundles;
        std::vector<std::size_t> place_of_set(sets_.size(), BundlePlan::omitted);
        for (std::uint32_t file = 0; file < set_of_file_.size(); ++file) {
            if (set_of_file_[file] == nobody) continue;
            std::size_t& place = place_of_set[set_of_file_[file]];
            if (place == BundlePlan::omitted) {
                place = bundles.size();
                bundles.push_back(bundle_for(set_of_file_[file]));
            }
            bundles[place].files.push_back(file);
            bundles[place].saved_bytes += content_.files()[file].status.size * (sets_[wanted_by[file]].size - 1);
        }
        std::ranges::sort(bundles, {}, &PlannedBundle::name);
        plan_.bundle_of_file.assign(set_of_file_.size(), BundlePlan::omitted);
        for (std::uint32_t bundle = 0; bundle < bundles.size(); ++bundle) {
            for (const std::uint32_t file : bundles[bundle].files) plan_.bundle_of_file[file] = bundle;
        }
        for (std::size_t file = 0; file < graph_.size(); ++file) {
            const std::uint32_t from = plan_.bundle_of_file[file];
            if (from == BundlePlan::omitted) continue;
            for (const Arc arc : graph_[file].arcs) {
                const std::uint32_t to = plan_.bundle_of_file[arc.target];
                if (to != from) bundles[from].dependencies.push_back(to);
            }
        }
        for (PlannedBundle& bundle : bundles) sort_and_merge(bundle.dependencies);
    }

    const Content& content_;
    std::span<const Connections> graph_;
    std::vector<Owner> owners_;
    std::map<std::string, std::uint32_t, std::less<>> owner_ids_;
    std::vector<OwnerSet> sets_{1};
    std::map<std::pair<SetId, std::uint32_t>, SetId> set_ids_;
    std::vector<SetId> set_of_file_;
    BundlePlan plan_;
};

}  // namespace

BundlePlan plan_bundles(const Content& content, std::span<const Connections> graph,
                        std::span<const std::uint64_t> digests) {
    return Planner{content, graph}.run(digests);
}

}  // namespace larder::internal
