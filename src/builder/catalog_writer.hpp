#pragma once

#include "builder/packed_bundle.hpp"
#include "content/survey.hpp"
#include "pack/catalog.hpp"

#include <larder/core/source.hpp>

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace larder::internal::builder {

/// Gathers a catalog's records. Addresses, edges and the other views must outlive it.
class CatalogWriter {
public:
    /// Bundles are numbered in the order in which they are added.
    void add_bundle(const PackedBundle& bundle, std::span<const std::uint32_t> dependencies);

    /// Marks the bundle that was added last.
    void mark_on_demand();

    /// `blob` is a place in the `blobs` of a bundle that has been added.
    void add_asset(std::string_view address, std::uint32_t bundle, std::uint32_t blob, std::span<const Edge> edges);

    /// Marks the asset that was added last.
    void mark_cooked(std::string_view format, std::string_view cooker, std::uint64_t source_size);

    /// Marks the asset that was added last. Assets that are given the same object share their records.
    void mark_sets(const FileSets& sets);

    /// In the order of their addresses.
    void add_base_address(std::string_view address);

    void add_tool(const pack::Tool& tool);

    /// The whole file. Fails if there are more records than the format can number.
    Result<std::vector<std::byte>> finish() const;

private:
    std::uint64_t append_text(std::string_view text);
    std::uint64_t share_text(std::string_view text);
    std::vector<pack::SlotRecord> make_index() const;

    std::string text_;
    std::unordered_map<std::string_view, std::uint64_t> shared_text_;
    std::vector<pack::BundleRecord> bundles_;
    std::vector<pack::DependencyRecord> dependencies_;
    std::vector<pack::AssetRecord> assets_;
    std::vector<pack::ChunkRecord> chunks_;
    std::vector<pack::EdgeRecord> edges_;
    std::vector<pack::CookRecord> cooked_;
    std::vector<pack::ToolRecord> tools_;
    std::vector<pack::OnDemandRecord> on_demand_;
    std::vector<pack::LabelRecord> labels_;  ///< Up to the last asset that has any.
    std::vector<pack::NameRecord> names_;
    std::unordered_map<const FileSets*, pack::LabelRecord> runs_of_names_;
    std::vector<pack::ExpectedRecord> expected_;
    std::vector<pack::BaseRecord> base_;
    /// For each blob of each bundle, the fields that its assets have in common.
    std::vector<std::vector<pack::AssetRecord>> blobs_;
};

}  // namespace larder::internal::builder
