#pragma once

#include "cli/command.hpp"

#include <string>
#include <string_view>

namespace larder::internal::cli {

constexpr std::string_view tool_summary = "pack, inspect and check a game's content";
constexpr std::string_view help_option_help = "Show this help";

/// Such as "larder why PATH ADDRESS [options]".
std::string usage_of(std::string_view tool, const Command& command);

/// Such as "-o, --output DIR" or "ADDRESS...".
std::string spelling_of(const Parameter& parameter);

std::string general_help(std::string_view tool);
std::string help_of(std::string_view tool, const Command& command);

/// `text` in lines of at most 80 columns, each ended.
std::string wrapped(std::string_view text);

}  // namespace larder::internal::cli
