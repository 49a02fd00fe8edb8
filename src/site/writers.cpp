#include "core/text.hpp"
#include "pack/sections.hpp"
#include "site/catalog_filter.hpp"
#include "site/frames.hpp"
#include "site/patch.hpp"

// The writers that compress. They are apart from the readers so that a game links no compressor.
namespace larder::internal::site {
namespace {

/// Writes each piece as a step from the one before, which may be in an earlier block.
class PieceWriter {
public:
    explicit PieceWriter(const pack::Catalog& catalog) : catalog_(catalog) {}

    void write(WireWriter& out, std::span<const Piece> pieces) {
        out.number(pieces.size());
        for (const Piece& piece : pieces) {
            out.difference(piece.asset, last_.asset);
            out.difference(piece.offset, piece.asset == last_.asset ? last_.offset + last_.size : 0);
            out.number(piece.offset + piece.size == catalog_.assets()[piece.asset].size ? 0 : piece.size);
            last_ = piece;
        }
    }

private:
    const pack::Catalog& catalog_;
    Piece last_;
};

std::vector<std::byte> block_table(const pack::Catalog& old, const pack::Catalog& target,
                                   std::span<const Block> blocks) {
    WireWriter out;
    PieceWriter bases{old};
    PieceWriter outputs{target};
    out.number(blocks.size());
    for (const Block& block : blocks) {
        out.number(block.stored.size);
        if (block.stored.size > 0) out.fixed(block.stored.digest);
        outputs.write(out, block.outputs);
        bases.write(out, block.base);
        out.number(block.copies.size());
        std::uint32_t end = 0;
        for (const Copy& copy : block.copies) {
            out.number(copy.to - end);
            out.number(copy.size);
            end = copy.to + copy.size;
        }
    }
    return std::move(out).take();
}

Result<std::vector<std::byte>> filter_and_pack_up(const ReleaseCatalog& catalog, ByteSpan prefix) {
    const std::vector<std::byte> filtered = filter_catalog_exactly(catalog);
    if (std::max(filtered.size(), catalog.bytes().size()) > max_catalog_size) {
        return Error{ErrorCode::limit_exceeded, "a published catalog holds at most " + format_size(max_catalog_size)};
    }
    return pack_up(filtered, prefix);
}

}  // namespace

Result<Bytes> write_catalog_file(const ReleaseCatalog& catalog) {
    const Result<std::vector<std::byte>> packed = filter_and_pack_up(catalog, {});
    if (!packed) return packed.error();
    WireWriter out;
    out.fixed(catalog_file_magic);
    out.fixed(first_version);
    out.raw(*packed);
    return pack::share(std::move(out).take());
}

Result<Bytes> write_patch_index(const ReleaseCatalog& old, const ReleaseCatalog& target,
                                std::span<const Block> blocks) {
    const ReleaseCatalog base = old.outline();
    const Result<std::vector<std::byte>> delta = filter_and_pack_up(target.outline(), filter_catalog(base));
    if (!delta) return delta.error();
    const Result<std::vector<std::byte>> table = pack_up(block_table(old.catalog(), target.catalog(), blocks), {});
    if (!table) return table.error();
    WireWriter out;
    out.fixed(patch_magic);
    out.fixed(first_version);
    out.fixed(target.id());
    out.fixed(base.catalog().header().hash);
    out.sized(*delta);
    out.sized(*table);
    return pack::share(std::move(out).take());
}

}  // namespace larder::internal::site
