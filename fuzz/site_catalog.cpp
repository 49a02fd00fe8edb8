// The input is the rows of a catalog, as they are once they have been checked and decompressed. If it is a catalog as
// it is, its hash is repaired.
#include "pack/hash.hpp"
#include "site/catalog_filter.hpp"

namespace {

using namespace larder;
using namespace larder::internal;

constexpr std::size_t size_limit = 1 << 20;

void check(bool condition, const char* what) {
    if (!condition) detail::abort_with(what);
}

void use_catalog(const site::ReleaseCatalog& catalog) {
    const Result<site::ReleaseCatalog> again =
        site::restore_catalog(site::filter_catalog_exactly(catalog), 2 * size_limit);
    check(again && again->bytes().text() == catalog.bytes().text(), "a catalog does not come back from its rows");
    for (std::size_t index = 0; index < catalog.catalog().assets().size(); ++index) {
        const pack::AssetRecord asset = catalog.catalog().assets()[index];
        if (asset.size == 0) continue;
        const site::Seal last = catalog.chunk_seal(asset, pack::chunk_count(asset.size) - 1);
        check(last.size > 0 && last.size <= pack::chunk_size, "a chunk has a bad size");
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::span input = std::as_bytes(std::span{data, size});
    std::vector<std::byte> rows(input.begin(), input.end());
    if (size > sizeof(pack::FileHeader) && data[0] == 0) {
        const pack::FileHeader header{.magic = pack::catalog_magic,
                                      .size = size - 1,
                                      .hash = pack::hash_bytes(input.subspan(1 + sizeof(pack::FileHeader)))};
        std::ranges::copy(pack::bytes_of(header), rows.begin() + 1);
    }
    const Result<site::ReleaseCatalog> catalog = site::restore_catalog(rows, size_limit);
    if (!catalog) return 0;
    use_catalog(*catalog);
    static_cast<void>(catalog->id());
    use_catalog(catalog->outline());
    use_catalog(catalog->with_digests([](std::uint32_t) { return site::Digest{}; }).with_head(input.first(1), true));
    return 0;
}
