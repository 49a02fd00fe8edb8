#pragma once

#include <larder/core/result.hpp>

#include <string_view>

namespace larder::internal::zip {

/// The characters for the bytes from 0x80 up. Fails with `invalid_argument`, and the choices, for an unknown page.
Result<std::u16string_view> upper_half_of(unsigned code_page);

}  // namespace larder::internal::zip
