#include "cli/output_folder.hpp"
#include "cli/run_command.hpp"
#include "inspect/reading.hpp"

#include <sstream>

namespace larder::test {
namespace {

namespace cli = internal::cli;

/// Writes each name, as its own content, into an output folder. Gives all the files in and around that folder.
Files write_names(const std::vector<std::string>& names, cli::NameRules rules) {
    const TempFolder scratch;
    std::ostringstream said;
    cli::Console console{{said}, {said}};
    EXPECT_TRUE(succeeded(internal::create_folders(scratch / "a/out")));
    cli::OutputFolder out{scratch / "a/out", console, rules};
    for (const std::string& name : names) out.write(name, std::as_bytes(std::span{name}));
    EXPECT_TRUE(console.errors().empty()) << said.str();
    EXPECT_FALSE(console.warnings().empty());
    return files_below(scratch.path());
}

TEST(ExtractCommand, GivesBackTheSameBytes) {
    const Files files = {{"empty", ""},
                         {"with space/caf\u00e9.txt", "text\r\n"},
                         {"one piece", std::string(internal::inspect::piece_size, 'x')},
                         {"deep/er/two pieces", std::string(internal::inspect::piece_size, 'y') + "end"}};
    const PackedProject project{files};
    EXPECT_EQ(run_for_json({"extract", project.output, "-o", project.root / "packed"})["files"], 4);
    EXPECT_EQ(run_for_json({"extract", project.content, "-o", project.root / "loose"})["files"], 4);
    EXPECT_TRUE(files_below(project.root / "packed") == files);
    EXPECT_TRUE(files_below(project.root / "loose") == files);
}

TEST(ExtractCommand, WritesOnlyWhatIsNamed) {
    const PackedProject project;
    const std::string out = project.root / "out";
    EXPECT_TRUE(refused(run_command({"extract", project.output, "-o", out, "../x", "tiles.json"}), 1, "../x"));
    EXPECT_EQ(files_below(out), (Files{{"tiles.json", small_game()["tiles.json"]}}));
}

TEST(ExtractCommand, FollowsNoSymbolicLink) {
    const PackedProject project{{{"folder/a", "new"}, {"file", "new"}, {"plain", "new"}}};
    project.root.write("outside/file", "old");
    project.root.write("out/plain", "old");
    const std::filesystem::path root = internal::to_native(project.root.path());
    std::error_code failure;
    std::filesystem::create_directory_symlink(root / "outside", root / "out/folder", failure);
    if (!std::filesystem::is_symlink(root / "out/folder")) GTEST_SKIP() << "no symbolic links here";
    std::filesystem::create_symlink(root / "outside/file", root / "out/file");

    EXPECT_TRUE(refused(run_command({"extract", project.output, "-o", project.root / "out"}), 1, "symbolic link"));
    EXPECT_EQ(files_below(project.root / "outside"), (Files{{"file", "old"}}));
    EXPECT_EQ(files_below(project.root / "out"), (Files{{"plain", "new"}}));
}

TEST(ExtractCommand, SaysWhatIsInTheWay) {
    const PackedProject project{{{"folder/a", "1"}, {"file", "2"}}};
    project.root.write("out/folder", "a file");
    project.root.write("out/file/inside", "a folder");
    EXPECT_EQ(run_for_json({"extract", project.output, "-o", project.root / "out"}, 1)["errors"].size(), 2U);
    EXPECT_EQ(files_below(project.root / "out"), (Files{{"folder", "a file"}, {"file/inside", "a folder"}}));
}

TEST(OutputFolder, KeepsEveryNameInside) {
    const Files expected = {{"a/out/_/up", "../up"},
                            {"a/out/_/root", "/root"},
                            {"a/out/b/_/_/c", "b/../../c"},
                            {"a/out/.._back", "..\\back"},
                            {"a/out/bad_", "bad\xff"}};
    std::vector<std::string> names;
    for (const auto& [path, name] : expected) names.push_back(name);
    EXPECT_EQ(write_names(names, cli::native_name_rules), expected);
}

TEST(OutputFolder, AvoidsWhatWindowsWouldMisread) {
    EXPECT_EQ(write_names({"C:x", "nul.txt", "COM1", ".. /a", "b.", "comet"}, cli::NameRules::windows),
              (Files{{"a/out/C_x", "C:x"},
                     {"a/out/_nul.txt", "nul.txt"},
                     {"a/out/_COM1", "COM1"},
                     {"a/out/.. _/a", ".. /a"},
                     {"a/out/b._", "b."},
                     {"a/out/comet", "comet"}}));
}

TEST(OutputFolder, LosesNoFileToAnotherOfTheSameName) {
    EXPECT_EQ(write_names({"x.png", "x~2.png", "X.png"}, cli::native_name_rules),
              (Files{{"a/out/x.png", "x.png"}, {"a/out/x~2.png", "x~2.png"}, {"a/out/X~3.png", "X.png"}}));
}

}  // namespace
}  // namespace larder::test
