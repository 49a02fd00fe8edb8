// Every module works where no thread can start, and keeps to the game's executor where it has one.
#include <larder/assets.hpp>
#include <larder/content.hpp>

#include "pack/sample.hpp"
#include "support/threads.hpp"

namespace larder::test {
namespace {

Files several_bundles() {
    Files files{{"larder.toml", ""}};
    for (unsigned number = 0; number < 4; ++number) {
        const std::string name = "part" + std::to_string(number);
        files["larder.toml"] += "[[bundle]]\nname = '" + name + "'\ninclude = ['" + name + "/**']\n";
        files[name + "/text"] = prose(300'000, number + 1);
        files[name + "/list.refs"] = "need text";
    }
    return files;
}

}  // namespace

TEST(NoThreads, APackIsBuiltAndLoaded) {
    if (!NoRoomForThreads::works) GTEST_SKIP();
    const NoRoomForThreads no_room;
    const Files files = several_bundles();
    Project project{files};
    ASSERT_TRUE(succeeded(project.build({.codec = Codec::lz4, .threads = 4})));
    Assets assets;
    ASSERT_TRUE(succeeded(assets.mount(project.open())));
    const Handle<std::string> text = assets.load<std::string>("part3/text");
    while (text.pending()) assets.update();
    ASSERT_TRUE(text.ready());
    EXPECT_EQ(*text, files.at("part3/text"));
}

TEST(NoThreads, ASavedFileIsReloaded) {
    if (!NoRoomForThreads::works) GTEST_SKIP();
    const NoRoomForThreads no_room;
    const TempFolder folder;
    folder.write("a.txt", "old");
    Assets assets;
    ASSERT_TRUE(succeeded(
        assets.mount(open_folder(folder.path(), {.hot_reload = true, .settle_time = std::chrono::milliseconds{1}}))));
    const Handle<std::string> text = assets.load<std::string>("a.txt");
    ASSERT_TRUE(succeeded(assets.wait(text)));
    folder.write("a.txt", "saved again");
    for (int tries = 0; tries < 20'000 && *text == "old"; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        assets.update();
    }
    EXPECT_EQ(*text, "saved again");
}

TEST(Executors, GiveTheSamePackAsThreads) {
    Project plain{several_bundles()};
    ASSERT_TRUE(succeeded(plain.build({.codec = Codec::lz4})));
    for (const auto kind : AwkwardExecutor::kinds) {
        AwkwardExecutor executor{kind};
        Project project{several_bundles()};
        ASSERT_TRUE(succeeded(project.build({.codec = Codec::lz4, .threads = 3, .executor = executor.get()})));
        EXPECT_TRUE(files_in(project.output) == files_in(plain.output)) << kind;
        EXPECT_GT(executor.tasks(), 0U);
    }
}

}  // namespace larder::test
