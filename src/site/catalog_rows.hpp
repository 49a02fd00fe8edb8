#pragma once

#include "site/catalog_sections.hpp"

#include <array>
#include <cstddef>

// What the filter of catalogs and its inverse agree on.
namespace larder::internal::site {

enum class FilterMode : std::uint8_t { verbatim, rows };

/// How a row gives a range of the catalog's text.
enum class TextForm : std::uint8_t {
    next,       ///< The letters, which come next in the text.
    again,      ///< The letters, which were given before.
    after_gap,  ///< Letters that no row names, and then as `next`.
    offset,     ///< Its offset and size.
};

/// Longer text is not spelled out twice.
constexpr std::size_t longest_repeated_text = 512;

/// The sections that rows stand for. Any other is carried whole.
inline bool is_made_from_rows(const pack::SectionTag& tag) {
    constexpr std::array tags{pack::BundleRecord::tag, pack::AssetRecord::tag, pack::ChunkRecord::tag,
                              pack::EdgeRecord::tag,   pack::SlotRecord::tag,  pack::CookRecord::tag,
                              DigestRecord::tag,       pack::text_tag};
    return std::ranges::find(tags, tag) != tags.end();
}

enum class Direction : std::uint8_t { filter, restore };

/// In a carried section whose records start with a text offset, turns each offset into a step from the one before, or
/// back. Likewise the edge numbers of `XPCT`.
inline std::vector<std::byte> convert_steps(const pack::Section& section, Direction direction) {
    std::vector<std::byte> bytes(section.bytes.begin(), section.bytes.end());
    const auto convert = [&](auto before, std::size_t field) {
        for (std::size_t index = 0; index < bytes.size() / section.stride; ++index) {
            std::byte* const place = bytes.data() + index * section.stride + field;
            const auto found = pack::record_at<decltype(before)>(place);
            const decltype(before) converted = direction == Direction::filter ? found - before : found + before;
            before = direction == Direction::filter ? found : converted;
            std::memcpy(place, &converted, sizeof converted);
        }
    };
    constexpr std::array tags{pack::ToolRecord::tag, pack::NameRecord::tag, pack::ExpectedRecord::tag,
                              pack::BaseRecord::tag};
    if (section.stride != 16 || std::ranges::find(tags, section.tag) == tags.end()) return bytes;
    convert(std::uint64_t{0}, 0);
    if (section.tag == pack::ExpectedRecord::tag) convert(std::uint32_t{0}, offsetof(pack::ExpectedRecord, edge));
    return bytes;
}

/// Where the builder puts a chunk, if the one before it ends at `end`.
constexpr std::uint64_t guess_chunk_offset(std::uint64_t end, pack::ChunkCodec codec) {
    constexpr std::uint64_t slack = pack::stored_alignment - 1;
    return codec == pack::ChunkCodec::stored ? (end + slack) & ~slack : end;
}

/// How a row gives a chunk. The last is followed by a correction to the guess.
enum class ChunkForm : std::uint8_t { blank, first_in_bundle, later };

/// Guesses each asset's first chunk: a bundle's assets take its chunks in turn, unless they share an earlier asset's.
class ChunkGuesses {
public:
    explicit ChunkGuesses(std::size_t bundles) : next_(bundles) {}

    void start_bundle_at(std::size_t bundle, std::uint64_t chunk) { next_[bundle] = chunk; }
    std::uint64_t guess(std::uint32_t bundle) const { return next_[bundle]; }
    void learn(const pack::AssetRecord& asset) {
        next_[asset.bundle] = std::max(next_[asset.bundle], asset.first_chunk + pack::chunk_count(asset.size));
    }

private:
    std::vector<std::uint64_t> next_;
};

}  // namespace larder::internal::site
