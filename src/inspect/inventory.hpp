#pragma once

#include <larder/core/source.hpp>

#include "inspect/input.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::inspect {

constexpr std::string_view name_of(EdgeKind kind) {
    return kind == EdgeKind::need ? "need" : "link";
}

constexpr std::string_view verb_of(EdgeKind kind) {
    return kind == EdgeKind::need ? "needs" : "links to";
}

/// An edge, with the asset at its other end as an index into `Inventory::assets`.
struct Arc {
    std::size_t asset = 0;
    EdgeKind kind = EdgeKind::need;
};

/// A reference that does not resolve by its format's own rule.
struct Problem {
    std::string from;
    std::string reference;
    std::optional<std::string> resolved;
    bool allowed = false;

    /// What is wrong with the reference, without `from`.
    std::string reason() const;
};

/// All that a source says of itself, in an order that does not depend on the source.
struct Inventory {
    std::vector<AssetInfo> assets;         ///< By address.
    std::vector<std::vector<Edge>> edges;  ///< For each asset.
    std::vector<BundleInfo> bundles;       ///< By name.

    std::optional<std::size_t> find_asset(std::string_view address) const;
    std::optional<std::size_t> find_bundle(std::string_view name) const;

    /// The asset's index, after adding it if the source does not list it, as with a sub-asset.
    std::size_t include(const AssetInfo& asset);

    /// Where one kind of an asset's edges lead: sorted, each once.
    std::vector<std::string_view> targets(std::size_t asset, EdgeKind kind) const;

    /// For each bundle its assets, and then one more list, of those that are in none.
    std::vector<std::vector<std::size_t>> assets_by_bundle() const;

    /// For each asset, the other assets that it refers to, each once. A need hides a link.
    std::vector<std::vector<Arc>> references() const;

    /// The same edges, seen from their targets.
    std::vector<std::vector<Arc>> referrers() const;

    /// Each bundle and dependency with no edge between their assets to show it, as in a Unity build.
    std::vector<std::pair<std::string_view, std::string_view>> unexplained_dependencies() const;

    std::vector<Problem> problems() const;
};

/// An asset whose edges cannot be read goes to the listener, and is listed without them.
Inventory take_inventory(const Input& input);

/// Sorted by address.
std::vector<AssetInfo> list_assets(Source& source);

/// The position of `address` in what `list_assets` gave.
std::optional<std::size_t> position_of(std::span<const AssetInfo> assets, std::string_view address);

/// Looks up addresses as a user typed them, each asset once. One that is not there goes to the listener.
std::vector<AssetInfo> find_assets(const Input& input, std::span<const std::string> typed);

}  // namespace larder::internal::inspect
