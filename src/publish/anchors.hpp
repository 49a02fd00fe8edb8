#pragma once

#include "publish/job.hpp"
#include "publish/release.hpp"

#include <optional>
#include <vector>

namespace larder::internal::publishing {

/// A byte of one of the sources.
struct Place {
    std::size_t source = 0;
    std::uint64_t offset = 0;
};

/// A sample of bytes that is chosen by their content, so that the same bytes give the same anchors wherever they lie.
struct Anchor {
    std::uint64_t fingerprint = 0;
    std::uint64_t position = 0;  ///< Of the last of the bytes.

    friend auto operator<=>(const Anchor&, const Anchor&) = default;
};

/// Finds where new bytes lay in the old release, under whatever address and at whatever offset. Its size is bounded:
/// the more it covers, the more thinly it samples. Any thread.
class AnchorIndex {
public:
    /// Reads the assets `sources` of `old`. Blocks.
    static Result<AnchorIndex> build(const OpenRelease& old, std::span<const std::uint32_t> sources, Job& job);

    /// In order of position.
    std::vector<Anchor> anchors_of(ByteSpan bytes) const;

    /// Of the places with that fingerprint, the one nearest to `expected`.
    std::optional<Place> find(std::uint64_t fingerprint, const Place& expected) const;

    /// The mean distance between anchors.
    std::size_t spacing() const noexcept { return std::size_t{1} << spacing_bits_; }

private:
    unsigned spacing_bits_ = 0;
    std::vector<std::uint64_t> starts_;  ///< Of each source, were they joined.
    std::vector<Anchor> anchors_;        ///< Sorted, with positions in the joined sources.
};

}  // namespace larder::internal::publishing
