#include "unity/catalog.hpp"

#include "core/text.hpp"

namespace larder::internal::unity {
namespace {

constexpr std::string_view binary_catalog_magic = "\x42\x89\xe3\x0d";

}  // namespace

bool Catalog::Location::is_bundle() const {
    return facts || type.ends_with("IAssetBundleResource") || provider.ends_with("AssetBundleProvider");
}

bool starts_like_catalog(std::string_view start) {
    if (start.starts_with(binary_catalog_magic)) return true;
    // Unity puts one of the first two first. A tool that sorts the members puts the last first.
    constexpr std::string_view members[] = {"\"m_LocatorId\"",     "\"m_InstanceProviderData\"",
                                            "\"m_ProviderIds\"",   "\"m_InternalIds\"",
                                            "\"m_KeyDataString\"", "\"m_BucketDataString\""};
    const std::string text = decode_text(start.substr(0, catalog_start_size));
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string::npos && text[first] == '{' &&
           std::ranges::any_of(members, [&](std::string_view name) { return text.find(name) != std::string::npos; });
}

Catalog read_catalog(ByteSpan file) {
    const bool is_binary = as_text(file).starts_with(binary_catalog_magic);
    Catalog catalog = is_binary ? read_binary_catalog(file) : read_json_catalog(as_text(file));
    // Each dependency is a few bytes in the file, and becomes a bundle's name.
    CatalogAllowance allowance{file.size()};
    std::vector<bool> counted(catalog.lists.size());
    for (const Catalog::Location& location : catalog.locations) {
        if (!location.dependencies || counted[*location.dependencies]) continue;
        counted[*location.dependencies] = true;
        for (const std::size_t other : catalog.lists[*location.dependencies]) {
            allowance.spend(catalog.locations[other].id.size());
        }
    }
    return catalog;
}

std::string from_utf16le(std::string_view units) {
    return decode_text(std::string{"\xff\xfe"}.append(units));
}

void CatalogAllowance::spend(std::uint64_t bytes) {
    if (bytes > left_) fail_damaged("its records stand for over " + std::to_string(most_growth) + " times its size");
    left_ -= bytes;
}

}  // namespace larder::internal::unity
