#pragma once

#include <larder/content/cooker.hpp>
#include <larder/content/scanner.hpp>

#include <vector>

namespace larder {

/// What a game adds to the `larder` command. Every subcommand that reads a content folder uses them.
struct CommandOptions {
    std::vector<Scanner> scanners{};

    /// They come after the built-in cookers, and so replace one that has the same name.
    std::vector<Cooker> cookers{};
};

/// The whole `larder` command, as the body of a game's own tool. Takes the arguments of `main`, in UTF-8, and gives its
/// exit status. Help and messages call the tool by the name in `argv[0]`.
///
/// Prints to standard output and standard error, and blocks until the command is done. One thread at a time.
int command_main(int argc, const char* const* argv, const CommandOptions& options = {});

}  // namespace larder
