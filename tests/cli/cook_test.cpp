#include "run_command.hpp"

#include "core/platform/files.hpp"

namespace larder::test {
namespace {

/// A TGA of one pixel.
const std::string one_pixel{"\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\1\2\3", 21};

TEST(CookFlags, ReachPackAndTheCommandsThatReadAFolder) {
    const Project project{{{"larder.toml", "[[cook]]\nfiles = '*.tga'\nwith = 'texture'\nplatforms = ['desktop']"},
                           {"dot.tga", one_pixel}}};
    const std::string cache = project.root / "cache [1]";
    EXPECT_EQ(run_for_json({"pack", project.content, "-o", project.output})["cooked_files"], 0);

    const CommandOutcome packed = run_command(
        {"pack", project.content, "-o", project.output, "--platform", "desktop", "--cook-cache", cache}, true);
    EXPECT_TRUE(mentions(packed.out, "Cooked 1 file, and found 0 files cooked already."));
    EXPECT_TRUE(mentions(packed.err, "Cooking ["));
    for (const std::string& path : {project.content, project.output}) {
        EXPECT_TRUE(mentions(run_command({"ls", path, "--platform=desktop", "--cook-cache", cache}).out,
                             "cooked by texture into ktx2, from 21 B"));
    }
    const std::string again = project.root / "again";
    EXPECT_EQ(run_for_json(
                  {"pack", project.content, "-o", again, "--platform", "desktop", "--cook-cache", cache})["cooks_run"],
              0);
    EXPECT_FALSE(internal::file_status(project.content + "/.larder"));
    EXPECT_TRUE(
        refused(run_command({"ls", project.content, "--cook-cache", "a", "--cook-cache", "b"}), 1, "one folder"));
}

TEST(CookFlags, NothingRunsWithoutAllowRun) {
    const Project project{{{"larder.toml", "[[cook]]\nfiles = '*'\nrun = ['./absent', '{out}']"}, {"a.txt", "a"}}};
    for (std::vector<std::string> words :
         {std::vector<std::string>{"pack", project.content, "-o", project.output}, {"verify", project.content}}) {
        EXPECT_TRUE(refused(run_command(words), 1, "--allow-run"));
        words.emplace_back("--allow-run");
        EXPECT_TRUE(refused(run_command(words), 1, "a.txt: cannot cook it with absent (larder.toml line 1)"));
    }
}

TEST(CookFlags, OnlyForceRebuildsThePackOfAToolWithOtherFormats) {
    Project project{{{"a.refs", "need b"}, {"b", ""}}};
    ASSERT_TRUE(succeeded(project.build({.tools = PackTools::required})));
    EXPECT_TRUE(refused(run_command({"pack", project.content, "-o", project.output}), 1, "a scanner for \"*.refs\""));
    EXPECT_EQ(project.open()->edges("a.refs")->size(), 1U);
    EXPECT_EQ(run_command({"pack", project.content, "-o", project.output, "--force"}).status, 0);
    EXPECT_EQ(project.open()->edges("a.refs")->size(), 0U);
}

}  // namespace
}  // namespace larder::test
