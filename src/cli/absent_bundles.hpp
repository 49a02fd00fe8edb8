#pragma once

#include "cli/command.hpp"
#include "cli/open.hpp"
#include "core/text.hpp"

#include <algorithm>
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

/// Every asset but those in such bundles, which it tells of.
inline std::vector<AssetInfo> list_present_assets(Input& input, const Arguments& arguments, const Console& console,
                                                  JsonWriter& json) {
    std::vector<AssetInfo> assets = list_assets(*input.source());
    const std::vector<std::string> absent = input.absent_bundles();
    std::erase_if(assets, [&](const AssetInfo& asset) { return std::ranges::binary_search(absent, asset.bundle); });
    report_absent_bundles(absent, arguments, console, json);
    return assets;
}

}  // namespace larder::internal::cli
