#pragma once

#include "cli/console.hpp"

#include <span>
#include <string>

namespace larder::internal::cli {

/// The whole `larder` command. `words` are its UTF-8 arguments, without the program's name. Gives the exit status.
int run(std::span<const std::string> words, Channel out, Channel err);

}  // namespace larder::internal::cli
