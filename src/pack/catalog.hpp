#pragma once

#include "pack/format.hpp"

#include <larder/pack.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace larder::internal::pack {

/// A section's records, in place. A stride wider than the record holds fields from a later version.
template <class Record>
class Table {
public:
    Table() = default;
    Table(const std::byte* first, std::size_t stride, std::size_t count) noexcept
        : first_(first), stride_(stride), count_(count) {}

    std::size_t size() const noexcept { return count_; }

    Record operator[](std::size_t index) const noexcept { return record_at<Record>(first_ + index * stride_); }

    /// The range of another table that record `index` owns: from its `first` field to that of the next record.
    template <class Field>
    std::pair<std::uint64_t, std::uint64_t> run(std::size_t index, Field Record::* first,
                                                std::uint64_t total) const noexcept {
        return {(*this)[index].*first, index + 1 < count_ ? (*this)[index + 1].*first : total};
    }

    /// The place of the first record whose `field`, by which the table is sorted, is not below `wanted`.
    std::size_t lower_bound(std::uint32_t Record::* field, std::uint32_t wanted) const noexcept {
        std::size_t low = 0;
        for (std::size_t high = count_; low < high;) {
            const std::size_t middle = low + (high - low) / 2;
            if ((*this)[middle].*field < wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /// The first record whose `field`, by which the table is sorted, is `wanted`.
    std::optional<Record> find(std::uint32_t Record::* field, std::uint32_t wanted) const noexcept {
        const std::size_t place = lower_bound(field, wanted);
        return place < count_ && (*this)[place].*field == wanted ? std::optional{(*this)[place]} : std::nullopt;
    }

private:
    const std::byte* first_ = nullptr;
    std::size_t stride_ = 0;
    std::size_t count_ = 0;
};

struct Tool {
    ToolKind kind = ToolKind::scanner;
    std::string name;

    friend auto operator<=>(const Tool&, const Tool&) = default;
};

/// A checked catalog: every index and text range in it is in bounds, and every address is normal.
/// Immutable, so any thread may use it.
class Catalog {
public:
    /// Reads the catalog of the pack in `folder`. The error names the file.
    static Result<Catalog> read(const std::string& folder, const PackOptions& options);

    /// Checks `file` and uses it in place. The error names no file.
    static Result<Catalog> parse(Bytes file);

    /// The whole file.
    const Bytes& bytes() const noexcept { return bytes_; }
    const FileHeader& header() const noexcept { return header_; }
    const Table<AssetRecord>& assets() const noexcept { return assets_; }
    const Table<BundleRecord>& bundles() const noexcept { return bundles_; }

    /// The asset's place in `assets()`.
    std::optional<std::uint32_t> find(std::string_view wanted) const noexcept;

    std::string_view address(const AssetRecord& asset) const noexcept {
        return text(asset.address_offset, asset.address_size);
    }
    std::string_view name(const BundleRecord& bundle) const noexcept {
        return text(bundle.name_offset, bundle.name_size);
    }
    std::string_view file(const BundleRecord& bundle) const noexcept {
        return text(bundle.file_offset, bundle.file_size);
    }
    ChunkRecord chunk(const AssetRecord& asset, std::uint64_t number) const noexcept {
        return chunks_[static_cast<std::size_t>(asset.first_chunk + number)];
    }

    /// Whether a shipped pack may lack the bundle with this place in `bundles()`.
    bool is_on_demand(std::uint32_t bundle) const noexcept {
        return on_demand_.find(&OnDemandRecord::bundle, bundle).has_value();
    }
    bool has_on_demand_bundles() const noexcept { return on_demand_.size() > 0; }

    /// Sets what `Source::find` gives.
    void describe(std::uint32_t asset, AssetInfo& info) const;
    /// Sets what only `Source::list` gives: `labels` and `included_by`.
    void describe_sets(std::uint32_t asset, AssetInfo& info) const;

    /// The addresses that edges lead to, and that the pack was built to take from its base.
    std::vector<std::string> base_addresses() const;
    std::vector<Tool> tools() const;

    std::vector<Edge> edges(std::uint32_t asset) const;
    BundleInfo describe_bundle(std::uint32_t bundle) const;

private:
    Catalog() = default;

    std::string_view text(std::uint64_t offset, std::size_t size) const noexcept {
        return {text_.data() + offset, size};
    }
    bool has_text(std::uint64_t offset, std::size_t size) const noexcept {
        return offset <= text_.size() && size <= text_.size() - offset;
    }

    Result<void> load(PackFile& file, std::pmr::memory_resource* memory);
    Result<void> find_sections();
    Result<void> check();
    Result<void> check_bundles() const;
    Result<void> check_assets() const;
    Result<void> check_chunks() const;
    Result<void> check_edges() const;
    Result<void> check_index() const;
    Result<void> check_cooking() const;
    Result<void> check_labels() const;
    Result<void> check_outside_addresses() const;

    Bytes bytes_;
    FileHeader header_;
    std::string_view text_;
    Table<BundleRecord> bundles_;
    Table<DependencyRecord> dependencies_;
    Table<AssetRecord> assets_;
    Table<ChunkRecord> chunks_;
    Table<EdgeRecord> edges_;
    Table<SlotRecord> slots_;
    Table<CookRecord> cooked_;
    Table<ToolRecord> tools_;
    Table<OnDemandRecord> on_demand_;
    Table<LabelRecord> labels_;
    Table<NameRecord> names_;
    Table<ExpectedRecord> expected_;
    Table<BaseRecord> base_;
};

}  // namespace larder::internal::pack
