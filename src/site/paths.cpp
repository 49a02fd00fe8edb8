#include "site/paths.hpp"

#include "core/text.hpp"

namespace larder::internal::site {

std::string head_path(std::string_view channel) {
    return std::string{channel}.append(head_extension);
}

std::string catalog_path(const Release& release) {
    return "c/" + hex_of(release.catalog.digest) + ".bin";
}

std::string patch_path(const EarlierRelease& from) {
    return "p/" + hex_of(from.index.digest) + ".bin";
}

std::string bundle_path(const pack::BundleRecord& bundle) {
    return "b/" + to_hex(bundle.hash) + '-' + std::to_string(bundle.size) + ".bin";
}

bool is_content_path(std::string_view path) noexcept {
    constexpr std::string_view hex = "0123456789abcdef";
    if (path.size() < 6 || path[1] != '/' || !path.ends_with(".bin")) return false;
    const std::string_view name = path.substr(2, path.size() - 6);
    if (path[0] == 'c' || path[0] == 'p') return name.size() == 64 && name.find_first_not_of(hex) == name.npos;
    return path[0] == 'b' && name.size() > 17 && name.find_first_not_of(hex) == 16 && name[16] == '-' &&
           name.find_first_not_of("0123456789", 17) == name.npos;
}

}  // namespace larder::internal::site
