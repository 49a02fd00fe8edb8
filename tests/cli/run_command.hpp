#pragma once

#include "pack/sample.hpp"

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace larder::test {

using Json = nlohmann::json;

struct CommandOutcome {
    int status = 0;
    std::string out;
    std::string err;

    Json json() const;
};

/// Runs the `larder` command in this process. `terminal` is what both of its streams claim to be.
CommandOutcome run_command(const std::vector<std::string>& words, bool terminal = false);

/// The result of the command with `--json`. The test fails unless it exits with `status`.
Json run_for_json(std::vector<std::string> words, int status = 0);

/// Whether the command exited with `status`, and said `words` on standard error.
::testing::AssertionResult refused(const CommandOutcome& outcome, int status, std::string_view words);

::testing::AssertionResult mentions(std::string_view text, std::string_view words);

/// Every file below `folder`, by relative path.
Files files_below(const std::string& folder);

/// Two levels that share a tileset, with a stale reference, a recovered one, a duplicate and an unused file.
Files small_game();

/// A project whose content has been packed by the command.
struct PackedProject : Project {
    explicit PackedProject(const Files& files = small_game());

    /// The path of the bundle's file.
    std::string bundle_file(std::string_view name) const;
};

}  // namespace larder::test
