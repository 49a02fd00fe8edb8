// Reads the input as an Addressables catalog of either format, binds it to a folder, and looks up every key.
#include "unity/addressables.hpp"

#include <cstdlib>

namespace {

using namespace larder;
using namespace larder::internal::unity;

void check_places(const Catalog& catalog) {
    for (const Catalog::Key& key : catalog.keys) {
        if (key.list >= catalog.lists.size()) std::abort();
    }
    for (const Catalog::Location& location : catalog.locations) {
        if (location.dependencies && *location.dependencies >= catalog.lists.size()) std::abort();
    }
    for (const std::vector<std::size_t>& list : catalog.lists) {
        if (!list.empty() && std::ranges::max(list) >= catalog.locations.size()) std::abort();
    }
}

void look_up_keys(const Catalog& catalog) {
    static const FileMap files{{"Windows/art.bundle", {}}, {"Windows/packed/paint.bundle", {}}, {"ship.bundle", {}}};
    const Addressables bound{files, {"catalog_2.bin", "catalog_1.bin", "other/catalog.bin"}, [&](const std::string&) {
                                 return std::optional{catalog};
                             }};
    for (const UnityAddressable& asset : bound.assets()) {
        if (!asset.bundle.empty() && !bound.bundles().contains(asset.bundle)) std::abort();
        if (!asset.guid.empty() && bound.with_key(asset.guid).empty()) std::abort();
        bound.no_such_key(asset.key + '!');
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteSpan input = std::as_bytes(std::span{data, size});
    starts_like_catalog(as_text(input));
    const Result<Catalog> catalog = attempt([&] { return read_catalog(input); });
    if (!catalog) return 0;
    check_places(*catalog);
    look_up_keys(*catalog);
    return 0;
}
