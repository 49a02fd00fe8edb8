#include "unity/addressables.hpp"

#include <larder/core/address.hpp>

#include "core/address_parts.hpp"
#include "core/suggest.hpp"
#include "unity/letter_case.hpp"

namespace larder::internal::unity {
namespace {

bool is_guid(std::string_view key) {
    return key.size() == 32 && key.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

/// Addressables lets a key be anything, and addresses reach a source normalised.
std::string as_address(std::string_view key) {
    const Result<std::string> normal =
        normalize_address(key.substr(std::min(key.size(), key.find_first_not_of("/\\"))));
    return normal ? *normal : std::string{key};
}

void sort_and_drop_repeats(std::vector<std::string>& names) {
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
}

}  // namespace

/// One catalog, with its bundles named as files and the locations of each asset merged.
struct Addressables::Bound {
    std::string name;
    std::map<std::string, Listing> bundles{};
    std::vector<UnityAddressable> assets{};
};

Addressables::Addressables(const FileMap& files, const std::vector<std::string>& candidates, const Read& read) {
    std::optional<BundlePlaces> places;
    // An older catalog must not stand in for a damaged one beside it, and serve old content.
    std::map<std::string_view, const std::string*> damaged_in_folder;
    for (const std::string& name : candidates) {
        const auto catalog = attempt(name, [&] { return read(name); });
        if (catalog && !*catalog) continue;
        catalogs_.insert(name);
        if (!catalog) {
            errors_.push_back(catalog.error());
            if (!covers(name)) damaged_in_folder.emplace(folder_of(name), &name);
            continue;
        }
        if (!places) places.emplace(files);
        Bound bound = bind(**catalog, name, *places);
        const auto damaged = damaged_in_folder.find(folder_of(name));
        if (const std::string* newer = damaged != damaged_in_folder.end() ? damaged->second : replacement_of(bound)) {
            replaced_.emplace_back(ErrorCode::invalid_content,
                                   "this catalog is not used, since " + *newer + " is newer", name);
        } else {
            adopt(std::move(bound));
        }
    }
}

Addressables::Bound Addressables::bind(const Catalog& catalog, const std::string& name, const BundlePlaces& places) {
    Bound bound{name};
    std::vector<Listing*> bundle_at(catalog.locations.size());
    for (std::size_t place = 0; place < catalog.locations.size(); ++place) {
        const Catalog::Location& location = catalog.locations[place];
        if (!location.is_bundle()) continue;
        const std::string file = places.file_for(location, name);
        const Catalog::BundleFacts facts = location.facts.value_or(Catalog::BundleFacts{});
        Listing listing{.name = file,
                        .hash = facts.hash,
                        .is_variant = false,
                        .crc = facts.crc,
                        .size = facts.size,
                        .listed_in = name,
                        .place = location.id,
                        .tells_dependencies = false};
        bundle_at[place] = &bound.bundles.try_emplace(file, std::move(listing)).first->second;
    }

    std::set<std::pair<const Listing*, std::size_t>> lists_taken;
    std::map<std::tuple<std::string_view, std::string_view, const Listing*>, std::size_t> merged;
    std::vector<std::optional<std::size_t>> asset_at(catalog.locations.size());
    for (std::size_t place = 0; place < catalog.locations.size(); ++place) {
        const Catalog::Location& location = catalog.locations[place];
        const auto needed =
            location.dependencies ? std::span{catalog.lists[*location.dependencies]} : std::span<const std::size_t>{};
        if (bundle_at[place] != nullptr) continue;
        Listing* holder = needed.empty() ? nullptr : bundle_at[needed[0]];
        if (holder != nullptr && lists_taken.emplace(holder, *location.dependencies).second) {
            holder->tells_dependencies = true;
            for (const std::size_t other : needed) {
                if (bundle_at[other] != nullptr) holder->dependencies.push_back(bundle_at[other]->name);
            }
        }
        const auto [known, fresh] = merged.try_emplace({location.key, location.id, holder}, bound.assets.size());
        asset_at[place] = known->second;
        if (!fresh) continue;
        bound.assets.push_back({.key = location.key,
                                .bundle = holder != nullptr ? holder->name : std::string{},
                                .asset = location.id,
                                .catalog = name});
    }

    for (const Catalog::Key& key : catalog.keys) {
        if (!key.is_text) continue;
        for (const std::size_t place : catalog.lists[key.list]) {
            if (!asset_at[place]) continue;
            UnityAddressable& asset = bound.assets[*asset_at[place]];
            if (key.text == asset.key) continue;
            if (asset.guid.empty() && is_guid(key.text)) asset.guid = key.text;
            if (key.text != asset.guid) asset.labels.push_back(key.text);
        }
    }
    return bound;
}

// Two catalogs are builds of one project if they share an address, and also a folder or a bundle.
const std::string* Addressables::replacement_of(const Bound& older) const {
    std::set<std::string_view> with_same_bundle;
    for (const auto& [file, listing] : older.bundles) {
        if (const auto same = bundles_.find(file); same != bundles_.end())
            with_same_bundle.insert(same->second.listed_in);
    }
    for (const UnityAddressable& asset : older.assets) {
        if (asset.bundle.empty()) continue;
        for (const UnityAddressable* newer : with_key(as_address(asset.key))) {
            if (folder_of(newer->catalog) == folder_of(older.name) || with_same_bundle.contains(newer->catalog)) {
                return &newer->catalog;
            }
        }
    }
    return nullptr;
}

void Addressables::adopt(Bound bound) {
    folders_.emplace(folder_of(bound.name));
    for (auto& [file, listing] : bound.bundles) {
        folders_.emplace(folder_of(file));
        Listing& kept = bundles_.try_emplace(file, listing).first->second;
        kept.tells_dependencies = kept.tells_dependencies || listing.tells_dependencies;
        std::ranges::move(listing.dependencies, std::back_inserter(kept.dependencies));
        sort_and_drop_repeats(kept.dependencies);
    }
    for (UnityAddressable& asset : bound.assets) {
        sort_and_drop_repeats(asset.labels);
        labels_.insert(asset.labels.begin(), asset.labels.end());
        for (const std::string& key : std::set{as_address(asset.key), asset.guid}) {
            if (!key.empty()) keys_.push_back({fold_case(key), key, assets_.size()});
        }
        by_bundle_.emplace(asset.bundle, assets_.size());
        assets_.push_back(std::move(asset));
    }
    std::ranges::stable_sort(keys_, {}, &Key::folded);
}

bool Addressables::covers(std::string_view file) const {
    do {
        file = folder_of(file);
        if (folders_.contains(file)) return true;
    } while (!file.empty());
    return false;
}

std::vector<const UnityAddressable*> Addressables::in_bundle(const std::string& bundle) const {
    std::vector<const UnityAddressable*> found;
    const auto [first, last] = by_bundle_.equal_range(bundle);
    for (auto next = first; next != last; ++next) found.push_back(&assets_[next->second]);
    return found;
}

std::vector<const UnityAddressable*> Addressables::with_key(std::string_view key) const {
    if (keys_.empty()) return {};
    const auto alike = std::ranges::equal_range(keys_, fold_case(key), {}, &Key::folded);
    const bool exact = std::ranges::find(alike, key, &Key::spelled) != alike.end();
    std::vector<const UnityAddressable*> found;
    // A label is not another spelling of an address.
    if (!exact && labels_.contains(key)) return found;
    for (const Key& candidate : alike) {
        if (!exact || candidate.spelled == key) found.push_back(&assets_[candidate.asset]);
    }
    return found;
}

Error Addressables::no_such_key(std::string_view key) const {
    if (labels_.contains(key)) {
        return {ErrorCode::not_found, "it is a label, not an address; load a group with that label"};
    }
    if (!errors_.empty()) return {ErrorCode::not_found, "no catalog that can be read has it; " + errors_[0].message()};
    // Many addresses only pass through on their way to another mount, so few keys are compared.
    constexpr std::ptrdiff_t reach = 64;
    const auto at = std::ranges::lower_bound(keys_, fold_case(key), {}, &Key::folded);
    std::vector<std::string_view> nearby;
    for (const Key& other :
         std::span{at - std::min(reach, at - keys_.begin()), at + std::min(reach, keys_.end() - at)}) {
        nearby.emplace_back(other.spelled);
    }
    const std::string meant{closest_word(key, nearby)};
    const std::string reason = "the catalog has no such address or GUID";
    return {ErrorCode::not_found, meant.empty() ? reason : reason + "; did you mean \"" + meant + "\"?"};
}

}  // namespace larder::internal::unity
