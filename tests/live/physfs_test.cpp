// A PhysicsFS game on a pack that updates itself.
#include "live/player.hpp"

#include <larder/integrations/physfs.hpp>

namespace larder::test {
namespace {

std::string read_through_physfs(const char* path) {
    PHYSFS_File* file = PHYSFS_openRead(path);
    if (file == nullptr) return "absent";
    std::string bytes(static_cast<std::size_t>(PHYSFS_fileLength(file)), '\0');
    const bool read = PHYSFS_readBytes(file, bytes.data(), bytes.size()) >= 0;
    if (!read) bytes = PHYSFS_getLastErrorCode() == PHYSFS_ERR_BUSY ? "busy" : "failed";
    PHYSFS_close(file);
    return bytes;
}

const Files snowy_game{{"larder.toml", winter_on_demand}, {"ship.txt", "old"}, {"winter/snow.txt", "snow"}};

}  // namespace

class LiveInPhysfs : public LiveTest {
protected:
    void SetUp() override { ASSERT_NE(PHYSFS_init("live_test"), 0); }
    void TearDown() override { PHYSFS_deinit(); }
};

TEST_F(LiveInPhysfs, AnUpdateShowsOnceItIsActivated) {
    ship(snowy_game);
    const std::shared_ptr<Source> mounted = *physfs::mount(player.live->source());
    EXPECT_EQ(read_through_physfs("ship.txt"), "old");
    release(with(snowy_game, {{"ship.txt", "mended"}, {"new/map.txt", "map"}}));
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_EQ(read_through_physfs("ship.txt"), "mended");
    EXPECT_EQ(read_through_physfs("new/map.txt"), "map");
    EXPECT_EQ(mounted->take_changes(), (std::vector<std::string>{"new/map.txt", "ship.txt"}));
}

TEST_F(LiveInPhysfs, WithNoThreadAFileOnDemandIsBusyUntilItHasCome) {
    ship(snowy_game);
    ASSERT_TRUE(succeeded(physfs::mount(player.live->source())));
    EXPECT_EQ(read_through_physfs("winter/snow.txt"), "busy");
    player.settle();
    EXPECT_EQ(read_through_physfs("winter/snow.txt"), "snow");
}

TEST_F(LiveInPhysfs, WithThreadsAReadWaitsForIt) {
    ship(snowy_game);
    LiveOptions options = live_options(studio.fetched, studio.site);
    options.updates = studio.project.root / "updates";
    ASSERT_TRUE(succeeded(physfs::mount((*open_live(options))->source())));
    EXPECT_EQ(read_through_physfs("winter/snow.txt"), "snow");
}

}  // namespace larder::test
