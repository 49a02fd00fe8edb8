#pragma once

#include <larder/content/codec.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>

#include "content/cook/table.hpp"
#include "content/scanners/scan_as.hpp"
#include "core/glob.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

constexpr std::string_view config_file_name = "larder.toml";
constexpr std::string_view default_bundle_name = "default";
constexpr std::string_view shared_bundle_prefix = "shared/";
constexpr int highest_zstd_level = 22;
constexpr int highest_lz4_level = 12;

using Words = std::vector<std::string_view>;

/// "did you mean ...?" if one of `known` is close to `written`, and otherwise a list of them.
std::string advice_for(std::string_view written, const Words& known);

struct ConfigPattern {
    std::string written;
    std::string literal;  ///< The address that it spells, so that a name with `{` in it can be given as it is.
    Glob glob;
    std::uint32_t line = 0;

    bool matches(std::string_view address) const { return address == literal || glob.matches(address); }
};
using ConfigPatterns = std::vector<ConfigPattern>;

struct BundleConfig {
    std::string name;
    ConfigPatterns include;
    std::optional<Codec> codec;
    std::uint8_t level = 0;  ///< Zero for the default.
    bool on_demand = false;
};

struct LabelConfig {
    std::string name;
    ConfigPatterns include;
};

struct RuleConfig {
    ConfigPatterns from;
    ConfigPatterns needs;
    ConfigPatterns links;
};

struct ScanConfig {
    ConfigPatterns files;
    ScanAs as = ScanAs::paths;
    std::vector<std::string> search;  ///< Folders, as addresses. The content folder itself is empty.
    EdgeKind kind = EdgeKind::link;   ///< For `ScanAs::paths`.
    std::uint32_t search_line = 0;
};

struct CookConfig {
    ConfigPatterns files;
    cook::Table table;
};

/// What `larder.toml` says.
struct ContentConfig {
    std::string path;  ///< Where it is, or would be.
    ConfigPatterns exclude;
    ConfigPatterns allow_missing;
    bool omit_unused = false;
    bool share_duplicates = false;
    std::vector<BundleConfig> bundles;
    std::vector<RuleConfig> rules;
    std::vector<ScanConfig> scans;
    std::vector<CookConfig> cooks;
    std::vector<LabelConfig> labels;

    /// An error or warning that points at a line of the file.
    Error at_line(std::uint32_t line, std::string reason) const;
};

Result<ContentConfig> parse_config(std::string_view text, std::string path);

/// Reads `chosen`, or if that is empty the `larder.toml` in `folder`, which need not exist.
Result<ContentConfig> load_config(const std::string& folder, const std::string& chosen);

}  // namespace larder::internal
