// A zip as the PATH of each command.
#include "cli/run_command.hpp"
#include "zip/zip_writer.hpp"

namespace larder::test {
namespace {

struct ZippedProject : PackedProject {
    explicit ZippedProject(const std::vector<ZipItem>& more = {}) {
        std::vector<ZipItem> items = more;
        for (const auto& [address, bytes] : small_game()) items.push_back({"game/" + address, bytes});
        root.write("game.love", write_zip(items));
    }

    std::string zip = root / "game.love";
};

}  // namespace

TEST(ZipInput, CommandsSayWhatTheySayOfItsFolder) {
    const ZippedProject project;
    const std::string some_address = run_for_json({"ls", project.content})["assets"][0]["address"];
    for (const Texts& words : {Texts{"ls"}, {"verify"}, {"dups"}, {"graph"}, {"why", some_address}}) {
        const auto run_on = [&](const std::string& path) {
            Texts whole = words;
            whole.insert(whole.begin() + 1, path);
            Json result = run_for_json(whole);
            result.erase("path");
            return result;
        };
        EXPECT_EQ(run_on(project.zip), run_on(project.content)) << words[0];
    }
    EXPECT_EQ(run_command({"load", project.zip}).status, run_command({"load", project.content}).status);
    EXPECT_EQ(run_command({"diff", project.content, project.zip}).out,
              run_command({"diff", project.content, project.content}).out);
    EXPECT_EQ(run_command({"report", project.zip, "-o", project.root / "page.html"}).status, 0);
    EXPECT_TRUE(refused(run_command({"report", project.zip, "-o", project.zip}), 1, "not replaced"));
}

TEST(ZipInput, ItsPackIsItsFoldersAndFollowsChanges) {
    const ZippedProject project{{{"game/.hidden", "litter"}}};
    const std::string pack = project.root / "from-zip";
    EXPECT_EQ(run_command({"pack", project.zip, "-o", pack}).status, 0);
    EXPECT_EQ(files_in(pack), files_in(project.output));
    EXPECT_EQ(run_command({"pack", project.zip, "-o", project.zip, "--one-file"}).status, 1);

    const std::string long_text = varied_text(700'000);
    for (const std::string& text : {long_text, "x" + long_text.substr(1)}) {
        project.root.write("game.love", write_zip({{"a.txt", text}}));
        EXPECT_EQ(run_command({"pack", project.zip, "-o", pack}).status, 0);
        EXPECT_TRUE(read_text(**open_pack(pack), "a.txt") == text);
    }
}

TEST(ZipInput, BadEntriesAreNamedAndTheRestIsExtracted) {
    const ZippedProject project{{{"../escaped", "x"}, {.name = "game/locked", .flags = 1}}};
    const CommandOutcome outcome = run_command({"extract", project.zip, "-o", project.root / "a/out"});
    EXPECT_TRUE(refused(outcome, 1, "locked -> "));
    EXPECT_TRUE(mentions(outcome.err, "../escaped -> "));
    Files expected;
    for (const auto& [address, bytes] : small_game()) {
        if (address != "larder.toml") expected["out/" + address] = bytes;
    }
    EXPECT_EQ(files_below(project.root / "a"), expected);
    EXPECT_TRUE(refused(run_command({"verify", project.zip}), 1, "it is encrypted"));
    EXPECT_TRUE(refused(run_command({"pack", project.zip, "-o", project.root / "pack2"}), 1, "it is encrypted"));
}

TEST(ZipInput, PackingRunsNoCommandAndStrictCountsWhatIsLeftOut) {
    const TempFolder folder;
    const std::string config = "[[cook]]\nfiles = ['*.txt']\nrun = ['touch', '" + folder / "ran" + "', '{out}']\n";
    folder.write("cook.zip", write_zip({{"larder.toml", config}, {"a.txt", "as saved"}}));
    EXPECT_TRUE(refused(run_command({"pack", folder / "cook.zip", "-o", folder / "pack", "--allow-run"}), 0,
                        "only a folder is cooked"));
    EXPECT_FALSE(files_below(folder.path()).contains("ran"));

    folder.write("up.zip", write_zip({{"../up", "x"}, {"a.txt", "text"}}));
    EXPECT_TRUE(refused(run_command({"pack", folder / "up.zip", "-o", folder / "strict", "--strict"}), 1, "strict"));
    folder.write("rar.zip", "Rar!\x1A\x07");
    EXPECT_TRUE(refused(run_command({"ls", folder / "rar.zip"}), 1, "a RAR file"));
}

}  // namespace larder::test
