#pragma once

#include "cli/input.hpp"

#include <string>
#include <string_view>

namespace larder::internal::cli {

/// One HTML file that needs nothing else. It also shows what the input's console has been told.
std::string make_report_page(Input& input, std::string_view title);

}  // namespace larder::internal::cli
