#pragma once

#include "live/player.hpp"

namespace larder::test {

/// Checks, downloads and activates, with real time.
inline Result<void> update_now(Live& live) {
    const Update update = live.check();
    update.start();
    Result<void> outcome = update.wait(std::chrono::minutes{5});
    live.activate();
    return outcome;
}

/// A studio, and a game with a real folder and threads that takes its updates straight from the site's folder.
class RealLiveTest : public ::testing::Test {
protected:
    RealLiveTest() {
        options.updates = updates;
        options.retry_delay = std::chrono::milliseconds{1};
    }

    void ship(const Files& files, FetchReleaseOptions fetching = {}) {
        studio.release(files);
        ASSERT_TRUE(succeeded(studio.fetch(std::move(fetching))));
    }
    std::shared_ptr<Live> open() const { return *open_live(options); }

    Studio studio;
    std::string updates = studio.project.root / "user/\xc3\xa5/content";
    LiveOptions options = live_options(studio.fetched, studio.site);

    const Files shipped_files{{"larder.toml", winter_on_demand},
                              {"ship.txt", prose(30'000)},
                              {"gone.txt", "gone"},
                              {"winter/1.refs", "need snow.bin"},
                              {"winter/snow.bin", noise(300'000)}};
    const Files updated_files = [this] {
        Files files = with(shipped_files, {{"ship.txt", prose(30'000) + "faster"}, {"new/a.txt", prose(20'000, 2)}});
        files.erase("gone.txt");
        return files;
    }();
};

}  // namespace larder::test
