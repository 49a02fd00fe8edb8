#include "publish/sealed_file.hpp"

#include <algorithm>

namespace larder::internal::publishing {
namespace {

Error not_as_signed(std::uint64_t offset) {
    return {ErrorCode::untrusted, "the bytes at " + std::to_string(offset) + " are not those that were signed"};
}

}  // namespace

Result<void> SealedFile::take(ByteSpan bytes) {
    if (bytes.size() > size_ - position_) {
        return Error{ErrorCode::untrusted,
                     "it is longer than the " + std::to_string(size_) + " bytes that were signed"};
    }
    while (!bytes.empty()) {
        const SealedPart* const part = next_part_ < parts_.size() ? &parts_[next_part_] : nullptr;
        const bool in_part = part != nullptr && position_ >= part->offset;
        const std::uint64_t left =
            in_part ? part->seal.size - held_.size() : (part != nullptr ? part->offset : size_) - position_;
        ByteSpan step = bytes.first(static_cast<std::size_t>(std::min<std::uint64_t>(left, bytes.size())));
        bytes = bytes.subspan(step.size());
        position_ += step.size();
        if (!in_part) {
            if (std::ranges::any_of(step, [](std::byte byte) { return byte != std::byte{}; })) {
                return not_as_signed(position_ - step.size());
            }
            continue;
        }
        if (step.size() < part->seal.size) {
            held_.insert(held_.end(), step.begin(), step.end());
            step = held_;
        }
        if (step.size() < part->seal.size) continue;
        if (!part->seal.check(step)) return not_as_signed(part->offset);
        held_.clear();
        ++next_part_;
    }
    return {};
}

Result<void> SealedFile::finish() const {
    if (position_ == size_ && next_part_ == parts_.size()) return {};
    return Error{ErrorCode::untrusted,
                 "it has " + std::to_string(position_) + " bytes, and " + std::to_string(size_) + " were signed"};
}

std::vector<std::vector<BundleChunk>> chunks_by_bundle(const site::ReleaseCatalog& catalog) {
    const pack::Table<pack::AssetRecord>& assets = catalog.catalog().assets();
    std::vector<pack::AssetRecord> in_chunk_order;
    in_chunk_order.reserve(assets.size());
    for (std::size_t index = 0; index < assets.size(); ++index) in_chunk_order.push_back(assets[index]);
    std::ranges::stable_sort(in_chunk_order, {}, &pack::AssetRecord::first_chunk);

    std::vector<std::vector<BundleChunk>> chunks(catalog.catalog().bundles().size());
    std::uint64_t next = 0;
    for (const pack::AssetRecord& asset : in_chunk_order) {
        next = std::max<std::uint64_t>(next, asset.first_chunk);
        for (; next < asset.first_chunk + pack::chunk_count(asset.size); ++next) {
            const std::uint64_t chunk = next - asset.first_chunk;
            chunks[asset.bundle].push_back(
                {static_cast<std::uint32_t>(next),
                 {catalog.catalog().chunk(asset, chunk).offset, catalog.chunk_seal(asset, chunk)}});
        }
    }
    for (std::vector<BundleChunk>& some : chunks) {
        std::ranges::stable_sort(some, {}, [](const BundleChunk& chunk) { return chunk.part.offset; });
    }
    return chunks;
}

pack::FileHeader header_of(const pack::BundleRecord& bundle) noexcept {
    return {.magic = pack::bundle_magic, .size = bundle.size, .hash = bundle.hash};
}

SealedFile sealed_bundle(const pack::BundleRecord& bundle, std::span<const BundleChunk> chunks) {
    std::vector<SealedPart> parts{{0, site::Seal::of(pack::bytes_of(header_of(bundle)))}};
    for (const BundleChunk& chunk : chunks) parts.push_back(chunk.part);
    return {bundle.size, std::move(parts)};
}

}  // namespace larder::internal::publishing
