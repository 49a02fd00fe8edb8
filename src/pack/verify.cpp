#include "core/platform/files.hpp"
#include "pack/hash.hpp"
#include "pack/reader.hpp"

#include <larder/pack.hpp>

#include <algorithm>

namespace larder {
namespace internal::pack {
namespace {

/// Hashes a bundle's file a little ahead of the assets being decoded, so that the disk is read once.
class BundleSweep {
public:
    BundleSweep(Result<std::shared_ptr<const OpenBundle>> bundle, const BundleRecord& record, std::byte* room)
        : bundle_(std::move(bundle)), record_(record), room_(room) {
        note(bundle_ ? (*bundle_)->check_size() : bundle_.error());
    }

    std::uint64_t position() const { return position_; }

    void advance_to(std::uint64_t offset) {
        while (outcome_ && position_ < std::min(offset, record_.size)) {
            const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(chunk_size, record_.size - position_));
            const Result<std::span<const std::byte>> bytes = (*bundle_)->fetch(position_, size, room_);
            if (!bytes) return note(bytes.error());
            hasher_.add(*bytes);
            position_ += size;
        }
    }

    Result<void> finish() {
        advance_to(record_.size);
        if (outcome_ && hasher_.result() != record_.hash) {
            note(Error{ErrorCode::corrupt, "damaged between its assets: its hash does not match"});
        }
        return outcome_;
    }

private:
    void note(const Result<void>& step) {
        if (!step) outcome_ = bundle_ ? step.error().within((*bundle_)->path()) : step.error();
    }

    Result<std::shared_ptr<const OpenBundle>> bundle_;
    BundleRecord record_;
    std::byte* room_;
    Hasher hasher_;
    std::uint64_t position_ = sizeof(FileHeader);
    Result<void> outcome_;
};

class Verifier {
public:
    Verifier(const PackLocation& location, Catalog catalog, const VerifyOptions& options)
        : options_(options),
          catalog_path_(join_path(location.name(), pack_catalog_name)),
          reader_(location.name(), std::move(catalog), location.options()),
          room_(chunk_size, options.pack.memory) {
        if (location.one_file() == nullptr) return;
        const Result<void> padded = location.one_file()->check_padding();
        if (!padded) damage_.push_back(padded.error().within(location.name()));
    }

    VerifyReport run() && {
        const Table<BundleRecord>& bundles = catalog().bundles();
        std::vector<std::vector<AssetRecord>> members(bundles.size());
        for (std::uint32_t index = 0; index < catalog().assets().size(); ++index) {
            const AssetRecord asset = catalog().assets()[index];
            members[asset.bundle].push_back(asset);
            if (catalog().find(catalog().address(asset)) != index) {
                damage_.push_back(catalog_fault(asset, "damaged: the index does not lead to this asset"));
            }
        }
        std::vector<std::uint32_t> present;
        std::vector<std::string> absent;
        for (std::uint32_t index = 0; index < bundles.size(); ++index) {
            if (was_left_out(index)) {
                absent.emplace_back(catalog().name(bundles[index]));
            } else {
                present.push_back(index);
                total_ += bundles[index].size;
            }
        }
        for (const std::uint32_t index : present) check_bundle(index, members[index]);
        return {catalog().assets().size(), bundles.size(), catalog().header().size + total_, std::move(damage_),
                std::move(absent)};
    }

private:
    const Catalog& catalog() const { return reader_.catalog(); }

    bool was_left_out(std::uint32_t bundle) {
        if (!catalog().is_on_demand(bundle)) return false;
        const auto opened = reader_.bundles().open(bundle);
        return !opened && opened.error().code() == ErrorCode::missing_bundle;
    }

    Error catalog_fault(const AssetRecord& asset, const char* reason) const {
        return Error{ErrorCode::corrupt, reason, catalog_path_}.within(std::string{catalog().address(asset)});
    }

    void check_bundle(std::uint32_t index, const std::vector<AssetRecord>& assets) {
        const BundleRecord record = catalog().bundles()[index];
        BundleSweep sweep{reader_.bundles().open(index), record, room_.data()};
        const std::size_t earlier_damage = damage_.size();
        for (const AssetRecord& asset : assets) {
            if (auto checked = check_asset(asset, sweep); !checked) damage_.push_back(checked.error());
        }
        if (auto swept = sweep.finish(); !swept && damage_.size() == earlier_damage) damage_.push_back(swept.error());
        done_ += record.size;
        report_progress(done_);
    }

    Result<void> check_asset(const AssetRecord& asset, BundleSweep& sweep) {
        plain_hash_.reset();
        // An empty asset is read once too, since it fails with its bundle.
        for (std::uint64_t number = 0; number == 0 || number < chunk_count(asset.size); ++number) {
            const Result<ReadData> data = reader_.read(asset, {number * chunk_size, chunk_size});
            if (!data) return data.error();
            if (data->bytes.empty()) break;
            plain_hash_.add(data->bytes);
            const std::uint64_t before = sweep.position();
            sweep.advance_to(catalog().chunk(asset, number).offset);
            if (sweep.position() != before) report_progress(done_ + sweep.position());
        }
        if (plain_hash_.result() == asset.hash) return {};
        return catalog_fault(asset, "damaged: the asset's bytes do not match its hash");
    }

    void report_progress(std::uint64_t done) const {
        if (options_.on_progress) options_.on_progress(done, total_);
    }

    const VerifyOptions& options_;
    std::string catalog_path_;
    Reader reader_;
    ByteBuffer room_;
    Hasher plain_hash_;
    std::uint64_t done_ = 0;
    std::uint64_t total_ = 0;
    std::vector<Error> damage_;
};

}  // namespace
}  // namespace internal::pack

Result<VerifyReport> verify_pack(const Path& path, const VerifyOptions& options) {
    const auto location = internal::pack::PackLocation::find(path.utf8(), options.pack);
    if (!location) return location.error();
    Result<internal::pack::Catalog> catalog = location->read_catalog();
    if (!catalog) return catalog.error();
    return internal::pack::Verifier{*location, *std::move(catalog), options}.run();
}

}  // namespace larder
