#include "content/config_tables.hpp"

#include <larder/core/address.hpp>

#include "content/unicode.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace larder::internal {

void ConfigTables::refuse_line(std::uint32_t line, std::string reason) {
    if (mistake_ && mistake_line_ <= line) return;
    mistake_ = file_.at_line(line, std::move(reason));
    mistake_line_ = line;
}

bool ConfigTables::check_keys(const toml::table& table, const Words& known) {
    const Words top_level{"exclude", "unused", "allow_missing", "share_duplicates"};
    bool all_known = true;
    for (const auto& [key, value] : table) {
        if (std::ranges::find(known, key.str()) != known.end()) continue;
        const bool misplaced = std::ranges::find(top_level, key.str()) != top_level.end();
        refuse(key, "unknown key \"" + std::string{key.str()} + "\"; " +
                        (misplaced ? "it belongs above the first table" : advice_for(key.str(), known)));
        all_known = false;
    }
    return all_known;
}

std::vector<const toml::table*> ConfigTables::tables(const toml::table& root, const std::string& key) {
    std::vector<const toml::table*> found;
    const toml::node* node = root.get(key);
    if (node == nullptr) return found;
    const toml::array* array = node->as_array();
    if (array != nullptr && (array->empty() || array->is_array_of_tables())) {
        for (const toml::node& element : *array) found.push_back(element.as_table());
    } else {
        refuse(*node, "start each " + key + " with [[" + key + "]], in double brackets");
    }
    return found;
}

std::string ConfigTables::choice(const toml::table& table, const std::string& key, const Words& known) {
    const toml::node* node = table.get(key);
    if (node == nullptr) return {};
    const std::string written = node->value_or(std::string{});
    std::string word = ascii_lower(written);
    if (!node->is_string()) {
        refuse(*node, key + " must be a string; " + advice_for({}, known));
    } else if (std::ranges::find(known, word) == known.end()) {
        refuse(*node, key + " cannot be \"" + written + "\"; " + advice_for(written, known));
    }
    return word;
}

void ConfigTables::add_pattern(const toml::node& node, const std::string& key, ConfigPatterns& into) {
    if (!node.is_string()) return refuse(node, key + " must be a string or a list of strings");
    std::string written = node.value_or(std::string{});
    if (std::ranges::any_of(written, [](unsigned char letter) { return letter < ' '; })) {
        return refuse(node, "\"" + printable(written) + "\" holds a control character; write / between folders");
    }
    const std::string text = to_nfc(written);
    Result<Glob> glob = Glob::parse(text);
    if (!glob) return refuse(node, glob.error().reason());
    const Result<std::string> literal = resolve_reference({}, text);
    const bool whole_folder = text.find_first_not_of("./\\") == std::string::npos && !text.starts_with("..");
    if (!literal && !whole_folder) return refuse(node, "\"" + written + "\": " + literal.error().reason());
    into.push_back({std::move(written), literal ? *literal : "", *std::move(glob), node.source().begin.line});
}

ConfigPatterns ConfigTables::patterns(const toml::table& table, const std::string& key) {
    ConfigPatterns found;
    const toml::node* node = table.get(key);
    if (node == nullptr) return found;
    if (const toml::array* array = node->as_array()) {
        for (const toml::node& element : *array) add_pattern(element, key, found);
    } else {
        add_pattern(*node, key, found);
    }
    return found;
}

}  // namespace larder::internal
