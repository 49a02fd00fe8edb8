#pragma once

#include "cli/command.hpp"

#include <optional>
#include <span>
#include <string>

namespace larder::internal::cli {

/// Reads the words that follow the command's name. Empty if they ask for help; an error is wrong usage.
Result<std::optional<Arguments>> parse_arguments(const Command& command, std::span<const std::string> words);

/// Says that `word` is no `what` (such as "option"), and which of `known` it is near to.
Error unknown_word(std::string_view what, std::string_view word, std::span<const std::string_view> known);

}  // namespace larder::internal::cli
