#pragma once

#include <larder/core/result.hpp>

#include <string>
#include <string_view>
#include <vector>

// Tells what a path is for, so that a mix-up of arguments is refused before anything is written. These block.
namespace larder::internal::publishing {

bool is_url(std::string_view text) noexcept;

/// The channels whose heads lie in `folder`, sorted. It is a site if there is one.
std::vector<std::string> channels_in(const std::string& folder);

/// Whether the file starts as a head, a published catalog or a patch does.
bool is_site_file(const std::string& path);

/// Whether the file is short and holds a key in its text form.
bool holds_private_key(const std::string& path);
bool holds_public_key(const std::string& path);

/// The site that `path` is or lies in, by the heads in the folders above it; empty if there is none.
std::string site_around(const std::string& path);

/// Fails if `path` is a URL or a file, or is a folder of content or of private keys. `purpose` is such as "a site".
Result<void> check_output_folder(const std::string& path, std::string_view purpose);

}  // namespace larder::internal::publishing
