#include "content/cook/table_reader.hpp"

#include "content/cook/command.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace larder::internal::cook {
namespace {

constexpr double longest_timeout = 24 * 60 * 60;

/// A lone string counts as a list of one.
std::optional<std::vector<std::string>> strings_in(const toml::node& node) {
    if (node.is_string()) return std::vector{node.value_or(std::string{})};
    const toml::array* array = node.as_array();
    if (array == nullptr || (!array->empty() && !array->is_homogeneous(toml::node_type::string))) return {};
    std::vector<std::string> strings;
    for (const toml::node& element : *array) strings.push_back(element.value_or(std::string{}));
    return strings;
}

std::optional<CookSetting::Value> setting_in(const toml::node& node) {
    if (node.is_boolean()) return node.as_boolean()->get();
    if (node.is_integer()) return node.as_integer()->get();
    if (node.is_floating_point()) return node.as_floating_point()->get();
    if (node.is_string()) return node.as_string()->get();
    if (std::optional<std::vector<std::string>> strings = strings_in(node)) return *std::move(strings);
    return {};
}

void read_with(const toml::table& written, ConfigTables& reader, Table& table) {
    const toml::node& with = *written.get("with");
    table.with = with.value_or(std::string{});
    if (ascii_lower(table.with) == no_cooker) table.with = no_cooker;
    if (table.with.empty()) reader.refuse(with, R"(with must be a cooker's name, such as "texture", or "none")");
    for (const std::string key : {"format", "timeout"}) {
        if (const toml::node* node = written.get(key)) {
            reader.refuse(*node, key + " goes with run; a cooker's own keys go in settings = { ... }");
        }
    }
    const toml::node* settings = written.get("settings");
    if (settings == nullptr) return;
    if (!settings->is_table()) return reader.refuse(*settings, "settings must be a table, such as { mips = true }");
    if (table.with == no_cooker) return reader.refuse(*settings, R"(with = "none" takes no settings)");
    for (const auto& [key, node] : *settings->as_table()) {
        std::optional<CookSetting::Value> value = setting_in(node);
        if (!value) {
            reader.refuse(node,
                          std::string{key.str()} + " must be true, false, a number, a string or a list of strings");
            continue;
        }
        table.settings.push_back({std::string{key.str()}, *std::move(value), node.source().begin.line});
    }
    std::ranges::stable_sort(table.settings, {}, &WrittenSetting::line);
}

void read_run(const toml::table& written, ConfigTables& reader, Table& table) {
    const toml::node& run = *written.get("run");
    std::optional<std::vector<std::string>> arguments = strings_in(run);
    std::string mistake =
        arguments ? check_command(*arguments) : "run must be a list of strings; put numbers in quotes";
    if (!mistake.empty()) return reader.refuse(run, std::move(mistake));
    table.run = *std::move(arguments);
    if (const toml::node* settings = written.get("settings")) {
        reader.refuse(*settings, "settings goes with a cooker; give a command its options in run");
    }
    if (const toml::node* format = written.get("format")) {
        table.format = ascii_lower(format->value_or(std::string{}));
        if (table.format.starts_with('.')) table.format.erase(0, 1);
        if (table.format.empty() || !is_format_name(table.format)) {
            reader.refuse(*format, R"(format must be a short name such as "spv": up to 32 of a-z, 0-9 and .+-_)");
        }
    }
    if (const toml::node* timeout = written.get("timeout")) {
        const double seconds = timeout->is_number() ? timeout->value_or(0.0) : 0.0;
        const bool in_range = seconds > 0 && seconds <= longest_timeout;
        if (!in_range) reader.refuse(*timeout, "timeout must be a number of seconds, above 0 and up to 86400");
        table.timeout = std::chrono::duration<double>{seconds};
    }
}

}  // namespace

CookConfig read_cook_table(const toml::table& table, ConfigTables& reader) {
    if (!reader.check_keys(table, {"files", "with", "settings", "run", "format", "timeout", "platforms"})) return {};
    CookConfig cook{reader.patterns(table, "files"), {.line = table.source().begin.line}};
    if (!table.contains("files")) reader.refuse(table, "this [[cook]] has no files");
    if (table.contains("with") == table.contains("run")) {
        reader.refuse(table, table.contains("run") ? "this [[cook]] has both with and run"
                                                   : "this [[cook]] has neither with nor run");
    } else if (table.contains("with")) {
        read_with(table, reader, cook.table);
    } else {
        read_run(table, reader, cook.table);
    }
    if (const toml::node* platforms = table.get("platforms")) {
        const std::vector<std::string> names = strings_in(*platforms).value_or(std::vector<std::string>{});
        if (names.empty() || std::ranges::count(names, "") > 0) {
            reader.refuse(*platforms, "platforms must be a list of names; leave it out to mean all");
        }
        for (const std::string& name : names) cook.table.platforms.push_back(ascii_lower(name));
    }
    return cook;
}

}  // namespace larder::internal::cook
