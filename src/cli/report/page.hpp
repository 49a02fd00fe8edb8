#pragma once

#include "cli/open.hpp"

#include <string>
#include <string_view>

namespace larder::internal::cli {

/// One HTML file that needs nothing else. It also shows what `console`, the input's listener, has been told.
std::string make_report_page(Input& input, const Console& console, std::string_view title);

/// Whether the file is such a page, from this or any other version.
bool is_report_page(const std::string& path);

}  // namespace larder::internal::cli
