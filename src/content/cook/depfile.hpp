#pragma once

#include <larder/core/result.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::cook {

/// The prerequisites of every rule in a Make-style depfile, as compilers write one. A backslash escapes only a space,
/// `#`, `:` or the line's end, so Windows paths need no more. Fails on a line that is no rule.
Result<std::vector<std::string>> parse_depfile(std::string_view file);

}  // namespace larder::internal::cook
