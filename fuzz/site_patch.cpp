// The input is a patch from the frozen site's earliest release to its newest, and every seal is made to match. If it
// starts with 'T' it is a table of blocks and their stored bytes, as a `sized` field and the rest, and is put behind
// the true delta uncompressed, since few mutations of a frame still decompress.
#include "core/platform/files.hpp"
#include "site/frames.hpp"
#include "site/patch.hpp"
#include "site/paths.hpp"

namespace {

using namespace larder;
using namespace larder::internal;
using namespace larder::internal::site;

constexpr std::size_t size_limit = 1 << 20;

void check(bool condition, const char* what) {
    if (!condition) detail::abort_with(what);
}

Bytes frozen(const std::string& name) {
    return *read_file(join_path(SITE_FOLDER, name));
}

/// Reads up to the table of blocks.
void skip_to_table(WireReader& reader) {
    reader.raw(sizeof patch_magic + sizeof first_version + sizeof(Digest) + sizeof(std::uint64_t));
    reader.sized();
}

struct FrozenSite {
    Head head = *read_own_head(frozen("stable.head"));
    Release first = head.earlier.back().release;
    ReleaseCatalog old = *read_catalog_file(frozen(catalog_path(first)), first);
    ReleaseCatalog target = *read_catalog_file(frozen(catalog_path(head.newest)), head.newest);
    Bytes patch = frozen(patch_path(head.earlier.back()));
};

std::vector<std::byte> patch_with_table(const FrozenSite& site, ByteSpan input) {
    WireReader original{site.patch};
    skip_to_table(original);
    WireReader given{input};
    const ByteSpan table = given.sized();
    WireWriter packed;
    packed.number(table.size());
    packed.raw(*compress_frame(table, {}, 1));
    WireWriter patch;
    patch.raw(site.patch.slice(0, site.patch.size() - original.rest().size()));
    patch.sized(packed.bytes());
    patch.raw(given.rest());
    return std::move(patch).take();
}

void check_pieces(const std::vector<Piece>& pieces, const ReleaseCatalog& release) {
    for (const Piece& piece : pieces) {
        check(piece.size > 0 && piece.asset < release.catalog().assets().size() &&
                  piece.offset + piece.size <= release.catalog().assets()[piece.asset].size,
              "a piece is outside its asset");
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const FrozenSite site;
    const ByteSpan input = std::as_bytes(std::span{data, size});
    const bool is_table = size > 0 && data[0] == 'T';
    const std::vector<std::byte> file =
        is_table ? patch_with_table(site, input.subspan(1)) : std::vector(input.begin(), input.end());

    WireReader reader{file};
    skip_to_table(reader);
    reader.sized();
    const Bytes start{ByteSpan{file}.first(file.size() - reader.rest().size()), nullptr};
    const Result<PatchIndex> index =
        PatchIndex::read(start, {.index = Seal::of(start), .patch_size = file.size()}, size_limit);
    if (!index) return 0;
    if (!is_table) {
        const auto catalog = index->patch_catalog(site.old);
        check(!catalog || !*catalog || (*catalog)->id() == index->target(), "the delta gives another release");
    }
    const Result<std::vector<Block>> blocks = index->blocks(site.old, site.target);
    for (Block block : blocks ? *blocks : std::vector<Block>{}) {
        check_pieces(block.base, site.old);
        check_pieces(block.outputs, site.target);
        check(block.base_size() <= max_base_size && block.plain_size() <= max_block_size, "a block is too large");
        check(block.offset + block.stored.size <= file.size(), "a block is outside the file");
        const ByteSpan stored =
            ByteSpan{file}.subspan(static_cast<std::size_t>(block.offset), static_cast<std::size_t>(block.stored.size));
        block.stored = Seal::of(stored);
        const std::vector<std::byte> base(block.base_size());
        std::vector<std::byte> plain(block.plain_size());
        static_cast<void>(decode_block(block, stored, base, plain));
    }
    return 0;
}
