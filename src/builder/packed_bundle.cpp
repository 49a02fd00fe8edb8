#include "builder/packed_bundle.hpp"

#include "core/text.hpp"

namespace larder::internal::builder {

std::string PackedBundle::file_name() const {
    constexpr std::size_t longest_slug = 32;
    std::string slug;
    for (const char letter : ascii_lower(name)) {
        if (slug.size() == longest_slug) break;
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            slug += letter;
        } else if (!slug.empty() && !slug.ends_with('-')) {
            slug += '-';
        }
    }
    if (slug.empty()) slug = "bundle";
    if (!slug.ends_with('-')) slug += '-';
    return slug + to_hex(hash) + std::string{pack::bundle_extension};
}

}  // namespace larder::internal::builder
