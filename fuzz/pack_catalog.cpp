// The input is a catalog, whose hash is repaired. Its bundles are those of the frozen format-1 pack.
#include "core/address_parts.hpp"
#include "pack/memory_pack.hpp"

namespace {

using namespace larder;

void check(bool condition, const char* what) {
    if (!condition) detail::abort_with(what);
}

void use_asset(Source& source, const AssetInfo& asset) {
    check(internal::is_normal_address(asset.address), "a listed address is not normal");
    const Result<AssetInfo> found = source.find(asset.address, {});
    if (!found) return;
    for (const Edge& edge : *source.edges(asset.address)) {
        check(edge.target.empty() || internal::is_normal_address(edge.target), "a target is not normal");
        check(edge.expected.empty() || internal::is_normal_address(edge.expected), "an expected address is not normal");
    }
    const Result<ReadData> whole = source.read_now(asset.address);
    check(!whole || whole->bytes.size() == found->size, "a read has another size than its asset");
    static_cast<void>(source.read_now(asset.address, {found->size / 2, 3}));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static test::MemoryPack pack{FORMAT1_FOLDER};
    pack.catalog().assign(data, data + size);
    test::repair_header(pack.catalog());

    PackOptions options = pack.options(size % 2 == 0 ? PackAccess::mapped : PackAccess::ranged);
    options.max_read_size = 16 << 20;
    const Result<std::shared_ptr<Source>> source = open_pack("memory", options);
    if (!source) return 0;
    (*source)->list([&](const AssetInfo& asset) { use_asset(**source, asset); });
    for (const BundleInfo& bundle : (*source)->bundles()) {
        check(bundle.file.find_first_of("/\\:") == std::string::npos, "a bundle's file is outside the pack");
    }
    check(static_cast<bool>(pack.verify()), "a catalog that opens cannot be verified");
    return 0;
}
