#pragma once

#include "cli/command.hpp"

#include <vector>

namespace larder::internal::cli {

/// Gives each command --platform, --allow-run and --cook-cache, since each can take a content folder.
std::vector<Command> with_cook_flags(std::vector<Command> all);

/// What those flags and the tool's cookers come to. While files are cooked, the options show a bar on `console`.
Result<CookOptions> cook_options(const Arguments& arguments, Console& console);

}  // namespace larder::internal::cli
