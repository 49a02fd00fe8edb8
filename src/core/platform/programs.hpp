#pragma once

#include <larder/core/result.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Starting other programs. It is compiled into the content module, so that a shipped game has none of it.
namespace larder::internal {

/// The file that `name` stands for: relative to `folder` if it has a `/`, and otherwise on the PATH, whose relative
/// entries are ignored. Fails with `not_found`, or with `unsupported` for what only a shell could run.
Result<std::string> find_program(const std::string& name, const std::string& folder);

struct ProgramRun {
    std::string program;                 ///< From `find_program`.
    std::vector<std::string> arguments;  ///< The first is the program's name. They reach it unchanged.
    std::string folder;                  ///< Its working folder.

    /// Given what the program writes to its standard output and error. Its input is empty.
    std::function<void(std::string_view)> on_output;
    /// Asked many times a second. True kills the program.
    std::function<bool()> should_stop;
};

struct ProgramEnd {
    enum class Way : std::uint8_t { exited, crashed, stopped };

    Way way = Way::exited;
    std::uint32_t code = 0;  ///< The exit code, or the signal or exception.
};

/// Blocks until the program has ended, and kills whatever it started. They are killed too if this process dies.
/// Fails if it cannot be started. Any thread.
Result<ProgramEnd> run_program(const ProgramRun& run);

}  // namespace larder::internal
