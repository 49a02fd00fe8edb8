#include "pack/catalog.hpp"

#include "core/text.hpp"
#include "pack/hash.hpp"

namespace larder::internal::pack {

std::optional<std::uint32_t> Catalog::find(std::string_view wanted) const noexcept {
    // The index is known to have an empty slot, so the search ends.
    for (std::size_t slot = home_slot(hash_text(wanted), slots_.size());; ++slot) {
        if (slot == slots_.size()) slot = 0;
        const std::uint32_t entry = slots_[slot].asset_plus_one;
        if (entry == 0) return std::nullopt;
        if (address(assets_[entry - 1]) == wanted) return entry - 1;
    }
}

void Catalog::describe(std::uint32_t asset, AssetInfo& info) const {
    const AssetRecord stored = assets_[asset];
    info.address = address(stored);
    info.size = stored.size;
    info.bundle = name(bundles_[stored.bundle]);
    info.version = stored.hash;
    if (cooked_.size() == 0) return;
    const CookRecord record = cooked_.find(&CookRecord::asset, asset).value_or(CookRecord{});
    info.format = text(record.format_offset, record.format_size);
    info.cooker = text(record.cooker_offset, record.cooker_size);
    info.source_size = record.source_size;
}

void Catalog::describe_sets(std::uint32_t asset, AssetInfo& info) const {
    info.labels.clear();
    info.included_by.clear();
    const LabelRecord run = labels_.size() > 0 ? labels_[asset] : LabelRecord{};
    for (std::size_t index = 0; index < run.names; ++index) {
        const NameRecord set = names_[run.first_name + index];
        if (set.kind == NameKind::label) info.labels.emplace_back(text(set.name_offset, set.name_size));
        if (set.kind == NameKind::including_bundle) info.included_by.emplace_back(text(set.name_offset, set.name_size));
    }
}

std::vector<std::string> Catalog::base_addresses() const {
    std::vector<std::string> all;
    all.reserve(base_.size());
    for (std::size_t index = 0; index < base_.size(); ++index) {
        all.emplace_back(text(base_[index].address_offset, static_cast<std::size_t>(base_[index].address_size)));
    }
    return all;
}

std::vector<Tool> Catalog::tools() const {
    std::vector<Tool> all;
    all.reserve(tools_.size());
    for (std::size_t index = 0; index < tools_.size(); ++index) {
        const ToolRecord tool = tools_[index];
        all.push_back({tool.kind, std::string{text(tool.name_offset, tool.name_size)}});
    }
    return all;
}

std::vector<Edge> Catalog::edges(std::uint32_t asset) const {
    const auto [first, end] = assets_.run(asset, &AssetRecord::first_edge, edges_.size());
    std::vector<Edge> result;
    result.reserve(static_cast<std::size_t>(end - first));
    for (auto index = static_cast<std::size_t>(first); index < end; ++index) {
        const EdgeRecord edge = edges_[index];
        result.push_back({.kind = (edge.flags & edge_link) != 0 ? EdgeKind::link : EdgeKind::need,
                          .reference = std::string{text(edge.reference_offset, edge.reference_size)},
                          .target = std::string{text(edge.target_offset, edge.target_size)},
                          .recovered = (edge.flags & edge_recovered) != 0,
                          .allowed = (edge.flags & edge_allowed) != 0});
        if (edge.target_size != 0 && !result.back().recovered) continue;
        if (const auto expected = expected_.find(&ExpectedRecord::edge, static_cast<std::uint32_t>(index))) {
            result.back().expected = text(expected->address_offset, expected->address_size);
        }
    }
    return result;
}

BundleInfo Catalog::describe_bundle(std::uint32_t bundle) const {
    const BundleRecord record = bundles_[bundle];
    BundleInfo info{.name = std::string{name(record)},
                    .file = std::string{file(record)},
                    .size = record.size,
                    .version = to_hex(record.hash),
                    .on_demand = is_on_demand(bundle)};
    const auto [first, end] = bundles_.run(bundle, &BundleRecord::first_dependency, dependencies_.size());
    for (auto index = static_cast<std::size_t>(first); index < end; ++index) {
        info.dependencies.emplace_back(name(bundles_[dependencies_[index].bundle]));
    }
    return info;
}

}  // namespace larder::internal::pack
