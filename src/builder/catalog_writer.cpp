#include "builder/catalog_writer.hpp"

#include "pack/sections.hpp"

#include <algorithm>

namespace larder::internal::builder {
namespace {

std::uint16_t flags_of(const Edge& edge) {
    return static_cast<std::uint16_t>((edge.kind == EdgeKind::link ? pack::edge_link : 0) |
                                      (edge.recovered ? pack::edge_recovered : 0) |
                                      (edge.allowed ? pack::edge_allowed : 0));
}

}  // namespace

void CatalogWriter::add_bundle(const PackedBundle& bundle, std::span<const std::uint32_t> dependencies) {
    const auto number = static_cast<std::uint32_t>(bundles_.size());
    const std::string file = bundle.file_name();
    bundles_.push_back({.name_offset = append_text(bundle.name),
                        .file_offset = append_text(file),
                        .size = bundle.size,
                        .hash = bundle.hash,
                        .name_size = static_cast<std::uint32_t>(bundle.name.size()),
                        .file_size = static_cast<std::uint16_t>(file.size()),
                        .first_dependency = dependencies_.size()});
    for (const std::uint32_t dependency : dependencies) dependencies_.push_back({dependency});

    blobs_.emplace_back().reserve(bundle.blobs.size());
    for (const Blob& blob : bundle.blobs) {
        blobs_.back().push_back({.size = blob.content.size,
                                 .hash = blob.content.hash,
                                 .bundle = number,
                                 .first_chunk = static_cast<std::uint32_t>(chunks_.size())});
        chunks_.insert(chunks_.end(), blob.chunks.begin(), blob.chunks.end());
    }
}

void CatalogWriter::mark_on_demand() {
    on_demand_.push_back({static_cast<std::uint32_t>(bundles_.size() - 1)});
}

void CatalogWriter::add_asset(std::string_view address, std::uint32_t bundle, std::uint32_t blob,
                              std::span<const Edge> edges) {
    pack::AssetRecord& asset = assets_.emplace_back(blobs_[bundle][blob]);
    asset.address_offset = share_text(address);
    asset.address_size = static_cast<std::uint16_t>(address.size());
    asset.first_edge = static_cast<std::uint32_t>(edges_.size());
    for (const Edge& edge : edges) {
        if (!edge.expected.empty()) {
            expected_.push_back({share_text(edge.expected), static_cast<std::uint32_t>(edges_.size()),
                                 static_cast<std::uint32_t>(edge.expected.size())});
        }
        edges_.push_back({.reference_offset = share_text(edge.reference),
                          .target_offset = share_text(edge.target),
                          .reference_size = static_cast<std::uint32_t>(edge.reference.size()),
                          .target_size = static_cast<std::uint16_t>(edge.target.size()),
                          .flags = flags_of(edge)});
    }
}

void CatalogWriter::mark_cooked(std::string_view format, std::string_view cooker, std::uint64_t source_size) {
    cooked_.push_back({.format_offset = share_text(format),
                       .cooker_offset = share_text(cooker),
                       .source_size = source_size,
                       .asset = static_cast<std::uint32_t>(assets_.size() - 1),
                       .format_size = static_cast<std::uint16_t>(format.size()),
                       .cooker_size = static_cast<std::uint16_t>(cooker.size())});
}

void CatalogWriter::mark_sets(const FileSets& sets) {
    const auto [run, is_new] = runs_of_names_.try_emplace(&sets);
    if (is_new) {
        run->second = {static_cast<std::uint32_t>(names_.size()),
                       static_cast<std::uint32_t>(sets.labels.size() + sets.included_by.size())};
        const auto add = [this](const std::string& name, pack::NameKind kind) {
            names_.push_back({share_text(name), static_cast<std::uint32_t>(name.size()), kind});
        };
        for (const std::string& name : sets.labels) add(name, pack::NameKind::label);
        for (const std::string& name : sets.included_by) add(name, pack::NameKind::including_bundle);
    }
    labels_.resize(assets_.size());
    labels_.back() = run->second;
}

void CatalogWriter::add_base_address(std::string_view address) {
    base_.push_back({share_text(address), address.size()});
}

void CatalogWriter::add_tool(const pack::Tool& tool) {
    tools_.push_back({append_text(tool.name), static_cast<std::uint32_t>(tool.name.size()), tool.kind});
}

Result<std::vector<std::byte>> CatalogWriter::finish() const {
    if (std::max({2 * assets_.size() + 1, chunks_.size(), edges_.size(), dependencies_.size(), names_.size()}) >
        pack::max_records) {
        return Error{ErrorCode::limit_exceeded, "too many assets, chunks or edges for one pack"};
    }
    const std::vector<pack::SlotRecord> index = make_index();
    std::vector sections{section_of(bundles_),
                         section_of(dependencies_),
                         section_of(assets_),
                         section_of(chunks_),
                         section_of(edges_),
                         section_of(index),
                         pack::Section{pack::text_tag, 1, std::as_bytes(std::span{text_})}};
    if (!cooked_.empty()) sections.push_back(section_of(cooked_, 0));
    if (!tools_.empty()) sections.push_back(section_of(tools_, 0));
    if (!on_demand_.empty()) sections.push_back(section_of(on_demand_, 0));
    std::vector<pack::LabelRecord> labels = labels_;
    if (!labels.empty()) {
        labels.resize(assets_.size());
        sections.insert(sections.end(), {section_of(labels, 0), section_of(names_, 0)});
    }
    if (!expected_.empty()) sections.push_back(section_of(expected_, 0));
    if (!base_.empty()) sections.push_back(section_of(base_, 0));
    return assemble_catalog(sections);
}

std::uint64_t CatalogWriter::append_text(std::string_view text) {
    text_ += text;
    return text_.size() - text.size();
}

std::uint64_t CatalogWriter::share_text(std::string_view text) {
    const auto [entry, is_new] = shared_text_.try_emplace(text, text_.size());
    if (is_new) append_text(text);
    return entry->second;
}

std::vector<pack::SlotRecord> CatalogWriter::make_index() const {
    std::vector<pack::SlotRecord> slots(2 * assets_.size() + 1);
    std::uint32_t number = 0;
    for (const pack::AssetRecord& asset : assets_) {
        const std::string_view address{text_.data() + asset.address_offset, asset.address_size};
        std::size_t slot = pack::home_slot(pack::hash_text(address), slots.size());
        while (slots[slot].asset_plus_one != 0) slot = (slot + 1) % slots.size();
        slots[slot].asset_plus_one = ++number;
    }
    return slots;
}

}  // namespace larder::internal::builder
