// The command as a library, with a game's own formats.
#include "cli/run.hpp"
#include "cli/run_command.hpp"

#include <sstream>

namespace larder::test {
namespace {

Result<Cooked> cook_double(CookContext& context) {
    const std::string text{context.bytes().text()};
    return Cooked{.bytes = Bytes::copy_of(text + text), .format = "twice"};
}

CommandOutcome run_own_tool(const std::vector<std::string>& words) {
    std::ostringstream out;
    std::ostringstream err;
    const Cooker doubler{"double", cook_double};
    const int status = internal::cli::run(words, {out}, {err}, {"my_tool", {{refs_scanner()}, {doubler}}});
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

TEST(OwnTool, ShowsWhatItCookedAndNeverExtractsThatOverTheSource) {
    const Project project{{{"larder.toml", "[[cook]]\nfiles = 'a'\nwith = 'double'"}, {"a", "123"}, {"b", "4"}}};
    ASSERT_EQ(run_own_tool({"pack", project.content, "-o", project.output}).status, 0);
    const Json cooked = {{"cooker", "double"}, {"format", "twice"}, {"source_size", 3}};
    for (const std::string& path : {project.content, project.output}) {
        const Json assets = run_own_tool({"ls", path, "--json"}).json()["assets"];
        EXPECT_EQ(assets[0]["cooked"], cooked);
        EXPECT_FALSE(assets[1].contains("cooked"));
        EXPECT_TRUE(mentions(run_own_tool({"ls", path}).out, "Cooked 3 B of source files into 1 asset of 6 B."));
        EXPECT_EQ(run_own_tool({"why", path, "a", "--json"}).json()["cooked"], cooked);
        EXPECT_TRUE(mentions(run_own_tool({"why", path, "a"}).out,
                             "a (6 B) is in the bundle default.\nIt is cooked by double into twice, from 3 B."));
        EXPECT_TRUE(refused(run_own_tool({"extract", path, "-o", project.content}), 1, "is content"));
        EXPECT_EQ(project.root.read("content/a"), "123");
    }
}

TEST(OwnTool, GoesByItsOwnName) {
    EXPECT_TRUE(mentions(run_own_tool({"--help"}).out, "Usage: my_tool COMMAND"));
    EXPECT_TRUE(mentions(run_own_tool({"why", "--help"}).out, "\n  my_tool why build/pack"));
    EXPECT_TRUE(refused(run_own_tool({"ls"}), 2, "\"my_tool ls --help\""));
}

}  // namespace
}  // namespace larder::test
