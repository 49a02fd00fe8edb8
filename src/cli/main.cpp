#include "cli/run.hpp"
#include "core/platform/process.hpp"

#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

larder::internal::cli::Channel channel(std::ostream& stream, std::FILE* file) {
    const bool terminal = larder::internal::is_terminal(file) && environment("TERM") != "dumb";
    return {.stream = stream, .terminal = terminal, .colour = terminal && environment("NO_COLOR").empty()};
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words{argv + (argc > 0 ? 1 : 0), argv + argc};
    return larder::internal::cli::run(words, channel(std::cout, stdout), channel(std::cerr, stderr));
}
