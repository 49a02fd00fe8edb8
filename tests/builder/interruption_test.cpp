#include "builder/build.hpp"
#include "core/platform/files.hpp"
#include "pack/sample.hpp"
#include "support/threads.hpp"

#include <deque>
#include <stdexcept>
#include <thread>

namespace larder::test {
namespace {

/// An earlier pack, and content that has changed in every bundle since.
class Interruption : public ::testing::Test {
protected:
    Interruption() {
        EXPECT_TRUE(succeeded(project.build()));
        for (const auto& [address, bytes] : later) project.write(address, bytes);
    }

    void expect_untouched_then_rebuilt() {
        EXPECT_TRUE(pack_holds(project.output, earlier));
        EXPECT_TRUE(succeeded(project.build()));
        EXPECT_TRUE(pack_holds(project.output, later));
        EXPECT_EQ(files_in(project.output).size(), 3U);
    }

    const Files earlier{{"art/a", prose(500)}, {"maps/b", noise(500)}};
    const Files later{{"art/a", prose(600'000, 2)}, {"maps/b", noise(501, 2)}};
    Project project{earlier};
};

TEST_F(Interruption, ABuildKilledAtAnyStepLeavesAWholePack) {
    // A copy of the folder is what a kill at that moment would leave.
    std::deque<TempFolder> remains;
    const auto copy_output = [&] {
        // MinGW's `copy` takes any two folders on a drive for the same one, unless the target does not exist yet.
        std::filesystem::remove(internal::to_native(remains.emplace_back().path()));
        std::filesystem::copy(internal::to_native(project.output), internal::to_native(remains.back().path()),
                              std::filesystem::copy_options::recursive);
    };
    const BuildOptions options{.on_progress = [&](std::uint64_t, std::uint64_t) { copy_output(); }};
    ASSERT_TRUE(succeeded(internal::builder::build(project.content, project.output, project.complete(options),
                                                   {.after_step = copy_output})));
    project.write("art/a", "changed again");
    ASSERT_TRUE(succeeded(project.build()));

    std::string states;
    for (const TempFolder& folder : remains) {
        states += pack_holds(folder.path(), earlier) ? 'e' : pack_holds(folder.path(), later) ? 'l' : '?';
        ASSERT_TRUE(succeeded(build_pack(project.content, folder.path())));
        EXPECT_TRUE(files_in(folder.path()) == files_in(project.output)) << "left over at " << states;
    }
    EXPECT_EQ(states, "eeeeeeeeelll");
}

TEST_F(Interruption, AFileThatCannotBeWrittenLeavesTheEarlierPack) {
    // As on a full disk: each file of the build is refused in turn, here by a folder that has its name.
    for (const std::string name : {"1", "catalog.larder", "bundles"}) {
        const auto block = [&](std::uint64_t, std::uint64_t) {
            project.root.write("pack/.larder/staging/" + name + "/in the way", "");
        };
        EXPECT_TRUE(failed_with(project.build({.on_progress = block}), ErrorCode::io, "staging/" + name));
        EXPECT_TRUE(pack_holds(project.output, earlier));
        EXPECT_FALSE(internal::file_status(project.output + "/.larder/staging"));
    }
    expect_untouched_then_rebuilt();
}

TEST_F(Interruption, AStopLeavesTheEarlierPack) {
    StopSource stop;
    const auto progress = [&](std::uint64_t, std::uint64_t) { stop.request_stop(); };
    EXPECT_TRUE(failed_with(project.build({.on_progress = progress, .stop = stop.get_token()}), ErrorCode::cancelled));
    expect_untouched_then_rebuilt();
}

TEST_F(Interruption, ACallbacksExceptionPassesOn) {
    const auto progress = [](std::uint64_t, std::uint64_t) { throw std::logic_error{"from the callback"}; };
    EXPECT_THROW(static_cast<void>(project.build({.threads = 3, .on_progress = progress})), std::logic_error);
    expect_untouched_then_rebuilt();
}

TEST_F(Interruption, AFileSavedWhileItIsReadIsNeverPackedInHalves) {
    for (const std::size_t size : {600'000, 700'000}) {
        const auto save = [&](std::uint64_t, std::uint64_t) {
            const std::filesystem::path file = internal::to_native(project.content + "/art/a");
            const auto time = std::filesystem::last_write_time(file);
            project.write("art/a", prose(size, 3));
            std::filesystem::last_write_time(file, time + std::chrono::seconds{2});
        };
        EXPECT_TRUE(
            failed_with(project.build({.threads = 1, .on_progress = save}), ErrorCode::io, "art/a: it changed"));
        project.write("art/a", later.at("art/a"));
    }
    expect_untouched_then_rebuilt();
}

TEST(ConcurrentBuilds, IntoOneFolderLeaveOneWholePack) {
    const Files first{{"art/a", prose(300'000)}, {"maps/b", "1"}};
    const Files second{{"art/a", noise(300'000)}, {"sound/c", "2"}};
    const Project one{first};
    const Project other{second};
    {
        std::vector<JoiningThread> threads;
        for (const Project* project : {&one, &other, &one, &other}) {
            threads.emplace_back([&, project] {
                for (int round = 0; round < 3; ++round)
                    EXPECT_TRUE(succeeded(build_pack(project->content, one.output)));
            });
        }
    }
    EXPECT_TRUE(pack_holds(one.output, first) || pack_holds(one.output, second));
    EXPECT_EQ(files_in(one.output).size(), 3U);
}

}  // namespace
}  // namespace larder::test
