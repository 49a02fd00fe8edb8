#include "content/cook/depfile.hpp"
#include "kitchen.hpp"

#include <thread>

namespace larder::test {
namespace {

/// Whether the process that held this lock is gone, or goes within half a minute.
bool has_gone(const std::string& lock_path) {
    for (int tries = 0; tries < 3000; ++tries, std::this_thread::sleep_for(std::chrono::milliseconds{10})) {
        if (const auto lock = internal::File::open(lock_path); lock && lock->try_lock()) return true;
    }
    return false;
}

void await_file(const std::string& path) {
    for (int tries = 0; tries < 3000 && !internal::file_status(path); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
}

TEST(Commands, RunOnlyWhenAllowed) {
    Kitchen kitchen{{{"larder.toml", tool_table("*.txt", "'expand', '{in}', '{out}'")}, {"a.txt", "a b"}}};
    ASSERT_TRUE(succeeded(kitchen.cook()));
    EXPECT_TRUE(pack_holds(kitchen.output, {{"a.txt", "ab"}}));
    EXPECT_EQ(kitchen.open()->find("a.txt", {})->cooker, "cook_tool");
    EXPECT_TRUE(failed_with(kitchen.build(), ErrorCode::invalid_content, "line 1: this [[cook]] runs"));
    EXPECT_TRUE(failed_with(open_folder(kitchen.content), ErrorCode::invalid_content, "--allow-run"));
}

TEST(Commands, GetTheirArgumentsAsTheyAre) {
    const std::string name = "-x {out} $HOME; \xC3\xA9.txt";
    Kitchen kitchen{
        {{"larder.toml",
          tool_table("*.txt", R"('arguments', '{out}', '{in}', '', 'a "b" c\', '*', '{x}', '-D{platform}')") +
              "format = '.SPV'"},
         {name, "a"}}};
    kitchen.platform = "web";
    ASSERT_TRUE(succeeded(kitchen.cook()));
    EXPECT_EQ(read_text(*kitchen.open(), name), "-x {out} $HOME; \xC3\xA9.spv|./" + name + R"(||a "b" c\|*|{x}|-Dweb)");
    EXPECT_EQ(kitchen.open()->find(name, {})->format, "spv");
}

TEST(Commands, EachWayOfFailingIsNamedAndLeavesNothing) {
    Kitchen kitchen{{{"a.txt", "a"}, {"notes", "no program"}}};
    ASSERT_TRUE(succeeded(kitchen.cook()));
    const Files earlier = files_in(kitchen.output);
    const std::string table = "[[cook]]\nfiles = '*.txt'\nrun = ";
    for (const auto& [config, words] : Files{
             {table + "['larder-no-such-tool', '{out}']", "cannot run the program: it is not on the PATH"},
             {table + "['tools/gone', '{out}']", "there is no such file as"},
             {table + "['./notes', '{out}']", "cannot "},
             {tool_table("*.txt", "'fail', '{out}'"),
              "it failed with exit code 3; it said: a.txt:3: first mistake | ..."},
             {tool_table("*.txt", "'fail', '{out}', ''"), "| \\x1b[31mverdict"},
#ifndef _WIN32
             {tool_table("*.txt", "'crash', '{out}'"), "it was ended by signal 6"},
#endif
             {tool_table("*.txt", "'nothing', '{out}'"), "it wrote no file at {out}"},
             {tool_table("*.txt", "'empty', '{out}'"), "it left {out} empty"},
             {tool_table("*.txt", "'arguments', '{out}', '{depfile}'"), "it wrote no file at {depfile}"},
             {tool_table("*.txt", "'overwrite', '{in}', '{out}'"), "must not write to {in}"},
             {tool_table("*.txt", "'linger', '../lock', '{out}'") + "timeout = 0.05", "it was stopped after 0.05 s"}}) {
        kitchen.save("larder.toml", config);
        const Result<BuildReport> report = kitchen.cook();
        ASSERT_FALSE(report) << config;
        const std::string message = report.error().message();
        EXPECT_TRUE(message.starts_with("a.txt: cannot cook it with ") && message.size() < 5000) << message;
        EXPECT_TRUE(failed_with(report, report.error().code(), "(larder.toml line 1): "));
        EXPECT_TRUE(failed_with(report, report.error().code(), words));
        EXPECT_EQ(kitchen.cache_files(), Lines{}) << config;
        EXPECT_EQ(files_in(kitchen.output), earlier);
    }
}

TEST(Commands, AStopKillsAllThatTheyStarted) {
    Kitchen kitchen{{{"larder.toml", tool_table("*.txt", "'spawn', '../lock', '{out}'")}, {"a.txt", "a"}}};
    StopSource stop;
    std::thread stopper{[&] {
        await_file(kitchen.root / "lock.held");
        stop.request_stop();
    }};
    EXPECT_TRUE(failed_with(kitchen.cook({.stop = stop.get_token()}), ErrorCode::cancelled));
    stopper.join();
    EXPECT_TRUE(has_gone(kitchen.root / "lock"));
    EXPECT_EQ(kitchen.cache_files(), Lines{});
}

#if GTEST_HAS_DEATH_TEST && !defined(_WIN32)
TEST(CommandsDeathTest, DieWithTheBuildAndTheNextClearsUp) {
    Kitchen kitchen{{{"larder.toml", tool_table("*.txt", "'spawn', '../lock', '{out}'")}, {"a.txt", "a"}}};
    const auto die_while_cooking = [&] {
        std::thread{[&] {
            await_file(kitchen.root / "lock.held");
            std::_Exit(7);
        }}.detach();
        static_cast<void>(kitchen.cook());
    };
    EXPECT_EXIT(die_while_cooking(), ::testing::ExitedWithCode(7), "");
    EXPECT_TRUE(has_gone(kitchen.root / "lock"));

    const std::string scratch = kitchen.cache + "/" + kitchen.cache_files().at(0);
    std::filesystem::last_write_time(scratch, std::filesystem::file_time_type::clock::now() - std::chrono::seconds{5});
    kitchen.save("larder.toml", tool_table("*.txt", "'expand', '{in}', '{out}'"));
    ASSERT_TRUE(succeeded(kitchen.cook()));
    EXPECT_FALSE(internal::file_status(scratch));
}
#endif

TEST(Commands, RunAgainWhenAFileThatTheyNameChanges) {
    Kitchen kitchen{{{"larder.toml", tool_table("a.txt", "'expand', '{in}', '{out}', '{depfile}'") +
                                         tool_table("b.txt", "'expand', '.script', '{out}'")},
                     {"a.txt", "+inc/x +../outside"},
                     {"inc/x", "x"},
                     {"../outside", "o"},
                     {"b.txt", ""},
                     {".script", "s"}}};
    const auto expect = [&](std::string_view products, std::size_t runs) {
        const Result<BuildReport> report = kitchen.cook();
        ASSERT_TRUE(succeeded(report));
        EXPECT_EQ(read_text(*kitchen.open(), "a.txt") + read_text(*kitchen.open(), "b.txt"), products);
        EXPECT_EQ(report->cooks_run, runs);
    };
    expect("xos", 2);
    expect("xos", 0);
    kitchen.save("inc/x", "y");
    expect("yos", 1);
    kitchen.save("../outside", "p");
    kitchen.save(".script", "t");
    expect("ypt", 2);

    // No absolute path is in a key, though the depfile is full of them.
    const TempFolder moved;
    std::filesystem::copy(internal::to_native(kitchen.root.path()), internal::to_native(moved / "root"),
                          std::filesystem::copy_options::recursive);
    kitchen.content = moved / "root/content";
    kitchen.root.write("outside", "changed in the old place");
    expect("ypt", 0);
}

TEST(Commands, RunAgainWhenTheProgramChanges) {
    Kitchen kitchen{{{"larder.toml", "[[cook]]\nfiles = '*.txt'\nrun = ['..\\tool.exe', 'expand', '{in}', '{out}']"},
                     {"a.txt", "a"}}};
    kitchen.install_tool('1');
    const auto source = *kitchen.open_loose({.hot_reload = true});
    EXPECT_EQ(read_text(*source, "a.txt"), "a1");
    EXPECT_EQ(kitchen.cook()->cooks_run, 0U);
    kitchen.install_tool('2');
    EXPECT_EQ(settle(*source), Lines{"a.txt"});
    EXPECT_EQ(kitchen.cook()->cooks_run, 1U);
    EXPECT_EQ(read_text(*kitchen.open(), "a.txt"), "a2");
}

TEST(Commands, WarnOfADepfileThatNamesNoFile) {
    Kitchen kitchen{{{"larder.toml", tool_table("*.txt", "'expand', '{in}', '{out}', '{depfile}'")},
                     {"a.txt", "+x$$"},
                     {"x$$", "1"}}};
    ASSERT_TRUE(succeeded(kitchen.cook()));
    EXPECT_TRUE(kitchen.warnings.at(0).starts_with(R"(a.txt: its command's depfile names "x$", which is no file)"));
}

TEST(Depfiles, AreReadAsCompilersWriteThem) {
    using internal::cook::parse_depfile;
    EXPECT_EQ(*parse_depfile("\xEF\xBB\xBF# note\r\nout.spv other : a\\ b.h \\\r\n\tc$$.h d\\#.h\r\n\r\na\\ b.h:\r\n"),
              (Lines{"a b.h", "c$.h", "d#.h"}));
    EXPECT_EQ(*parse_depfile("C:\\out\\a.spv: C:\\inc\\a.h D\\:/b.h"), (Lines{"C:\\inc\\a.h", "D:/b.h"}));
    EXPECT_EQ(*parse_depfile(""), Lines{});
    EXPECT_TRUE(failed_with(parse_depfile("a.h\nb.h\n"), ErrorCode::invalid_content, "no \"target:\""));
}

}  // namespace
}  // namespace larder::test
