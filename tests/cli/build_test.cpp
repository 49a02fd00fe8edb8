// The commands that make a pack, load it, and compare it with another.
#include "cli/run_command.hpp"

namespace larder::test {
namespace {

TEST(PackCommand, SaysWhatWasSharedAndUnusedAndThenThatNothingChanged) {
    const Project project{small_game()};
    const CommandOutcome first = run_command({"pack", project.content, "-o", project.output});
    EXPECT_TRUE(refused(first, 0, "gone.ogg"));
    EXPECT_TRUE(mentions(first.out, "Shared 2 assets between cave, forest, which saved 3.0 KiB."));
    EXPECT_TRUE(mentions(first.out, "\n  notes.txt\n"));
    EXPECT_TRUE(pack_holds(project.output, small_game()));
    EXPECT_TRUE(mentions(run_command({"pack", project.content, "-o", project.output}).out, "Up to date"));

    const Json again = run_for_json({"pack", project.content, "-o", project.output});
    EXPECT_EQ(again["changed"], false);
    EXPECT_EQ(again["assets"], 7);
    EXPECT_EQ(again["unused"], Json::array({"notes.txt"}));
    EXPECT_EQ(again["warnings"].size(), 2U);
}

TEST(PackCommand, PassesOnItsOptions) {
    const Project project{{{"a.txt", prose(100'000)}, {"b.psd", "layers"}}};
    const auto size_with = [&](const char* codec) -> std::uint64_t {
        return run_for_json({"pack", project.content, "-o", project.output, "--codec", codec, "-j2"})["size"];
    };
    EXPECT_LT(size_with("zstd"), size_with("lz4"));
    EXPECT_LT(size_with("lz4"), 100'000U);
    EXPECT_GT(size_with("none"), 100'000U);

    project.root.write("other.toml", "exclude = ['*.psd']\n");
    const std::string config = project.root / "other.toml";
    EXPECT_EQ(run_for_json({"pack", project.content, "-o", project.output, "--config", config})["assets"], 1);
}

TEST(PackCommand, StrictFailsOnAWarningAndWritesNoPack) {
    const Project project{small_game()};
    EXPECT_TRUE(refused(run_command({"pack", project.content, "-o", project.output, "--strict"}), 1, "gone.ogg"));
    EXPECT_FALSE(open_pack(project.output));
}

TEST(LoadCommand, LoadsEverythingAndLeavesNothingBehind) {
    const PackedProject project;
    std::size_t bytes = 0;
    for (const auto& [address, content] : small_game()) bytes += address == "larder.toml" ? 0 : content.size();
    for (const std::string& path : {project.output, project.content}) {
        const Json result = run_for_json({"load", path});
        EXPECT_EQ(result["loaded"], 7);
        EXPECT_EQ(result["failed"], 0);
        EXPECT_EQ(result["bytes"], bytes);
        EXPECT_GE(result["peak_in_flight"], 1);
        EXPECT_EQ(result["resident_after"], 0);
        EXPECT_EQ(result["open_bundles_after"], 0);
    }
}

TEST(LoadCommand, CountsNeedsButNotLinksAndEachSpellingOnce) {
    const PackedProject project;
    EXPECT_EQ(run_for_json({"load", project.output, "forest.json", ".\\forest.json"})["loaded"], 4);
}

TEST(LoadCommand, SuggestsWhatAMissingAddressMeantAndLoadsTheRest) {
    const PackedProject project;
    for (const std::string& path : {project.output, project.content}) {
        const CommandOutcome outcome = run_command({"load", path, "Forest.json", "notes.txt", "--json"});
        EXPECT_TRUE(refused(outcome, 1, R"(did you mean "forest.json")"));
        EXPECT_EQ(outcome.json()["loaded"], 1);
        EXPECT_EQ(outcome.json()["failed"], 1);
    }
}

TEST(DiffCommand, CountsTheFilesThatAPlayerLacks) {
    const PackedProject before{{{"a/kept", "1"}, {"b/edited", "22"}, {"b/dropped", "333"}}};
    const PackedProject after{{{"a/kept", "1"}, {"b/edited", "44"}, {"c/new", "55555"}}};
    std::size_t lacked = 0;
    const Files held = files_in(before.output);
    for (const auto& [name, bytes] : files_in(after.output)) {
        if (!held.contains(name) || held.at(name) != bytes) lacked += bytes.size();
    }
    for (const std::string& old_path : {before.output, before.content}) {
        for (const std::string& new_path : {after.output, after.content}) {
            const Json result = run_for_json({"diff", old_path, new_path});
            EXPECT_EQ(result["added"], Json::array({"c/new"}));
            EXPECT_EQ(result["removed"], Json::array({"b/dropped"}));
            EXPECT_EQ(result["changed"], Json::array({"b/edited"}));
            const bool exact = old_path == before.output && new_path == after.output;
            EXPECT_EQ(result["estimated"], !exact);
            EXPECT_EQ(result["download_bytes"], exact ? lacked : 7U);
        }
    }
}

TEST(DiffCommand, FindsNothingBetweenEqualBuilds) {
    const PackedProject one;
    const PackedProject other;
    EXPECT_EQ(run_command({"diff", one.output, other.output}).out,
              "0 added, 0 removed, 0 changed.\nA player would download nothing.\n");
}

TEST(DiffCommand, AnotherCodecChangesTheDownloadButNoAsset) {
    const PackedProject project{{{"a.txt", prose(10'000)}}};
    run_for_json({"pack", project.content, "-o", project.root / "lz4", "--codec", "lz4"});
    const Json result = run_for_json({"diff", project.output, project.root / "lz4"});
    EXPECT_EQ(result["changed"], Json::array());
    EXPECT_EQ(result["download_bundles"].size(), 1U);
}

}  // namespace
}  // namespace larder::test
