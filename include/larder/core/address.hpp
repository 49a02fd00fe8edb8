#pragma once

#include <larder/core/result.hpp>

#include <string>
#include <string_view>

namespace larder {

/// The one spelling of an address: relative UTF-8 with `/`, and no `.`, `..` or empty part. Fails with
/// `invalid_address` when it is empty, absolute, above the root, not UTF-8, or over 4,096 bytes. Any thread.
Result<std::string> normalize_address(std::string_view address);

/// The address that `reference` names when written in the asset `from`: relative to that asset's folder, or to the
/// root with a leading `/`. A last `\r`, which `getline` leaves on a line of a CRLF file, is ignored. Any thread.
Result<std::string> resolve_reference(std::string_view from, std::string_view reference);

}  // namespace larder
