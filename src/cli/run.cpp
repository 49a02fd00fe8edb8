#include "cli/run.hpp"

#include "cli/help.hpp"
#include "cli/parse.hpp"

#include <exception>
#include <new>

namespace larder::internal::cli {
namespace {

constexpr int exit_success = 0;
constexpr int exit_bad_data = 1;
constexpr int exit_wrong_usage = 2;

Result<const Command*> find_command(std::string_view name) {
    std::vector<std::string_view> known = {"help", "--help", "--version"};
    for (const Command& command : commands()) {
        if (command.name == name) return &command;
        known.push_back(command.name);
    }
    return unknown_word("command", name, known);
}

Result<void> run_guarded(const Command& command, const Arguments& arguments, Console& console, JsonWriter& json) {
    try {
        return command.run(arguments, console, json);
    } catch (const std::bad_alloc&) {
        return Error{ErrorCode::limit_exceeded, "out of memory", arguments.path};
    } catch (const std::exception& failure) {
        return Error{ErrorCode::io, failure.what(), arguments.path};
    }
}

int execute(const Command& command, const Arguments& arguments, Console& console) {
    JsonWriter json{console.out()};
    const auto work = [&] { console.check(run_guarded(command, arguments, console, json)); };
    if (arguments.json) {
        json.object([&] {
            work();
            json.field("warnings", console.warnings());
            json.field("errors", console.errors());
        });
    } else {
        work();
    }
    if (!console.out().flush()) console.fail({ErrorCode::io, "cannot write", "standard output"});
    return console.errors().empty() ? exit_success : exit_bad_data;
}

int show(std::string_view text, Console& console) {
    console.out() << text;
    return exit_success;
}

}  // namespace

int run(std::span<const std::string> words, Channel out, Channel err, const Tool& tool) {
    Console console{out, err};
    if (words.empty()) {
        err.stream << general_help(tool.name);
        return exit_wrong_usage;
    }
    if (words[0] == "--version") return show("larder " LARDER_VERSION "\n", console);
    const bool wants_help = words[0] == "help" || words[0] == "--help" || words[0] == "-h";
    if (wants_help && words.size() == 1) return show(general_help(tool.name), console);

    const Result<const Command*> found = find_command(words[wants_help ? 1 : 0]);
    if (!console.check(found)) {
        err.stream << fmt::format("\"{} --help\" lists the commands.\n", tool.name);
        return exit_wrong_usage;
    }
    const Command& command = **found;
    if (wants_help) return show(help_of(tool.name, command), console);

    Result<std::optional<Arguments>> arguments = parse_arguments(command, words.subspan(1));
    if (!console.check(arguments)) {
        err.stream << fmt::format("Usage: {}\n\"{} {} --help\" says more.\n", usage_of(tool.name, command), tool.name,
                                  command.name);
        return exit_wrong_usage;
    }
    if (!*arguments) return show(help_of(tool.name, command), console);
    (*arguments)->game = tool.game;
    return execute(command, **arguments, console);
}

}  // namespace larder::internal::cli
