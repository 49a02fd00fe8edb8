#include "cli/parse.hpp"

#include "core/suggest.hpp"
#include "core/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>

namespace larder::internal::cli {
namespace {

Error wrong_usage(std::string reason) {
    return {ErrorCode::invalid_argument, std::move(reason)};
}

/// How a message names a parameter.
std::string_view title_of(const Parameter& parameter) {
    return parameter.is_operand() ? parameter.placeholder : parameter.name;
}

/// Such as "1500", "500K", "2 MiB" or "1gb". Each step is 1,024.
std::optional<std::uint64_t> parse_size(std::string_view text) {
    std::uint32_t number = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    if (parsed.ec != std::errc{}) return std::nullopt;
    std::string unit = ascii_lower(text.substr(static_cast<std::size_t>(parsed.ptr - text.data())));
    std::erase(unit, ' ');
    if (unit.empty() || unit == "b") return number;
    const std::size_t step = std::string_view{"kmg"}.find(unit[0]);
    unit.erase(0, 1);
    if (step == std::string_view::npos || !(unit.empty() || unit == "b" || unit == "ib")) return std::nullopt;
    return std::uint64_t{number} << (10 * (step + 1));
}

Result<void> store_value(const Parameter& parameter, const std::string& value, Arguments& arguments) {
    const auto refuse = [&](std::string_view expected) {
        return wrong_usage(fmt::format(R"({} takes {}, not "{}")", title_of(parameter), expected, value));
    };
    if (value.empty()) return wrong_usage(fmt::format("{} is empty", title_of(parameter)));
    if (!parameter.choices.empty() && std::ranges::count(parameter.choices, value) == 0) {
        return refuse("one of " + listed(parameter.choices));
    }
    if (const auto* number = std::get_if<Parameter::Number>(&parameter.target)) {
        const char* end = value.data() + value.size();
        const auto parsed = std::from_chars(value.data(), end, arguments.**number);
        if (parsed.ec != std::errc{} || parsed.ptr != end) return refuse("a whole number from 0 up");
    } else if (const auto* size = std::get_if<Parameter::Size>(&parameter.target)) {
        const std::optional<std::uint64_t> bytes = parse_size(value);
        if (!bytes) return refuse("a whole number of bytes, which may end in K, M or G");
        arguments.** size = *bytes;
    } else if (const auto* rest = std::get_if<Parameter::Rest>(&parameter.target)) {
        (arguments.**rest).push_back(value);
    } else {
        arguments.*std::get<Parameter::Text>(parameter.target) = value;
    }
    return {};
}

/// Operands are left over rather than declared, because CLI11 would split a name in square brackets as a list.
void declare_options(CLI::App& app, const Command& command, Arguments& arguments) {
    app.allow_extras()->allow_windows_style_options(false);
    for (const Parameter& parameter : command.parameters) {
        if (parameter.is_operand()) continue;
        std::string names{parameter.short_name};
        names.append(names.empty() ? "" : ",").append(parameter.name);
        if (const auto* flag = std::get_if<Parameter::Flag>(&parameter.target)) {
            app.add_flag(names, arguments.**flag);
        } else {
            CLI::Option* option = app.add_option(names)->type_name(std::string{parameter.placeholder});
            std::holds_alternative<Parameter::Rest>(parameter.target) ? option->take_all() : option->take_last();
        }
    }
}

/// What is left once the options are taken, the last first.
Result<std::vector<std::string>> operands_among(const std::vector<std::string>& left_over, const Command& command) {
    std::vector<std::string> operands;
    bool options_ended = false;
    for (const std::string& word : left_over) {
        if (options_ended || word.size() < 2 || word[0] != '-') {
            operands.push_back(word);
        } else if (word == "--") {
            options_ended = true;
        } else {
            std::vector<std::string_view> known = {"--help"};
            for (const Parameter& parameter : command.parameters) {
                if (!parameter.is_operand()) known.push_back(parameter.name);
            }
            return unknown_word("option", word.substr(0, word.find('=')), known);
        }
    }
    std::ranges::reverse(operands);
    return operands;
}

std::vector<std::string> take_values(const CLI::App& app, const Parameter& parameter,
                                     std::vector<std::string>& operands) {
    if (std::holds_alternative<Parameter::Flag>(parameter.target)) return {};
    if (!parameter.is_operand()) return app.get_option(std::string{parameter.name})->results();
    const bool takes_all = std::holds_alternative<Parameter::Rest>(parameter.target);
    std::vector<std::string> values;
    for (; !operands.empty() && (takes_all || values.empty()); operands.pop_back()) values.push_back(operands.back());
    return values;
}

}  // namespace

Error unknown_word(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
    const std::string_view meant = closest_word(word, known);
    const std::string suggestion = meant.empty() ? "" : fmt::format(R"(; did you mean "{}"?)", meant);
    return wrong_usage(fmt::format(R"(unknown {} "{}"{})", what, word, suggestion));
}

Result<std::optional<Arguments>> parse_arguments(const Command& command, std::span<const std::string> words) {
    Arguments arguments;
    CLI::App app;
    declare_options(app, command, arguments);
    try {
        app.parse(std::vector<std::string>{words.rbegin(), words.rend()});
    } catch (const CLI::CallForHelp&) {
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return wrong_usage(error.what());
    }

    Result<std::vector<std::string>> operands = operands_among(app.remaining(), command);
    if (!operands) return operands.error();
    for (const Parameter& parameter : command.parameters) {
        const std::vector<std::string> values = take_values(app, parameter, *operands);
        if (values.empty() && parameter.required) return wrong_usage(fmt::format("{} is missing", title_of(parameter)));
        for (const std::string& value : values) {
            if (auto stored = store_value(parameter, value, arguments); !stored) return stored.error();
        }
    }
    if (!operands->empty()) return wrong_usage(fmt::format(R"(one argument too many: "{}")", operands->back()));
    return arguments;
}

}  // namespace larder::internal::cli
