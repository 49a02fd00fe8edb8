#pragma once

#include "cli/command.hpp"
#include "core/text.hpp"

#include <string>
#include <vector>

namespace larder::internal::cli {

/// Tells of the on-demand bundles that a pack was shipped without, if there are any.
inline void report_absent_bundles(const std::vector<std::string>& names, const Arguments& arguments,
                                  const Console& console, JsonWriter& json) {
    if (names.empty()) return;
    if (arguments.json) return json.field("absent_bundles", names);
    console.print("This pack was shipped without {}: {}.", counted(names.size(), "on-demand bundle"), listed(names));
}

}  // namespace larder::internal::cli
