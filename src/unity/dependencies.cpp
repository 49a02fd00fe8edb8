// The members of `Build` that work out which bundles a bundle depends on.
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "unity/build.hpp"

#include <set>

namespace larder::internal::unity {

std::optional<std::vector<std::string>> Build::listed_dependencies(std::size_t bundle) {
    if (auto listed = dependencies_listed_by(bundle, nullptr)) return listed;
    const auto text = attempt([&] { return text_manifest(bundle); });
    return text ? dependencies_listed_by(bundle, text->get()) : std::nullopt;
}

std::optional<std::vector<std::string>> Build::dependencies_listed_by(std::size_t bundle,
                                                                      const TextManifest* text) const {
    std::vector<std::string> written;
    const std::optional<Listing>& listing = folder_.bundles()[bundle].listing;
    if (listing && listing->tells_dependencies) {
        written = listing->dependencies;
    } else {
        if (text == nullptr || !text->dependencies) return std::nullopt;
        for (const std::string& path : *text->dependencies) written.push_back(folder_.name_from_build_path(path));
    }
    std::set<std::string> names;
    for (const std::string& dependency : written) {
        const std::optional<std::size_t> found = folder_.find(dependency);
        names.insert(found ? name(folder_.preferred_variant(*found)) : dependency);
    }
    names.erase(name(bundle));
    return std::vector(names.begin(), names.end());
}

std::vector<std::string> Build::dependency_names(std::size_t bundle) {
    if (auto listed = listed_dependencies(bundle)) return *std::move(listed);
    const auto needs = dependencies(bundle);
    std::vector<std::string> names;
    for (const std::size_t dependency : needs->bundles) names.push_back(name(dependency));
    return names;
}

std::shared_ptr<const Dependencies> Build::dependencies(std::size_t bundle) {
    if (auto known = locked(states_[bundle].dependencies)) return known;
    return find_dependencies(bundle);
}

// Variants and stale builds repeat an entry's name. The nearest in the folder wins, and then the first by name.
// Only a stale bundle may depend on another.
std::optional<std::size_t> Build::provider_in_whole_build(std::size_t bundle, const std::string& key) {
    std::call_once(indexed_, [&] {
        std::vector<std::shared_ptr<const std::vector<std::string>>> keys(size());
        for_each_in_parallel(size(), {options_.threads, options_.executor},
                             [&](std::size_t index) { keys[index] = entries(index); });
        for (std::size_t index = 0; index < size(); ++index) {
            if (!keys[index]) continue;
            for (const std::string& entry : *keys[index]) by_entry_.emplace(entry, index);
        }
    });
    std::vector<std::size_t> holders;
    const auto [first, last] = by_entry_.equal_range(key);
    for (auto next = first; next != last; ++next) {
        if (folder_.bundles()[bundle].stale || !folder_.bundles()[next->second].stale) holders.push_back(next->second);
    }
    if (holders.empty()) return std::nullopt;
    const auto nearness = [&](std::size_t holder) { return folders_in_common(name(holder), name(bundle)); };
    const std::size_t nearest = *std::ranges::max_element(holders, {}, nearness);
    const std::size_t variant = folder_.preferred_variant(nearest);
    return std::ranges::count(holders, variant) > 0 ? variant : nearest;
}

std::shared_ptr<const Dependencies> Build::find_dependencies(std::size_t bundle) {
    if (!locked(states_[bundle].outline)) open(bundle);
    const auto outline = locked(states_[bundle].outline);
    const auto listed = listed_dependencies(bundle);
    auto found = std::make_shared<Dependencies>();
    const auto lacks = [&](const std::string& what) {
        found->missing.emplace_back(ErrorCode::missing_bundle, "it depends on " + what, name(bundle));
    };
    const auto lacks_bundle = [&](const std::string& absent) {
        lacks('"' + absent +
              (folder_.is_single_bundle() ? "\", which was not opened" : "\", which is not in the folder"));
    };

    // What the manifest lists is searched first, directly and then further down, so that little else is touched.
    std::set<std::string> wanted;
    for (const FileName& file : outline->externals) wanted.insert(file.key);
    std::set<std::size_t> direct;
    for (const std::string& dependency : listed.value_or(std::vector<std::string>{})) {
        const std::optional<std::size_t> index = folder_.find(dependency);
        if (index) direct.insert(*index);
        if (!index || (!folder_.bundles()[*index].present && !entries(*index))) lacks_bundle(dependency);
    }
    std::vector<std::size_t> queue{direct.begin(), direct.end()};
    std::set<std::size_t> seen = direct;
    bool blind = !found->missing.empty();
    for (std::size_t at = 0; at < queue.size() && !wanted.empty(); ++at) {
        const auto keys = entries(queue[at]);
        blind = blind || !keys;
        for (std::size_t key = 0; keys && key < keys->size(); ++key) {
            if (wanted.erase((*keys)[key]) > 0) found->providers.emplace((*keys)[key], queue[at]);
        }
        for (const std::string& dependency : listed_dependencies(queue[at]).value_or(std::vector<std::string>{})) {
            if (const auto index = folder_.find(dependency); index && seen.insert(*index).second)
                queue.push_back(*index);
        }
    }

    std::vector<std::string> unheld;
    for (const FileName& file : outline->externals) {
        if (!wanted.contains(file.key)) continue;
        const std::optional<std::size_t> provider = provider_in_whole_build(bundle, file.key);
        provider ? static_cast<void>(found->providers.emplace(file.key, *provider)) : unheld.push_back(file.written);
    }
    std::set<std::size_t> all = direct;
    for (const auto& [key, provider] : found->providers) {
        if (provider != bundle && all.insert(provider).second && listed) found->unlisted.push_back(provider);
    }

    // An absent or damaged bundle that the manifest lists explains them. Else the bundle may know what it lacks.
    if (!unheld.empty() && !blind) {
        for (const std::string& dependency : outline->named_dependencies) {
            if (ascii_lower(dependency).starts_with("cab-")) continue;
            const auto index = attempt([&] { return folder_.find_loosely(dependency); });
            if (index && !*index) lacks_bundle(dependency);
            if (index && *index && !entries(**index)) blind = all.insert(**index).second || blind;
        }
        const bool explained = blind || found->missing.size() >= unheld.size();
        for (std::size_t index = 0; !explained && index < unheld.size(); ++index) {
            lacks("the bundle that holds \"" + unheld[index] + "\", and no readable bundle here does");
        }
    }
    found->bundles.assign(all.begin(), all.end());
    const std::lock_guard lock{mutex_};
    return states_[bundle].dependencies = std::move(found);
}

}  // namespace larder::internal::unity
