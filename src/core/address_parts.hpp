#pragma once

#include <cstddef>
#include <string_view>

namespace larder::internal {

constexpr std::size_t max_address_size = 4096;

/// Whether `normalize_address` would return `address` as it is. Allocates nothing.
bool is_normal_address(std::string_view address) noexcept;

/// "a/b" for "a/b/c.png"; empty at the root.
constexpr std::string_view folder_of(std::string_view address) noexcept {
    const std::size_t slash = address.rfind('/');
    return address.substr(0, slash == std::string_view::npos ? 0 : slash);
}

/// "c.png" for "a/b/c.png".
constexpr std::string_view file_name_of(std::string_view address) noexcept {
    return address.substr(address.rfind('/') + 1);
}

/// ".png" for "a/b/c.png"; empty if there is none.
constexpr std::string_view extension_of(std::string_view address) noexcept {
    const std::string_view name = file_name_of(address);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos || dot == 0 ? name.substr(name.size()) : name.substr(dot);
}

}  // namespace larder::internal
