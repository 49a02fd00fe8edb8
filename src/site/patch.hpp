#pragma once

#include "site/digest.hpp"
#include "site/head.hpp"
#include "site/release_catalog.hpp"

#include <optional>
#include <span>
#include <vector>

// A patch file is an index, which holds the catalog's delta and describes the blocks, and then the blocks. To apply
// one:
//
//     index  = PatchIndex::read(the first `from.index.size` bytes, from)
//     target = index.patch_catalog(old)            if that gives nothing, read the site's whole catalog
//     blocks = index.blocks(old, target)
//     for each block with an output that is wanted: fetch it, gather its base, and call decode_block
//
// An asset that no block gives has the size and hash of an old one, or is on demand. Whatever is lacking comes by
// Range.
namespace larder::internal::site {

constexpr std::size_t max_block_size = std::size_t{4} << 20;
constexpr std::size_t max_base_size = std::size_t{12} << 20;
/// What a block may take up in the file.
constexpr std::size_t max_stored_block_size = max_block_size + (std::size_t{64} << 10);

/// Some of an asset's plain bytes; never none.
struct Piece {
    std::uint32_t asset = 0;  ///< Its place in the catalog's `assets()`.
    std::uint64_t offset = 0;
    std::uint32_t size = 0;

    friend bool operator==(const Piece&, const Piece&) = default;
};

/// A long run that a block takes from its base unchanged.
struct Copy {
    std::uint32_t to = 0;  ///< In the block's plain bytes.
    std::uint32_t size = 0;

    friend bool operator==(const Copy&, const Copy&) = default;
};

struct Block {
    /// Where it is in the patch file. Each block starts where the one before ends.
    std::uint64_t offset = 0;
    /// The size is zero if the block is all copies, and then there is nothing to fetch.
    Seal stored{};

    /// Pieces of the old release. Joined, they are the frame's prefix and then the bytes of each copy.
    std::vector<Piece> base{};
    std::vector<Copy> copies{};

    /// Pieces of the new release. Joined, they are the plain bytes. An asset's pieces come in order in consecutive
    /// blocks, cover it, and start at multiples of `pack::chunk_size`. Of assets with equal bytes, only one is named.
    std::vector<Piece> outputs{};

    std::size_t base_size() const noexcept;   ///< At most `max_base_size`.
    std::size_t plain_size() const noexcept;  ///< At most `max_block_size`.

    friend bool operator==(const Block&, const Block&) = default;
};

class PatchIndex {
public:
    /// Checks `bytes` against `from.index`, and only then parses them.
    static Result<PatchIndex> read(Bytes bytes, const EarlierRelease& from, std::size_t size_limit = max_catalog_size);

    /// The id of the release that it leads to.
    const Digest& target() const noexcept { return target_; }

    /// The outline of the new release's catalog. Nothing if `old` has on-demand bundles and came straight from
    /// `larder pack`, so that it lacks the digests that the delta builds on.
    Result<std::optional<ReleaseCatalog>> patch_catalog(const ReleaseCatalog& old) const;

    /// Checked against the two releases' catalogs, in any form: every piece is within its asset.
    Result<std::vector<Block>> blocks(const ReleaseCatalog& old, const ReleaseCatalog& target) const;

private:
    PatchIndex() = default;

    std::uint64_t index_size_ = 0;
    std::uint64_t patch_size_ = 0;
    std::size_t size_limit_ = 0;
    Digest target_{};
    std::uint64_t base_hash_ = 0;
    Bytes delta_;
    Bytes table_;
};

/// The index of a patch whose `blocks` follow it in the file. Their offsets are not used.
Result<Bytes> write_patch_index(const ReleaseCatalog& old, const ReleaseCatalog& target, std::span<const Block> blocks);

/// Checks `stored` against the block's seal (`untrusted`), and only then decodes it into `plain` (`corrupt`). `base`
/// and `plain` have the block's `base_size` and `plain_size`. It allocates about 160 KiB. A damaged base may go
/// unnoticed here, so check each finished asset against its hash.
Result<void> decode_block(const Block& block, std::span<const std::byte> stored, std::span<const std::byte> base,
                          std::span<std::byte> plain);

}  // namespace larder::internal::site
