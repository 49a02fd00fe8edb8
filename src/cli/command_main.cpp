#include <larder/command.hpp>

#include "cli/environment.hpp"
#include "cli/run.hpp"
#include "core/platform/process.hpp"
#include "core/text.hpp"

#include <iostream>
#include <string>
#include <string_view>
#include <vector>

namespace larder {
namespace internal::cli {
namespace {

Channel channel(std::ostream& stream, std::FILE* file) {
    const bool terminal = is_terminal(file) && environment("TERM") != "dumb";
    return {.stream = stream, .terminal = terminal, .colour = terminal && environment("NO_COLOR").empty()};
}

std::string program_name(std::string_view path) {
    constexpr std::string_view suffix = ".exe";
    path.remove_prefix(path.find_last_of("/\\") + 1);
    if (ascii_lower(path).ends_with(suffix)) path.remove_suffix(suffix.size());
    return path.empty() ? Tool{}.name : printable(path);
}

}  // namespace
}  // namespace internal::cli

int command_main(int argc, const char* const* argv, const CommandOptions& options) {
    using namespace internal::cli;
    const std::vector<std::string> words{argv + (argc > 0 ? 1 : 0), argv + argc};
    return run(words, channel(std::cout, stdout), channel(std::cerr, stderr),
               {program_name(argc > 0 ? argv[0] : ""), options});
}

}  // namespace larder
