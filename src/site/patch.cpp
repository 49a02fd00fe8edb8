#include "site/patch.hpp"

#include "site/catalog_filter.hpp"
#include "site/frames.hpp"

namespace larder::internal::site {
namespace {

template <class Run>
std::size_t total_size(const std::vector<Run>& runs) noexcept {
    std::size_t total = 0;
    for (const Run& run : runs) total += run.size;
    return total;
}

class PieceReader {
public:
    explicit PieceReader(const pack::Catalog& catalog) : assets_(catalog.assets()) {}

    /// Pieces that are within their assets, and hold at most `room` bytes.
    std::vector<Piece> read(WireReader& in, std::size_t room) {
        std::vector<Piece> pieces;
        for (std::size_t left = in.count(room); left > 0; --left) {
            const std::uint64_t asset = in.difference(last_.asset);
            const std::uint64_t offset = in.difference(asset == last_.asset ? last_.offset + last_.size : 0);
            const std::uint64_t given = in.number();
            if (!in.require(asset < assets_.size())) break;
            const std::uint64_t asset_size = assets_[static_cast<std::size_t>(asset)].size;
            const std::uint64_t size = given == 0 ? asset_size - offset : given;
            if (!in.require(offset < asset_size && size <= asset_size - offset && size <= room)) break;
            last_ = {static_cast<std::uint32_t>(asset), offset, static_cast<std::uint32_t>(size)};
            room -= last_.size;
            pieces.push_back(last_);
        }
        return pieces;
    }

private:
    const pack::Table<pack::AssetRecord>& assets_;
    Piece last_;
};

/// Sees that outputs give each asset at most once, whole, in order and in whole chunks.
class OutputOrder {
public:
    explicit OutputOrder(const pack::Catalog& catalog) : assets_(catalog.assets()), begun_(assets_.size()) {}

    bool accept(const Piece& piece) {
        const bool follows =
            unfinished_ ? piece.asset == asset_ && piece.offset == end_ : piece.offset == 0 && !begun_[piece.asset];
        begun_[piece.asset] = true;
        asset_ = piece.asset;
        end_ = piece.offset + piece.size;
        unfinished_ = end_ < assets_[asset_].size;
        return follows && piece.offset % pack::chunk_size == 0;
    }

    bool is_finished() const noexcept { return !unfinished_; }

private:
    const pack::Table<pack::AssetRecord>& assets_;
    std::vector<bool> begun_;
    std::uint32_t asset_ = 0;
    std::uint64_t end_ = 0;
    bool unfinished_ = false;
};

void read_copies(WireReader& in, Block& block) {
    const auto plain_size = static_cast<std::uint32_t>(block.plain_size());
    std::uint32_t end = 0;
    for (std::size_t left = in.count(plain_size); left > 0 && in.intact(); --left) {
        const std::uint32_t to = end + in.number_up_to(plain_size - end);
        const std::uint32_t size = in.number_up_to(plain_size - to);
        in.require(size > 0);
        block.copies.push_back({to, size});
        end = to + size;
    }
    const std::size_t copied = total_size(block.copies);
    in.require(copied <= block.base_size() && (copied == plain_size) == (block.stored.size == 0));
}

}  // namespace

std::size_t Block::base_size() const noexcept {
    return total_size(base);
}

std::size_t Block::plain_size() const noexcept {
    return total_size(outputs);
}

Result<PatchIndex> PatchIndex::read(Bytes bytes, const EarlierRelease& from, std::size_t size_limit) {
    if (auto sealed = from.index.check(bytes); !sealed) return sealed.error();
    WireReader in{bytes};
    if (auto known = read_file_start(in, patch_magic, "patch"); !known) return known.error();
    const auto sized = [&] {
        const ByteSpan part = in.sized();
        return bytes.slice(static_cast<std::size_t>(part.data() - bytes.data()), part.size());
    };
    PatchIndex index;
    index.index_size_ = bytes.size();
    index.patch_size_ = from.patch_size;
    index.size_limit_ = size_limit;
    index.target_ = in.fixed<Digest>();
    index.base_hash_ = in.fixed<std::uint64_t>();
    index.delta_ = sized();
    index.table_ = sized();
    if (!in.is_finished()) return malformed_part("the patch's index");
    return index;
}

Result<std::optional<ReleaseCatalog>> PatchIndex::patch_catalog(const ReleaseCatalog& old) const {
    const ReleaseCatalog base = old.outline();
    if (base.catalog().header().hash != base_hash_) return std::optional<ReleaseCatalog>{};
    const Result<Bytes> filtered = unpack(delta_, filter_catalog(base), size_limit_);
    if (!filtered) return filtered.error();
    Result<ReleaseCatalog> catalog = restore_catalog(*filtered, size_limit_);
    if (!catalog) return catalog.error();
    if (!catalog->is_outline() || catalog->id() != target_) {
        return Error{ErrorCode::corrupt, "damaged: the patch does not give the catalog that it names"};
    }
    return std::optional{*std::move(catalog)};
}

Result<std::vector<Block>> PatchIndex::blocks(const ReleaseCatalog& old, const ReleaseCatalog& target) const {
    // A few bytes of the table become up to sixteen times as many in memory.
    const Result<Bytes> table = unpack(table_, {}, size_limit_ / 16);
    if (!table) return table.error();
    WireReader in{*table};
    PieceReader bases{old.catalog()};
    PieceReader outputs{target.catalog()};
    OutputOrder order{target.catalog()};
    std::vector<Block> blocks;
    std::uint64_t end = index_size_;
    for (std::size_t left = in.count(table->size()); left > 0 && in.intact(); --left) {
        Block& block = blocks.emplace_back();
        block.offset = end;
        block.stored.size = in.number_up_to(max_stored_block_size);
        if (block.stored.size > 0) block.stored.digest = in.fixed<Digest>();
        end += block.stored.size;
        block.outputs = outputs.read(in, max_block_size);
        in.require(!block.outputs.empty());
        for (const Piece& piece : block.outputs) in.require(order.accept(piece));
        block.base = bases.read(in, max_base_size);
        read_copies(in, block);
    }
    if (!in.is_finished() || !order.is_finished() || end != patch_size_) return malformed_part("the table of blocks");
    return blocks;
}

Result<void> decode_block(const Block& block, ByteSpan stored, ByteSpan base, std::span<std::byte> plain) {
    if (base.size() != block.base_size() || plain.size() != block.plain_size()) {
        return Error{ErrorCode::invalid_argument, "the buffers do not have the block's sizes"};
    }
    const std::size_t copied = total_size(block.copies);
    const ByteSpan prefix = base.first(base.size() - copied);
    if (block.stored.size > 0) {
        if (auto sealed = block.stored.check(stored); !sealed) return sealed;
        if (!decompress_frame(stored, prefix, plain.subspan(copied))) {
            return Error{ErrorCode::corrupt,
                         "damaged: the block at byte " + std::to_string(block.offset) + " does not decompress"};
        }
    }
    // The frame's bytes lie at the end. Each run of them moves down to its place, and never onto one that is yet to
    // move.
    const std::byte* framed = plain.data() + copied;
    const std::byte* source = base.data() + prefix.size();
    std::size_t end = 0;
    for (const Copy& copy : block.copies) {
        std::memmove(plain.data() + end, framed, copy.to - end);
        framed += copy.to - end;
        std::memcpy(plain.data() + copy.to, source, copy.size);
        source += copy.size;
        end = copy.to + copy.size;
    }
    return {};
}

}  // namespace larder::internal::site
