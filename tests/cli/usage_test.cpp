#include "cli/command.hpp"
#include "cli/run.hpp"
#include "cli/run_command.hpp"

#include <sstream>

namespace larder::test {
namespace {

TEST(Usage, EveryCommandHasHelpWithAnExample) {
    const CommandOutcome general = run_command({"--help"});
    EXPECT_EQ(general.status, 0);
    for (const internal::cli::Command& command : internal::cli::commands()) {
        const std::string name{command.name};
        const CommandOutcome help = run_command({name, "--help"});
        EXPECT_EQ(help.status, 0);
        EXPECT_EQ(help.err, "");
        EXPECT_TRUE(mentions(help.out, ":\n  larder " + name + " "));
        EXPECT_EQ(run_command({"help", name}).out, help.out);
        EXPECT_TRUE(mentions(general.out, "\n  " + name + " "));
    }
}

TEST(Usage, TellsItsVersion) {
    const CommandOutcome outcome = run_command({"--version"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "larder " LARDER_VERSION "\n");
}

TEST(Usage, AMistakeExitsWithTwoAndSaysWhatItWas) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes = {
        {{}, "Usage: larder COMMAND"},
        {{"pakc"}, R"(did you mean "pack"?)"},
        {{"ls"}, "PATH is missing"},
        {{"ls", ""}, "PATH is empty"},
        {{"ls", "a", "b"}, R"(one argument too many: "b")"},
        {{"ls", "a", "--jsno"}, R"(did you mean "--json"?)"},
        {{"pack", "a"}, "--output is missing"},
        {{"pack", "a", "-o"}, "--output"},
        {{"pack", "a", "-o", "b", "--codec", "zip"}, R"(one of zstd, lz4, none, not "zip")"},
        {{"pack", "a", "-o", "b", "-j", "-1"}, "a whole number"},
        {{"pack", "a", "-o", "b", "-j", "99999999999"}, "a whole number"},
        {{"why", "a"}, "ADDRESS is missing"},
        {{"diff", "a"}, "NEW is missing"},
        {{"report", "a", "-o", "b", "--json"}, R"(unknown option "--json")"},
    };
    for (const auto& [words, message] : mistakes) {
        const CommandOutcome outcome = run_command(words);
        EXPECT_TRUE(refused(outcome, 2, message));
        EXPECT_EQ(outcome.out, "") << message;
    }
}

TEST(Usage, TakesNamesThatLookLikeSyntax) {
    const PackedProject project{{{"[a,b]", "1"}, {"-dash", "22"}, {"++", "333"}, {"--json", "4444"}}};
    EXPECT_EQ(run_for_json({"load", project.output, "[a,b]", "++", "--", "-dash", "--json"})["bytes"], 10);
    EXPECT_EQ(run_for_json({"extract", "--output=" + project.root / "[x,y]", project.output})["files"], 4);
    EXPECT_EQ(project.root.read("[x,y]/++"), "333");
}

TEST(Usage, ColourAndProgressAreOnlyForATerminal) {
    const PackedProject project;
    const CommandOutcome piped = run_command({"verify", project.output});
    EXPECT_EQ((piped.out + piped.err).find_first_of("\x1b\r"), std::string::npos);

    const CommandOutcome shown = run_command({"verify", project.output}, true);
    EXPECT_TRUE(mentions(shown.out, "\x1b[32mOK"));
    EXPECT_TRUE(mentions(shown.err, "\r\x1b[KVerifying"));
    EXPECT_EQ(run_command({"verify", project.output, "--json"}, true).json()["ok"], true);
}

TEST(Usage, OutputThatCannotBeWrittenIsAFailure) {
    const PackedProject project;
    std::ostream full{nullptr};
    std::ostringstream err;
    EXPECT_EQ(internal::cli::run(std::vector<std::string>{"ls", project.output}, {full}, {err}), 1);
    EXPECT_TRUE(mentions(err.str(), "standard output: cannot write"));
}

TEST(Usage, NamesCannotControlTheTerminal) {
    const PackedProject project{{{"larder.toml", "[[bundle]]\nname = 'all'\ninclude = ['*']\n"},
                                 {"a.json", R"({"$need": "\u001b[2J\u009b\rgone.png"})"}}};
    for (const char* command : {"ls", "verify", "graph"}) {
        const CommandOutcome outcome = run_command({command, project.output});
        EXPECT_TRUE(mentions(outcome.out + outcome.err, "x1b[2J")) << command;
        EXPECT_EQ((outcome.out + outcome.err).find_first_of("\x1b\x9b\r"), std::string::npos) << command;
    }
    EXPECT_EQ(run_for_json({"ls", project.output})["problems"][0]["reference"], "\x1b[2J\xc2\x9b\rgone.png");
}

}  // namespace
}  // namespace larder::test
