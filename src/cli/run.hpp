#pragma once

#include <larder/command.hpp>

#include "cli/console.hpp"

#include <span>
#include <string>

namespace larder::internal::cli {

/// The `larder` command itself, or a game's own.
struct Tool {
    std::string name = "larder";
    CommandOptions game{};
};

/// The whole `larder` command. `words` are its UTF-8 arguments, without the program's name. Gives the exit status.
int run(std::span<const std::string> words, Channel out, Channel err, const Tool& tool = {});

}  // namespace larder::internal::cli
