#include "cli/command.hpp"

#include "cli/cook_flags.hpp"
#include "cli/parameters.hpp"

namespace larder::internal::cli {
namespace {

Parameter any_path() {
    return path_operand(&Arguments::path, "PATH", "A pack, a content folder or zip, or a Unity build folder or bundle");
}

Parameter some_addresses(std::string_view help) {
    return {.target = &Arguments::addresses, .placeholder = "ADDRESS", .help = help};
}

Parameter base_option() {
    return {
        &Arguments::bases, "--base", "", "PATH", "What this is a mod of; may be repeated, lowest first", false, true};
}

Command pack_command() {
    return {"pack",
            "Build or update a pack",
            "Finds what each file refers to, plans the bundles and compresses them. Only what changed is done again, "
            "and a build that fails leaves the earlier pack whole.",
            {"larder pack content -o build/pack", "larder pack content -o build/pack --codec lz4 --strict",
             "larder pack mod -o mod.pack --one-file --base build/pack"},
            {path_operand(&Arguments::path, "CONTENT", "The content folder, or a zip of it"),
             output_option("OUT", "The folder of the pack, or its file"),
             flag_option(&Arguments::one_file, "--one-file", "Write the pack as one file"),
             base_option(),
             {.target = &Arguments::codec,
              .name = "--codec",
              .placeholder = "CODEC",
              .help = "zstd (the default, smallest), lz4 (fast to read) or none",
              .choices = {"zstd", "lz4", "none"}},
             jobs_option(),
             {.target = &Arguments::config,
              .name = "--config",
              .placeholder = "FILE",
              .help = "Read this in place of CONTENT/larder.toml",
              .is_path = true},
             flag_option(&Arguments::strict, "--strict", "Fail on any warning, such as a stale reference"),
             flag_option(&Arguments::force, "--force", "Rebuild a pack that a tool with other formats made"),
             json_option()},
            run_pack};
}

Command ls_command() {
    return {"ls",
            "List assets, bundles and edges",
            "Lists each bundle with its assets, what each asset needs and links to, and then the references that do "
            "not resolve.",
            {"larder ls build/pack", "larder ls content --json"},
            {any_path(), base_option(), json_option()},
            run_ls};
}

Command load_command() {
    return {
        "load",
        "Load assets as a game would, then release them",
        "Loads the assets and their needs in the background and holds them all in memory at once. Then it "
        "releases them, and counts what stays resident or open.",
        {"larder load build/pack", "larder load build/pack levels/forest.tmx"},
        {any_path(), some_addresses("What to load, or a label; by default everything"), base_option(), json_option()},
        run_load};
}

Command extract_command() {
    return {"extract",
            "Write assets out as files",
            "Writes each asset under its address, and replaces files that are there, but never content or a pack. "
            "Nothing is written outside DIR. "
            "Unity objects other than text become JSON, with their payloads beside them.",
            {"larder extract build/pack -o unpacked", "larder extract build/pack -o unpacked ui/logo.png"},
            {any_path(), output_option("DIR", "The folder to write into"),
             some_addresses("What to write; by default everything"), json_option()},
            run_extract};
}

Command verify_command() {
    return {"verify",
            "Check every byte and edge",
            "Reads everything, checks it against its hashes or CRCs, and checks that each edge leads somewhere. "
            "Damage is an error, and a stale reference is a warning. With --trust, PATH is a site or its URL: every "
            "file is checked against the signature, and so is how the host treats Range.",
            {"larder verify build/pack", "larder verify https://cdn.example.com/game --trust keys/public.txt"},
            {any_path(), flag_option(&Arguments::strict, "--strict", "Fail on any warning"), base_option(),
             trust_option(false), channel_option(), json_option()},
            run_verify};
}

Command why_command() {
    return {"why",
            "Show the chains that bring an asset in",
            "Follows needs and links back from the asset to those that nothing refers to. Every asset that leads to "
            "it is in at least one chain.",
            {"larder why build/pack textures/grass.png"},
            {any_path(),
             {.target = &Arguments::address, .placeholder = "ADDRESS", .help = "The asset", .required = true},
             {&Arguments::limit, "--limit", "", "N", "The most chains to show: 20 by default, 0 for all"},
             json_option()},
            run_why};
}

Command dups_command() {
    return {"dups",
            "Find the same content held more than once",
            "Lists groups of equal assets, the most wasteful first. In a Unity build it compares objects, names the "
            "assets that pull each copy in, and proposes shared bundles.",
            {"larder dups build/pack", "larder dups AssetBundles/Android"},
            {any_path(), json_option()},
            run_dups};
}

Command diff_command() {
    return {"diff",
            "Show what changed, and what a player would download",
            "Compares the assets of two builds by address and content. The download is the files of NEW that a player "
            "who has OLD lacks. For two packs it also measures the patch that \"publish\" would make. A difference is "
            "not a failure.",
            {"larder diff release/1.0 release/1.1"},
            {path_operand(&Arguments::path, "OLD", "The earlier pack, content folder, zip or Unity build"),
             path_operand(&Arguments::new_path, "NEW", "The later one"), json_option()},
            run_diff};
}

Command graph_command() {
    return {"graph",
            "Print the dependency graph for Graphviz",
            "Draws each asset inside its bundle. Needs are solid arrows, links are dashed, and references that do not "
            "resolve are red.",
            {"larder graph build/pack | dot -Tsvg -o graph.svg", "larder graph build/pack --bundles"},
            {any_path(), flag_option(&Arguments::bundles, "--bundles", "Draw only the bundles"), json_option()},
            run_graph};
}

Command report_command() {
    return {"report",
            "Write a page to explore",
            "Writes one HTML file that works offline: a treemap of sizes, the bundle graph, a searchable table of "
            "assets, duplicates, unused files and problems.",
            {"larder report build/pack -o report.html"},
            {any_path(), output_option("FILE.html", "The page to write")},
            run_report};
}

std::vector<Command> all_commands() {
    std::vector<Command> all{pack_command()};
    for (Command command : {ls_command(), load_command(), extract_command(), verify_command(), why_command(),
                            dups_command(), diff_command(), graph_command(), report_command()}) {
        command.parameters.push_back({&Arguments::updates, "--updates", "", "DIR",
                                      command.name == "diff" ? "Lay a player's downloads over the pack OLD"
                                                             : "Lay a player's downloads over the pack",
                                      false, true});
        all.push_back(std::move(command));
    }
    all = with_cook_flags(std::move(all));
    for (Command& command : site_commands()) all.push_back(std::move(command));
    return all;
}

}  // namespace

std::span<const Command> commands() {
    static const std::vector<Command> all = all_commands();
    return all;
}

}  // namespace larder::internal::cli
