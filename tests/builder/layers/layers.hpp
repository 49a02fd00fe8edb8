#pragma once

#include "pack/sample.hpp"

#include <larder/content/folder.hpp>

#include <algorithm>

namespace larder::test {

using Texts = std::vector<std::string>;
using Sources = std::vector<std::shared_ptr<Source>>;

inline std::string with_commas(const Texts& texts) {
    std::string joined;
    for (const std::string& text : texts) joined.append(joined.empty() ? "" : ",").append(text);
    return joined;
}

inline Texts addresses_in(Source& source) {
    Texts addresses;
    source.list([&](const AssetInfo& asset) { addresses.push_back(asset.address); });
    return addresses;
}

/// A line for each asset: "address in bundle [labels] {included by} reference>target", with "~" for a recovered edge,
/// and "?expected".
inline Texts outline_of(Source& source) {
    Texts lines;
    source.list([&](const AssetInfo& asset) {
        std::string line = asset.address + " in " + asset.bundle;
        if (!asset.labels.empty()) line += " [" + with_commas(asset.labels) + "]";
        if (!asset.included_by.empty()) line += " {" + with_commas(asset.included_by) + "}";
        const std::vector<Edge> edges = *source.edges(asset.address);
        for (const Edge& edge : edges) {
            line += " " + edge.reference + (edge.recovered ? "~" : ">") + edge.target;
            if (!edge.expected.empty()) line += "?" + edge.expected;
        }
        lines.push_back(line);
    });
    return lines;
}

/// Builds the project, and gives its pack's outline, which the folder must have too.
inline Texts built_outline(Project& project, const Sources& bases = {}, const CookOptions& cook = {}) {
    project.warnings.clear();
    const Result<BuildReport> report = project.build({.cook = cook, .bases = bases});
    if (!report) return {"error: " + report.error().message()};
    const auto folder =
        open_folder(project.content,
                    {.scanners = {refs_scanner()}, .on_warning = [](const Error&) {}, .cook = cook, .bases = bases});
    const Texts packed = outline_of(*project.open());
    EXPECT_EQ(outline_of(**folder), packed);
    return packed;
}

}  // namespace larder::test
