// The command as a library, with a game's own formats.
#include "cli/run.hpp"
#include "cli/run_command.hpp"

#include <sstream>

namespace larder::test {
namespace {

CommandOutcome run_own_tool(const std::vector<std::string>& words) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = internal::cli::run(words, {out}, {err}, {"my_tool", {.scanners = {refs_scanner()}}});
    return {status, out.str(), err.str()};
}

TEST(OwnTool, EveryCommandSeesTheGamesFormats) {
    const Project project{{{"larder.toml", "unused = 'omit'\n[[bundle]]\nname = 'one'\ninclude = ['one.refs']\n"},
                           {"one.refs", "need rock\nneed gone"},
                           {"rock", "1"},
                           {"spare", "2"}}};
    EXPECT_EQ(run_own_tool({"pack", project.content, "-o", project.output, "--json"}).json()["unused"],
              Json::array({"spare"}));
    for (const std::string& path : {project.content, project.output}) {
        EXPECT_TRUE(mentions(run_own_tool({"ls", path}).out, "needs rock"));
        EXPECT_TRUE(mentions(run_own_tool({"why", path, "rock"}).out, "one.refs"));
        EXPECT_TRUE(mentions(run_own_tool({"graph", path}).out, R"("one.refs" -> "rock")"));
        EXPECT_TRUE(refused(run_own_tool({"verify", path, "--strict"}), 1, "gone"));
    }
    EXPECT_TRUE(mentions(run_own_tool({"diff", project.output, project.content}).out, "0 added, 0 removed"));
}

TEST(OwnTool, GoesByItsOwnName) {
    EXPECT_TRUE(mentions(run_own_tool({"--help"}).out, "Usage: my_tool COMMAND"));
    EXPECT_TRUE(mentions(run_own_tool({"why", "--help"}).out, "\n  my_tool why build/pack"));
    EXPECT_TRUE(refused(run_own_tool({"ls"}), 2, "\"my_tool ls --help\""));
}

}  // namespace
}  // namespace larder::test
