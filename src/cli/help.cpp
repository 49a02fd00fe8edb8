#include "cli/help.hpp"

#include <algorithm>

namespace larder::internal::cli {
namespace {

std::string help_row(std::string_view name, std::size_t width, std::string_view text) {
    return fmt::format("  {:<{}}  {}\n", name, width, text);
}

}  // namespace

std::string usage_of(std::string_view tool, const Command& command) {
    std::string usage = fmt::format("{} {}", tool, command.name);
    bool has_options = false;
    for (const Parameter& parameter : command.parameters) {
        if (parameter.is_operand()) {
            usage += parameter.required ? " " + spelling_of(parameter) : fmt::format(" [{}]", spelling_of(parameter));
        } else if (parameter.required) {
            const std::string_view name = parameter.short_name.empty() ? parameter.name : parameter.short_name;
            usage += fmt::format(" {} {}", name, parameter.placeholder);
        } else {
            has_options = true;
        }
    }
    return has_options ? usage + " [options]" : usage;
}

std::string spelling_of(const Parameter& parameter) {
    std::string spelling{parameter.short_name};
    spelling.append(spelling.empty() ? "" : ", ").append(parameter.name);
    spelling.append(spelling.empty() || parameter.placeholder.empty() ? "" : " ").append(parameter.placeholder);
    return parameter.is_operand() && std::holds_alternative<Parameter::Rest>(parameter.target) ? spelling + "..."
                                                                                               : spelling;
}

std::string general_help(std::string_view tool) {
    std::string help = fmt::format("{0}: {1}\n\nUsage: {0} COMMAND ...\n\nCommands:\n", tool, tool_summary);
    for (const Command& command : commands()) help += help_row(command.name, 10, command.summary);
    help += "\nOptions:\n";
    help += help_row("-h, --help", 10, "Show this help; after a command, its options and examples");
    help += help_row("--version", 10, "Show the version");
    return help + fmt::format(R"(
Example:
  {0} pack content -o build/pack
  {0} load build/pack
  {0} report build/pack -o report.html

Exit status: 0 success, 1 a problem in the data, 2 wrong usage.
)",
                              tool);
}

std::string help_of(std::string_view tool, const Command& command) {
    std::string help = fmt::format("Usage: {}\n\n{}\n", usage_of(tool, command),
                                   wrapped(fmt::format("{}. {}", command.summary, command.details)));
    std::size_t width = 10;
    for (const Parameter& parameter : command.parameters) width = std::max(width, spelling_of(parameter).size());
    for (const Parameter& parameter : command.parameters) {
        help += help_row(spelling_of(parameter), width, parameter.help);
    }
    help += help_row("-h, --help", width, help_option_help);
    help += command.examples.size() == 1 ? "\nExample:\n" : "\nExamples:\n";
    for (const std::string_view example : command.examples) {
        help += fmt::format("  {}{}\n", tool, example.substr(example.find(' ')));
    }
    return help;
}

std::string wrapped(std::string_view text) {
    constexpr std::size_t columns = 80;
    std::string lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.size() <= columns ? columns : text.rfind(' ', columns));
        lines.append(line).append("\n");
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
    return lines;
}

}  // namespace larder::internal::cli
