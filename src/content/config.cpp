#include "content/config.hpp"

#include <larder/core/address.hpp>

#include "content/config_tables.hpp"
#include "content/cook/table_reader.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/platform/files.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <map>

namespace larder::internal {
namespace {

constexpr std::uint64_t max_config_size = 16U << 20U;
constexpr std::size_t max_config_key_parts = 256;
constexpr std::size_t max_name_size = 255;
constexpr std::size_t max_search_folders = 256;

/// Fills a config from a parsed file.
class ConfigReader : ConfigTables {
public:
    explicit ConfigReader(ContentConfig& config) : ConfigTables(config), config_(config) {}

    std::optional<Error> read(const toml::table& root) {
        check_keys(root, {"exclude", "unused", "allow_missing", "share_duplicates", "bundle", "label", "rule", "scan",
                          "cook"});
        config_.exclude = patterns(root, "exclude");
        config_.allow_missing = patterns(root, "allow_missing");
        config_.omit_unused = choice(root, "unused", {"keep", "omit"}) == "omit";
        if (const toml::node* share = root.get("share_duplicates")) {
            if (!share->is_boolean()) refuse(*share, "share_duplicates must be true or false, without quotes");
            config_.share_duplicates = share->value_or(false);
        }
        for (const toml::table* table : tables(root, "bundle")) read_bundle(*table);
        for (const toml::table* table : tables(root, "label")) read_label(*table);
        for (const toml::table* table : tables(root, "rule")) read_rule(*table);
        for (const toml::table* table : tables(root, "scan")) read_scan(*table);
        for (const toml::table* table : tables(root, "cook"))
            config_.cooks.push_back(cook::read_cook_table(*table, *this));
        return mistake();
    }

private:
    void read_bundle(const toml::table& table) {
        if (!check_keys(table, {"name", "include", "codec", "level", "delivery"})) return;
        const toml::node* name = table.get("name");
        if (name == nullptr) return refuse(table, "this [[bundle]] has no name");
        if (!table.contains("include")) return refuse(table, "this [[bundle]] has no include");
        BundleConfig bundle{to_nfc(name->value_or(std::string{})), patterns(table, "include"), {}};
        if (bundle.name.empty() || bundle.name.size() > max_name_size) {
            return refuse(*name, "a bundle's name must be a string of 1 to 255 bytes");
        }
        if (bundle.name.starts_with(shared_bundle_prefix)) {
            return refuse(*name, "names that start with \"shared/\" are kept for shared bundles");
        }
        if (const auto [first, fresh] = name_lines_.emplace(folded_name(bundle.name), name->source().begin.line);
            !fresh) {
            return refuse(*name, "the name \"" + bundle.name + "\" is taken by the bundle on line " +
                                     std::to_string(first->second));
        }
        if (const std::string codec = choice(table, "codec", {"zstd", "lz4", "none"}); !codec.empty()) {
            bundle.codec = codec == "zstd" ? Codec::zstd : codec == "lz4" ? Codec::lz4 : Codec::none;
        }
        if (const toml::node* level = table.get("level")) read_level(*level, bundle);
        bundle.on_demand = choice(table, "delivery", {"shipped", "on_demand"}) == "on_demand";
        config_.bundles.push_back(std::move(bundle));
    }

    void read_level(const toml::node& node, BundleConfig& bundle) {
        if (bundle.codec == Codec::none) return refuse(node, R"(codec = "none" takes no level)");
        const int highest = bundle.codec == Codec::lz4 ? highest_lz4_level : highest_zstd_level;
        const std::int64_t level = node.is_integer() ? node.as_integer()->get() : 0;
        if (level < 1 || level > highest) {
            return refuse(node, "level must be a whole number from 1 to " + std::to_string(highest));
        }
        bundle.level = static_cast<std::uint8_t>(level);
    }

    void read_label(const toml::table& table) {
        if (!check_keys(table, {"name", "include"})) return;
        const toml::node* name = table.get("name");
        if (name == nullptr) return refuse(table, "this [[label]] has no name");
        if (!table.contains("include")) return refuse(table, "this [[label]] has no include");
        LabelConfig label{to_nfc(name->value_or(std::string{})), patterns(table, "include")};
        if (label.name.empty() || label.name.size() > max_name_size) {
            return refuse(*name, "a label's name must be a string of 1 to 255 bytes");
        }
        const std::string& first = label_spellings_.emplace(folded_name(label.name), label.name).first->second;
        if (first != label.name) {
            return refuse(*name, "the labels \"" + first + "\" and \"" + label.name + "\" differ only in letter case");
        }
        config_.labels.push_back(std::move(label));
    }

    void read_rule(const toml::table& table) {
        if (!check_keys(table, {"from", "needs", "links"})) return;
        if (!table.contains("from")) return refuse(table, "this [[rule]] has no from");
        if (table.size() == 1) return refuse(table, "this [[rule]] has neither needs nor links");
        config_.rules.push_back({patterns(table, "from"), patterns(table, "needs"), patterns(table, "links")});
    }

    void add_search_folder(const toml::node& node, ScanConfig& scan) {
        const std::string written = node.value_or(std::string{});
        if (!node.is_string()) return refuse(node, "search must be a string or a list of strings");
        if (written.find_first_of("*?") != std::string::npos) {
            return refuse(node, "\"" + written + "\": search takes folders, not patterns");
        }
        if (std::ranges::any_of(written, [](unsigned char letter) { return letter < ' '; })) {
            return refuse(node, "\"" + printable(written) + "\" holds a control character; write / between folders");
        }
        const Result<std::string> inside = resolve_reference({}, to_nfc(written) + "/x");
        if (!inside) return refuse(node, "\"" + written + "\" is not a folder inside the content folder");
        scan.search.emplace_back(folder_of(*inside));
    }

    void read_scan(const toml::table& table) {
        if (!check_keys(table, {"files", "as", "search", "kind"})) return;
        if (!table.contains("files")) return refuse(table, "this [[scan]] has no files");
        if (!table.contains("as"))
            return refuse(table, R"(this [[scan]] has no as; for any format, write as = "paths")");
        ScanConfig& scan = config_.scans.emplace_back();
        scan.files = patterns(table, "files");
        const Words formats{scan_as_names.begin(), scan_as_names.end()};
        const auto format = std::ranges::find(formats, choice(table, "as", formats));
        if (format != formats.end()) scan.as = static_cast<ScanAs>(format - formats.begin());
        if (choice(table, "kind", {"link", "need"}) == "need") scan.kind = EdgeKind::need;
        if (const toml::node* kind = table.get("kind"); kind != nullptr && scan.as != ScanAs::paths) {
            refuse(*kind, R"(kind goes with as = "paths"; a built-in format knows its own needs and links)");
        }
        const toml::node* search = table.get("search");
        if (search == nullptr) return;
        scan.search_line = search->source().begin.line;
        if (!search->is_array()) return add_search_folder(*search, scan);
        if (search->as_array()->size() > max_search_folders) return refuse(*search, "search takes at most 256 folders");
        for (const toml::node& folder : *search->as_array()) add_search_folder(folder, scan);
    }

    ContentConfig& config_;
    std::map<std::string, std::uint32_t> name_lines_;
    std::map<std::string, std::string> label_spellings_;  ///< By folded name.
};

/// The first line that may hold a key of so many parts that the parser's recursion would exhaust the stack, or zero.
std::uint32_t line_of_deep_key(std::string_view text) {
    std::uint32_t line = 1;
    std::size_t dots = 0;
    char quote = 0;
    for (const char letter : text) {
        if (letter == '\n') ++line;
        if (letter == '\n' || letter == quote) {
            quote = 0;
        } else if (quote == 0 && (letter == '"' || letter == '\'' || letter == '#')) {
            quote = letter == '#' ? '\n' : letter;
        }
        dots = letter == '\n' ? 0 : dots + (letter == '.' && quote == 0 ? 1 : 0);
        if (dots > max_config_key_parts) return line;
    }
    return 0;
}

/// The folder's config in whatever letter case it has, so that every system reads the same one.
std::string find_config(const std::string& folder) {
    std::string path = join_path(folder, config_file_name);
    if (file_status(path)) return path;
    if (const Result<std::vector<FolderEntry>> entries = list_folder(folder)) {
        for (const FolderEntry& entry : *entries) {
            if (ascii_lower(entry.name) == config_file_name) return join_path(folder, entry.name);
        }
    }
    return {};
}

}  // namespace

std::string advice_for(std::string_view written, const Words& known) {
    const std::string_view closest = closest_word(written, known);
    if (!closest.empty()) return "did you mean \"" + std::string{closest} + "\"?";
    std::string advice = "expected one of ";
    for (const std::string_view word : known) advice.append(word == *known.begin() ? "" : ", ").append(word);
    return advice;
}

Error ContentConfig::at_line(std::uint32_t line, std::string reason) const {
    return {ErrorCode::invalid_content, "line " + std::to_string(line) + ": " + std::move(reason), path};
}

Result<ContentConfig> parse_config(std::string_view text, std::string path) {
    ContentConfig config;
    config.path = std::move(path);
    std::string storage;
    std::string source{as_utf8(text, storage)};
    if (source.find('\n') == std::string::npos) std::ranges::replace(source, '\r', '\n');
    if (const std::uint32_t line = line_of_deep_key(source)) return config.at_line(line, "a key has over 256 parts");
    try {
        if (std::optional<Error> mistake = ConfigReader{config}.read(toml::parse(source))) return *std::move(mistake);
    } catch (const toml::parse_error& error) {
        std::string reason{error.description()};
        if (!reason.empty()) reason[0] = ascii_lower(reason[0]);
        if (reason.find("escape sequence") != std::string::npos) reason += "; write / between folders";
        return config.at_line(error.source().begin.line, std::move(reason));
    }
    return config;
}

Result<ContentConfig> load_config(const std::string& folder, const std::string& chosen) {
    const std::string path = chosen.empty() ? find_config(folder) : chosen;
    if (path.empty()) return parse_config({}, join_path(folder, config_file_name));
    if (const Result<FileStatus> status = file_status(path); status && status->size > max_config_size) {
        return Error{ErrorCode::limit_exceeded, "a config file may be at most 16 MiB", path};
    }
    const Result<Bytes> text = read_file(path);
    if (!text) return text.error();
    return parse_config(text->text(), path);
}

}  // namespace larder::internal
