#pragma once

#include "live/fake_host.hpp"
#include "live/memory_disk.hpp"
#include "publish/studio.hpp"

#include <larder/live.hpp>

namespace larder::test {

/// With the two test keys.
LiveOptions live_options(const std::string& shipped, const std::string& url);

/// `files` with `changes` laid over them.
Files with(Files files, const Files& changes);

/// Whether the source lists exactly `files`, but for a larder.toml, and reads them with no wait.
::testing::AssertionResult serves(Source& source, Files files);

/// A game on a machine with no threads, a disk in memory and a clock of its own.
class Player {
public:
    explicit Player(const std::string& shipped);

    /// Quits the game if it is running, and starts it. It is killed after that many changes to the disk.
    void start(std::uint64_t changes = DiskImage::unlimited);
    void quit();
    bool was_killed() const { return *run_.changes_left == 0; }
    void kill() const { *run_.changes_left = 0; }

    /// One step of the game and of the host. If neither has anything to do, time passes and it gives false.
    bool tick() const;
    /// False if that does not come within a simulated day, or the game is killed.
    bool run_until(const std::function<bool()>& reached) const;
    /// Until nothing is left to do for the next ten seconds.
    void settle() const;

    /// Runs until it is available or has ended, and gives its error.
    Result<void> await(const Download& download) const;
    Result<void> complete(const Download& download) const;
    /// Checks, downloads and activates.
    Result<void> update() const;

    /// The asset, fetched if need be, or "error: " and the message.
    std::string load(const std::string& address) const;
    /// Whether it can be read with no fetch.
    bool has(const std::string& address) const;
    ::testing::AssertionResult plays(const Files& files) const { return serves(*live->source(), files); }

    std::shared_ptr<DiskImage> disk = std::make_shared<DiskImage>();
    std::shared_ptr<FakeHost> host = std::make_shared<FakeHost>();
    LiveOptions options;
    std::shared_ptr<Live> live;

private:
    DiskImage::Run run_;
};

/// A studio that has shipped a first release, and a player who has it.
class LiveTest : public ::testing::Test {
protected:
    /// Publishes, fetches the pack to ship, and starts the game.
    void ship(const Files& files, FetchReleaseOptions options = {});
    PublishReport release(const Files& files, PublishOptions options = {});
    /// With no patch, which is also far quicker to publish.
    void release_whole(const Files& files);

    Studio studio;
    Player player{studio.fetched};
    FakeHost& host = *player.host;
    DiskImage& disk = *player.disk;
};

}  // namespace larder::test
