#include "core/address_parts.hpp"
#include "core/platform/files.hpp"
#include "core/platform/process.hpp"
#include "core/text.hpp"
#include "pack/catalog.hpp"
#include "pack/files.hpp"
#include "pack/hash.hpp"

// Reading a catalog, and everything that must hold before it is used. A matching hash proves nothing here: anyone can
// write one.
namespace larder::internal::pack {
namespace {

Error malformed(const std::string& what) {
    return {ErrorCode::corrupt, "damaged: " + what};
}

Error malformed_record(const char* kind, std::size_t index, const char* fault) {
    return malformed(std::string{kind} + ' ' + std::to_string(index) + ' ' + fault);
}

std::string section_name(const SectionTag& tag) {
    return "section \"" + printable({tag.data(), tag.size()}) + '"';
}

/// Hands out the sections that this version knows, and then judges those that are left.
class SectionList {
public:
    explicit SectionList(const Bytes& file) : file_(file) {
        constexpr std::size_t table_start = sizeof(FileHeader) + sizeof(std::uint64_t);
        if (file.size() >= table_start) {
            const auto count = record_at<std::uint64_t>(file.data() + sizeof(FileHeader));
            if (count <= (file.size() - table_start) / sizeof(SectionRecord)) {
                sections_ = {file.data() + table_start, sizeof(SectionRecord), static_cast<std::size_t>(count)};
                return;
            }
        }
        outcome_ = malformed("the table of sections does not fit");
    }

    template <class Record>
    void take(Table<Record>& table) {
        const SectionRecord section = take(Record::tag, sizeof(Record));
        if (section.count > max_records) fail(malformed(section_name(Record::tag) + " has too many records"));
        table = {file_.data() + section.offset, static_cast<std::size_t>(section.stride),
                 static_cast<std::size_t>(section.count)};
    }

    template <class Record>
    void take_if_present(Table<Record>& table) {
        for (std::size_t index = 0; index < sections_.size(); ++index) {
            if (sections_[index].tag == Record::tag) return take(table);
        }
    }

    void take(std::string_view& text) {
        const SectionRecord section = take(text_tag, 1);
        text = file_.text().substr(static_cast<std::size_t>(section.offset),
                                   static_cast<std::size_t>(section.count * section.stride));
    }

    /// What is newer comes first, since it may be why something else seems wrong.
    Result<void> finish() const {
        for (std::size_t index = 0; index < sections_.size(); ++index) {
            const SectionRecord section = sections_[index];
            if ((section.flags & ~section_required) != 0) return too_new("an unknown flag");
            if (section.flags == section_required && std::ranges::find(known_, section.tag) == known_.end()) {
                return too_new("the required " + section_name(section.tag));
            }
        }
        return outcome_;
    }

private:
    /// An empty section if there is a fault.
    SectionRecord take(const SectionTag& tag, std::size_t record_size) {
        known_.push_back(tag);
        SectionRecord found;
        std::size_t copies = 0;
        for (std::size_t index = 0; index < sections_.size(); ++index) {
            if (sections_[index].tag != tag) continue;
            found = sections_[index];
            ++copies;
        }
        if (copies != 1) {
            fail(malformed(section_name(tag) + (copies == 0 ? " is missing" : " is repeated")));
        } else if (found.stride < record_size || found.offset > file_.size() ||
                   found.count > (file_.size() - found.offset) / found.stride) {
            fail(malformed(section_name(tag) + " does not fit"));
        }
        return outcome_ ? found : SectionRecord{};
    }

    void fail(Error error) {
        if (outcome_) outcome_ = std::move(error);
    }

    const Bytes& file_;
    Table<SectionRecord> sections_;
    std::vector<SectionTag> known_;
    Result<void> outcome_;
};

}  // namespace

Result<Catalog> Catalog::read(const std::string& folder, const PackOptions& options) {
    const std::string path = join_path(folder, pack_catalog_name);
    const Result<std::unique_ptr<PackFile>> file = open_file(path, options);
    if (!file && file.error().code() == ErrorCode::not_found) {
        return Error{ErrorCode::not_found, "no such file; a pack is the folder that \"larder pack\" writes", path};
    }
    if (!file) return file.error();

    Catalog catalog;
    Result<void> outcome = catalog.load(**file, options.memory);
    if (outcome) outcome = catalog.check();
    if (!outcome) return outcome.error().within(path);
    return catalog;
}

Result<Catalog> Catalog::parse(Bytes file) {
    const Result<FileHeader> header = parse_header(file, catalog_magic);
    if (!header) return header.error();
    if (auto sized = check_file_size(file.size(), header->size); !sized) return sized.error();
    if (hash_bytes(file.slice(sizeof(FileHeader))) != header->hash) return malformed("its hash does not match");
    Catalog catalog;
    catalog.header_ = *header;
    catalog.bytes_ = std::move(file);
    if (auto checked = catalog.check(); !checked) return checked.error();
    return catalog;
}

Result<void> Catalog::check() {
    Result<void> outcome = find_sections();
    for (const auto part :
         {&Catalog::check_bundles, &Catalog::check_assets, &Catalog::check_chunks, &Catalog::check_edges,
          &Catalog::check_index, &Catalog::check_cooking, &Catalog::check_labels, &Catalog::check_outside_addresses}) {
        if (outcome) outcome = (this->*part)();
    }
    return outcome;
}

Result<void> Catalog::load(PackFile& file, std::pmr::memory_resource* memory) {
    const Result<FileHeader> header = read_header(file, catalog_magic);
    if (!header) return header.error();
    header_ = *header;
    if (auto sized = check_file_size(file.size(), header_.size); !sized) return sized;
    Result<ByteBuffer> buffer = allocate(header_.size, memory);
    if (!buffer) return buffer.error();

    // In steps, so that each is hashed while it is still in the processor's cache.
    std::ranges::copy(bytes_of(header_), buffer->data());
    Hasher hasher;
    for (std::size_t offset = sizeof header_; offset < buffer->size(); offset += chunk_size) {
        const std::span step = buffer->span().subspan(offset, std::min(chunk_size, buffer->size() - offset));
        prepare_to_fill(step);
        if (auto filled = file.read(offset, step); !filled) return filled;
        hasher.add(step);
    }
    if (hasher.result() != header_.hash) return malformed("its hash does not match");
    bytes_ = std::move(*buffer).freeze();
    return {};
}

Result<void> Catalog::find_sections() {
    SectionList sections{bytes_};
    sections.take(text_);
    sections.take(bundles_);
    sections.take(dependencies_);
    sections.take(assets_);
    sections.take(chunks_);
    sections.take(edges_);
    sections.take(slots_);
    sections.take_if_present(cooked_);
    sections.take_if_present(tools_);
    sections.take_if_present(on_demand_);
    sections.take_if_present(labels_);
    sections.take_if_present(names_);
    sections.take_if_present(expected_);
    sections.take_if_present(base_);
    return sections.finish();
}

Result<void> Catalog::check_bundles() const {
    for (std::size_t index = 0; index < bundles_.size(); ++index) {
        const BundleRecord bundle = bundles_[index];
        if (bundle.flags != 0) return too_new("an unknown flag");
        const auto [first, end] = bundles_.run(index, &BundleRecord::first_dependency, dependencies_.size());
        if (!has_text(bundle.name_offset, bundle.name_size) || !has_text(bundle.file_offset, bundle.file_size) ||
            first > end) {
            return malformed_record("bundle", index, "is out of bounds");
        }
        if (!is_bundle_file_name(file(bundle))) return malformed_record("bundle", index, "has a bad file name");
    }
    for (std::size_t index = 0; index < dependencies_.size(); ++index) {
        if (dependencies_[index].bundle >= bundles_.size()) {
            return malformed_record("dependency", index, "is out of bounds");
        }
    }
    for (std::size_t index = 0; index < on_demand_.size(); ++index) {
        const std::uint32_t bundle = on_demand_[index].bundle;
        if (bundle >= bundles_.size() || (index > 0 && bundle <= on_demand_[index - 1].bundle)) {
            return malformed_record("on-demand bundle", index, "is out of bounds");
        }
    }
    return {};
}

Result<void> Catalog::check_assets() const {
    std::uint32_t last_edge = 0;
    for (std::size_t index = 0; index < assets_.size(); ++index) {
        const AssetRecord asset = assets_[index];
        if (asset.flags != 0) return too_new("an unknown flag");
        if (!has_text(asset.address_offset, asset.address_size) || asset.bundle >= bundles_.size() ||
            asset.first_chunk + chunk_count(asset.size) > chunks_.size() || asset.first_edge < last_edge ||
            asset.first_edge > edges_.size()) {
            return malformed_record("asset", index, "is out of bounds");
        }
        if (!is_normal_address(address(asset))) return malformed_record("asset", index, "has a bad address");
        last_edge = asset.first_edge;
    }
    return {};
}

Result<void> Catalog::check_chunks() const {
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
        const ChunkRecord chunk = chunks_[index];
        if (chunk.flags != 0) return too_new("an unknown flag");
        if (chunk.codec > ChunkCodec::zstd) return too_new("codec " + std::to_string(static_cast<int>(chunk.codec)));
        if (chunk.stored_size == 0 || chunk.stored_size > chunk_size) {
            return malformed_record("chunk", index, "has a bad size");
        }
    }
    return {};
}

Result<void> Catalog::check_edges() const {
    for (std::size_t index = 0; index < edges_.size(); ++index) {
        const EdgeRecord edge = edges_[index];
        if ((edge.flags & ~(edge_link | edge_recovered | edge_allowed)) != 0) return too_new("an unknown flag");
        if (!has_text(edge.reference_offset, edge.reference_size) || !has_text(edge.target_offset, edge.target_size)) {
            return malformed_record("edge", index, "is out of bounds");
        }
        if (edge.target_size != 0 && !is_normal_address(text(edge.target_offset, edge.target_size))) {
            return malformed_record("edge", index, "has a bad target");
        }
    }
    return {};
}

Result<void> Catalog::check_index() const {
    std::uint32_t highest = 0;
    std::size_t used = 0;
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const std::uint32_t entry = slots_[index].asset_plus_one;
        highest = std::max(highest, entry);
        used += static_cast<std::size_t>(entry != 0);
    }
    if (highest != assets_.size() || used != assets_.size() || used == slots_.size()) {
        return malformed("the index does not match the assets");
    }
    return {};
}

Result<void> Catalog::check_cooking() const {
    for (std::size_t index = 0; index < cooked_.size(); ++index) {
        const CookRecord record = cooked_[index];
        if (!has_text(record.format_offset, record.format_size) ||
            !has_text(record.cooker_offset, record.cooker_size) || record.asset >= assets_.size() ||
            (index > 0 && record.asset <= cooked_[index - 1].asset)) {
            return malformed_record("cooked asset", index, "is out of bounds");
        }
    }
    for (std::size_t index = 0; index < tools_.size(); ++index) {
        if (!has_text(tools_[index].name_offset, tools_[index].name_size)) {
            return malformed_record("tool", index, "is out of bounds");
        }
    }
    return {};
}

Result<void> Catalog::check_labels() const {
    if (labels_.size() != 0 && labels_.size() != assets_.size()) return malformed("the labels do not match the assets");
    for (std::size_t index = 0; index < labels_.size(); ++index) {
        if (std::uint64_t{labels_[index].first_name} + labels_[index].names > names_.size()) {
            return malformed_record("label", index, "is out of bounds");
        }
    }
    for (std::size_t index = 0; index < names_.size(); ++index) {
        const NameRecord set = names_[index];
        if (set.name_size > max_address_size || !has_text(set.name_offset, set.name_size)) {
            return malformed_record("name", index, "is out of bounds");
        }
    }
    return {};
}

Result<void> Catalog::check_outside_addresses() const {
    const auto has_address = [this](const auto& record) {
        if (record.address_size > max_address_size) return false;
        const std::size_t size = static_cast<std::uint16_t>(record.address_size);
        return has_text(record.address_offset, size) && is_normal_address(text(record.address_offset, size));
    };
    for (std::size_t index = 0; index < expected_.size(); ++index) {
        const ExpectedRecord record = expected_[index];
        if (!has_address(record) || record.edge >= edges_.size() ||
            (index > 0 && record.edge <= expected_[index - 1].edge)) {
            return malformed_record("expected address", index, "is out of bounds");
        }
    }
    for (std::size_t index = 0; index < base_.size(); ++index) {
        if (!has_address(base_[index])) return malformed_record("base address", index, "is out of bounds");
    }
    return {};
}

}  // namespace larder::internal::pack
