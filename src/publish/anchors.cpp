#include "publish/anchors.hpp"

#include <algorithm>
#include <array>

namespace larder::internal::publishing {
namespace {

constexpr unsigned finest_spacing_bits = 6;
constexpr std::uint64_t most_anchors = std::uint64_t{2} << 20;

/// A random number for each byte, from SplitMix64.
constexpr std::array<std::uint64_t, 256> byte_values = [] {
    std::array<std::uint64_t, 256> values{};
    std::uint64_t state = 0;
    for (std::uint64_t& value : values) {
        value = state += 0x9e3779b97f4a7c15;
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        value ^= value >> 31;
    }
    return values;
}();

/// Pieces of the sources to read at one time, and where each starts in the joined sources.
struct SourceBatch {
    std::vector<site::Piece> pieces;
    std::uint64_t start = 0;
};

}  // namespace

std::vector<Anchor> AnchorIndex::anchors_of(ByteSpan bytes) const {
    std::vector<Anchor> anchors;
    const std::uint64_t threshold = std::uint64_t{1} << (64 - spacing_bits_);
    const std::uint64_t* const values = byte_values.data();
    const std::byte* const data = bytes.data();
    // With a shift of two, the hash is that of the last 32 bytes.
    std::uint64_t hash = 0;
    std::size_t earliest = 31;
    for (std::size_t position = 0, size = bytes.size(); position < size; ++position) {
        hash = (hash << 2) + values[static_cast<std::uint8_t>(data[position])];
        if (hash >= threshold || position < earliest) continue;
        anchors.push_back({hash, position});
        // A short pattern that repeats would otherwise be all anchors.
        earliest = position + spacing() / 4;
    }
    return anchors;
}

Result<AnchorIndex> AnchorIndex::build(const OpenRelease& old, std::span<const std::uint32_t> sources, Job& job) {
    AnchorIndex index;
    std::vector<SourceBatch> batches;
    std::uint64_t total = 0;
    for (const std::uint32_t asset : sources) {
        index.starts_.push_back(total);
        const std::uint64_t size = old.asset(asset).size;
        for (std::uint64_t offset = 0; offset < size; offset += site::max_block_size) {
            const auto part = static_cast<std::uint32_t>(std::min<std::uint64_t>(size - offset, site::max_block_size));
            if (batches.empty() || total - batches.back().start >= site::max_block_size) batches.push_back({{}, total});
            batches.back().pieces.push_back({asset, offset, part});
            total += part;
        }
    }
    for (index.spacing_bits_ = finest_spacing_bits; total >> index.spacing_bits_ > most_anchors;) ++index.spacing_bits_;

    std::mutex mutex;
    const Result<void> sampled = job.for_each(batches.size(), [&](std::size_t number) -> Result<void> {
        const Result<std::vector<std::byte>> bytes = old.read(batches[number].pieces);
        if (!bytes) return bytes.error();
        std::vector<Anchor> found = index.anchors_of(*bytes);
        for (Anchor& anchor : found) anchor.position += batches[number].start;
        const std::lock_guard lock{mutex};
        index.anchors_.insert(index.anchors_.end(), found.begin(), found.end());
        return {};
    });
    if (!sampled) return sampled.error();
    std::ranges::sort(index.anchors_);
    return index;
}

std::optional<Place> AnchorIndex::find(std::uint64_t fingerprint, const Place& expected) const {
    if (anchors_.empty()) return std::nullopt;
    const std::uint64_t position = starts_[expected.source] + expected.offset;
    auto found = std::ranges::lower_bound(anchors_, Anchor{fingerprint, position});
    const bool has_later = found != anchors_.end() && found->fingerprint == fingerprint;
    const bool has_earlier = found != anchors_.begin() && (found - 1)->fingerprint == fingerprint;
    if (!has_later && !has_earlier) return std::nullopt;
    if (!has_later || (has_earlier && position - (found - 1)->position < found->position - position)) --found;
    const auto start = std::ranges::upper_bound(starts_, found->position) - 1;
    return Place{static_cast<std::size_t>(start - starts_.begin()), found->position - *start};
}

}  // namespace larder::internal::publishing
