#include "inspect/inventory.hpp"

#include <larder/core/address.hpp>

#include "core/parallel.hpp"
#include "core/suggest.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace larder::internal::inspect {
namespace {

template <class Item>
std::optional<std::size_t> search_sorted(std::span<const Item> items, std::string Item::* key,
                                         std::string_view wanted) {
    const auto found = std::ranges::lower_bound(items, wanted, std::less<>{}, key);
    if (found == items.end() || (*found).*key != wanted) return std::nullopt;
    return static_cast<std::size_t>(found - items.begin());
}

Result<AssetInfo> look_up(Source& source, std::string_view typed, std::optional<AddressSuggester>& suggester) {
    const Result<std::string> address = normalize_address(typed);
    if (!address) return address.error();
    Result<AssetInfo> asset = source.find(*address, type_id<Bytes>());
    if (asset) return asset;
    const bool explained = asset.error().code() != ErrorCode::not_found || !asset.error().address().empty();
    if (explained) return asset.error().within(*address);
    if (!suggester) suggester.emplace().add(source);
    return suggester->not_found(*address);
}

}  // namespace

std::string Problem::reason() const {
    if (resolved) return "\"" + reference + "\" is not there, and was taken to mean \"" + *resolved + "\"";
    return "\"" + reference + "\" is not there";
}

std::optional<std::size_t> position_of(std::span<const AssetInfo> assets, std::string_view address) {
    return search_sorted(assets, &AssetInfo::address, address);
}

std::optional<std::size_t> Inventory::find_asset(std::string_view address) const {
    return position_of(assets, address);
}

std::optional<std::size_t> Inventory::find_bundle(std::string_view name) const {
    return search_sorted(std::span{bundles}, &BundleInfo::name, name);
}

std::size_t Inventory::include(const AssetInfo& asset) {
    const auto index = std::ranges::lower_bound(assets, asset.address, {}, &AssetInfo::address) - assets.begin();
    if (!find_asset(asset.address)) {
        assets.insert(assets.begin() + index, asset);
        edges.emplace(edges.begin() + index);
    }
    return static_cast<std::size_t>(index);
}

std::vector<std::string_view> Inventory::targets(std::size_t asset, EdgeKind kind) const {
    std::vector<std::string_view> addresses;
    for (const Edge& edge : edges[asset]) {
        if (edge.kind == kind && !edge.target.empty()) addresses.emplace_back(edge.target);
    }
    std::ranges::sort(addresses);
    addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
    return addresses;
}

std::vector<std::vector<std::size_t>> Inventory::assets_by_bundle() const {
    std::vector<std::vector<std::size_t>> members(bundles.size() + 1);
    for (std::size_t asset = 0; asset < assets.size(); ++asset) {
        members[find_bundle(assets[asset].bundle).value_or(bundles.size())].push_back(asset);
    }
    return members;
}

std::vector<std::vector<Arc>> Inventory::references() const {
    std::vector<std::vector<Arc>> arcs(assets.size());
    for (std::size_t asset = 0; asset < assets.size(); ++asset) {
        std::vector<Arc>& own = arcs[asset];
        for (const Edge& edge : edges[asset]) {
            const std::optional<std::size_t> target = find_asset(edge.target);
            if (target && *target != asset) own.push_back({*target, edge.kind});
        }
        std::ranges::sort(own, {}, [](const Arc& arc) { return std::pair{arc.asset, arc.kind}; });
        own.erase(std::ranges::unique(own, {}, &Arc::asset).begin(), own.end());
    }
    return arcs;
}

std::vector<std::vector<Arc>> Inventory::referrers() const {
    const std::vector<std::vector<Arc>> forward = references();
    std::vector<std::vector<Arc>> backward(assets.size());
    for (std::size_t asset = 0; asset < assets.size(); ++asset) {
        for (const Arc& arc : forward[asset]) backward[arc.asset].push_back({asset, arc.kind});
    }
    return backward;
}

std::vector<std::pair<std::string_view, std::string_view>> Inventory::unexplained_dependencies() const {
    std::set<std::pair<std::string_view, std::string_view>> explained;
    const std::vector<std::vector<Arc>> arcs = references();
    for (std::size_t asset = 0; asset < arcs.size(); ++asset) {
        for (const Arc& arc : arcs[asset]) explained.emplace(assets[asset].bundle, assets[arc.asset].bundle);
    }
    std::vector<std::pair<std::string_view, std::string_view>> found;
    for (const BundleInfo& bundle : bundles) {
        for (const std::string& dependency : bundle.dependencies) {
            if (!explained.contains({bundle.name, dependency})) found.emplace_back(bundle.name, dependency);
        }
    }
    return found;
}

std::vector<Problem> Inventory::problems() const {
    std::vector<Problem> found;
    for (std::size_t asset = 0; asset < assets.size(); ++asset) {
        // A file may write one reference both as a need and as a link.
        std::unordered_set<std::string_view> seen;
        for (const Edge& edge : edges[asset]) {
            if ((!edge.target.empty() && !edge.recovered) || !seen.insert(edge.reference).second) continue;
            const auto resolved = edge.target.empty() ? std::nullopt : std::optional{edge.target};
            found.push_back({assets[asset].address, edge.reference, resolved, edge.allowed});
        }
    }
    return found;
}

std::vector<AssetInfo> list_assets(Source& source) {
    std::vector<AssetInfo> assets;
    source.list([&](const AssetInfo& asset) { assets.emplace_back(asset).storage.reset(); });
    std::ranges::sort(assets, {}, &AssetInfo::address);
    return assets;
}

Inventory take_inventory(const Input& input) {
    Source& source = *input.source();
    const auto bar = input.listener().begin("Listing", 0, Progress::Unit::items);
    Inventory inventory{.assets = list_assets(source), .edges = {}, .bundles = source.bundles()};
    std::ranges::sort(inventory.bundles, {}, &BundleInfo::name);
    inventory.edges.resize(inventory.assets.size());
    bar->set(0, inventory.assets.size());
    for_each_in_parallel(inventory.assets.size(), 0, [&](std::size_t asset) {
        Result<std::vector<Edge>> edges = source.edges(inventory.assets[asset].address);
        if (edges) {
            inventory.edges[asset] = *std::move(edges);
        } else {
            input.listener().fail(edges.error().within(inventory.assets[asset].address));
        }
        bar->advance(1);
    });
    return inventory;
}

std::vector<AssetInfo> find_assets(const Input& input, std::span<const std::string> typed) {
    std::vector<AssetInfo> assets;
    std::unordered_set<std::string> seen;
    std::optional<AddressSuggester> suggester;
    for (const std::string& address : typed) {
        Result<AssetInfo> asset = look_up(*input.source(), address, suggester);
        if (!input.listener().check(asset) || !seen.insert(asset->address).second) continue;
        assets.emplace_back(*std::move(asset)).storage.reset();
    }
    return assets;
}

}  // namespace larder::internal::inspect
