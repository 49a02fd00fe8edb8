#pragma once

#include "pack/format.hpp"
#include "site/head.hpp"

#include <string>
#include <string_view>

// Where files lie in a site. None of these needs escaping in a URL.
namespace larder::internal::site {

constexpr std::string_view head_extension = ".head";

/// `stable.head`
std::string head_path(std::string_view channel);
/// `c/<digest>.bin`
std::string catalog_path(const Release& release);
/// `p/<digest>.bin`
std::string patch_path(const EarlierRelease& from);
/// `b/<hash>-<size>.bin`: the bundle's file, byte for byte, so the offsets of its chunks hold.
std::string bundle_path(const pack::BundleRecord& bundle);

/// Whether one of the last three could have given `path`.
bool is_content_path(std::string_view path) noexcept;

}  // namespace larder::internal::site
