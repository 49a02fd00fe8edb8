#pragma once

#include <larder/command.hpp>
#include <larder/core/result.hpp>

#include "cli/console.hpp"
#include "cli/json_writer.hpp"

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace larder::internal::cli {

/// What was typed. Each command uses the few that it has parameters for.
struct Arguments {
    std::string path;
    std::string new_path;
    std::string address;
    std::vector<std::string> addresses;
    std::string output;
    std::string codec = "zstd";
    std::string config;
    std::string platform;
    std::vector<std::string> cook_caches;
    std::vector<std::string> bases;
    std::string updates;
    std::string key;
    std::string trust;
    std::string channel = "stable";
    std::string shipped_pack;
    std::uint64_t rate_limit = 0;
    unsigned keep = 3;
    unsigned forget = 0;
    unsigned min_release = 1;
    unsigned jobs = 0;
    unsigned limit = 20;
    bool strict = false;
    bool allow_run = false;
    bool force = false;
    bool one_file = false;
    bool bundles = false;
    bool shipped = false;
    bool all = false;
    bool stable_names = false;
    bool dry_run = false;
    bool json = false;

    CommandOptions game;  ///< Not typed: what the tool was built with.
};

/// An operand or an option. The parser and the help are made from these. A test holds manuals/ to them.
struct Parameter {
    using Flag = bool Arguments::*;
    using Text = std::string Arguments::*;
    using Number = unsigned Arguments::*;
    using Size = std::uint64_t Arguments::*;  ///< Bytes, which may end in K, M or G.
    using Rest = std::vector<std::string> Arguments::*;

    std::variant<Flag, Text, Number, Size, Rest> target;
    std::string_view name{};         ///< Such as "--output"; empty for an operand.
    std::string_view short_name{};   ///< Such as "-o".
    std::string_view placeholder{};  ///< Such as "DIR"; empty for a flag.
    std::string_view help{};
    bool required = false;
    bool is_path = false;
    std::vector<std::string> choices{};

    bool is_operand() const { return name.empty(); }
};

/// Prints text, or with `arguments.json` adds fields to the open object. Returns an error only if it cannot go on.
using RunCommand = Result<void>(const Arguments& arguments, Console& console, JsonWriter& json);

struct Command {
    std::string_view name;
    std::string_view summary;
    std::string_view details;
    std::vector<std::string_view> examples;
    std::vector<Parameter> parameters;
    RunCommand* run;
};

std::span<const Command> commands();
/// Those of them that sign, publish and download.
std::vector<Command> site_commands();

RunCommand run_pack, run_ls, run_load, run_extract, run_verify, run_why, run_dups, run_diff, run_graph, run_report;
RunCommand run_keygen, run_publish, run_fetch, run_update;

}  // namespace larder::internal::cli
