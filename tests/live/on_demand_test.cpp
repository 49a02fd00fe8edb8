#include "live/player.hpp"

#include <larder/assets.hpp>

namespace larder::test {
namespace {

constexpr int hills = 12;

std::string hill(int number) {
    return "winter/hill" + std::to_string(number + 10);
}

Files winter_game() {
    Files files{
        {"larder.toml", winter_on_demand + std::string{"[[label]]\nname = \"first\"\ninclude = [\"winter/1.refs\"]\n"}},
        {"menu.txt", "menu"},
        {"winter/1.refs", "need " + hill(0).substr(7) + "\nneed snow.refs\nlink " + hill(5).substr(7)},
        {"winter/snow.refs", "need " + hill(9).substr(7)}};
    for (int number = 0; number < hills; ++number) files[hill(number)] = noise(40'000, number);
    return files;
}

class OnDemand : public LiveTest {
protected:
    struct Waiter {
        std::shared_ptr<Fetch> fetch;
        std::optional<Result<void>> outcome;
    };

    Waiter& prepare(const std::string& address, int priority = 0) {
        Waiter& waiter = waiters.emplace_back();
        waiter.fetch =
            player.live->source()->prepare({address, priority}, [this, &waiter, address](Result<void> outcome) {
                waiter.outcome = std::move(outcome);
                arrivals.push_back(address);
            });
        return waiter;
    }

    void TearDown() override { player.quit(); }

    Files files = winter_game();
    std::list<Waiter> waiters;
    std::vector<std::string> arrivals;
};

TEST_F(OnDemand, ALoadFetchesItsAssetAndKeepsItAcrossRuns) {
    ship(files);
    EXPECT_TRUE(player.has("menu.txt"));
    EXPECT_FALSE(player.has(hill(3)));
    EXPECT_EQ(player.load(hill(3)), files[hill(3)]);
    EXPECT_EQ(host.requests.size(), 1U);
    EXPECT_EQ(host.sent_bytes, 40'000U);
    player.kill();
    host.tamper = [](const FakeHost::Request& /*request*/, Answer& answer) { answer = {{0}, "", Answer::End::cut}; };
    player.start();
    EXPECT_EQ(player.load(hill(3)), files[hill(3)]);
    EXPECT_EQ(host.requests.size(), 1U);
    EXPECT_TRUE(player.load(hill(4)).starts_with("error: " + hill(4) + " -> http://cdn.test/b/"));
}

TEST_F(OnDemand, ReadingAheadOpensWhatIsHereAndFetchesNothing) {
    ship(files);
    EXPECT_EQ(player.load(hill(3)), files[hill(3)]);
    const std::shared_ptr<Source> source = player.live->source();
    const auto open_bundles = [&] { return std::ranges::count(source->bundles(), true, &BundleInfo::open); };
    EXPECT_EQ(open_bundles(), 0);
    const Storage kept = source->read_ahead(std::vector<std::string>{hill(3), hill(4), "menu.txt", "absent"});
    EXPECT_EQ(open_bundles(), 1);
    EXPECT_EQ(player.load(hill(3)), files[hill(3)]);
    EXPECT_EQ(host.requests.size(), 1U);
}

TEST_F(OnDemand, NeighboursShareARequestAndDuplicatesAFetch) {
    ship(files);
    for (const int number : {2, 1, 3, 1, 7}) prepare(hill(number));
    EXPECT_EQ(player.live->status().waiting_loads, 5U);
    ASSERT_TRUE(player.run_until([&] { return arrivals.size() == 5; }));
    EXPECT_EQ(host.requests.size(), 2U);
    EXPECT_EQ(host.sent_bytes, 160'000U);
    EXPECT_EQ(player.live->status().waiting_loads, 0U);
}

TEST_F(OnDemand, NeedsAreFetchedAheadAndLinksAreNot) {
    ship(files);
    player.load("winter/1.refs");
    player.settle();
    EXPECT_TRUE(player.has(hill(0)));
    EXPECT_TRUE(player.has(hill(9)));
    EXPECT_FALSE(player.has(hill(5)));
}

TEST_F(OnDemand, PrioritiesAndCancellationsAreHeard) {
    player.options.connections = 1;
    ship(files);
    prepare(hill(0), 1);
    prepare(hill(2), 5);
    prepare(hill(4), 2).fetch->set_priority(9);
    prepare(hill(6), 7).fetch->cancel();
    prepare(hill(8), 3);
    player.settle();
    EXPECT_EQ(arrivals, (std::vector{hill(4), hill(2), hill(8), hill(0)}));
    EXPECT_EQ(host.sent_bytes, 160'000U);

    StopSource stop;
    std::optional<Result<ReadData>> answer;
    host.tamper = [](const FakeHost::Request& /*request*/, Answer& silence) {
        silence = {{0}, "", Answer::End::stall};
    };
    player.live->source()->read({.address = hill(6), .stop = stop.get_token()},
                                [&](Result<ReadData> data) { answer = data; });
    const Waiter& left = prepare(hill(10));
    player.settle();
    stop.request_stop();
    player.settle();
    EXPECT_TRUE(failed_with(answer.value(), ErrorCode::cancelled));
    player.quit();
    EXPECT_TRUE(failed_with(left.outcome.value(), ErrorCode::cancelled));
}

TEST_F(OnDemand, AssetsLoadsThroughItWithNoThreads) {
    ship(files);
    Assets assets{{.workers = 0}};
    ASSERT_TRUE(succeeded(assets.mount(player.live->source())));
    const Handle<Bytes> level = assets.load<Bytes>("winter/1.refs");
    EXPECT_TRUE(failed_with(assets.wait(level), ErrorCode::would_block));
    EXPECT_TRUE(failed_with(assets.read(hill(7)), ErrorCode::would_block));
    ASSERT_TRUE(player.run_until([&] {
        assets.update();
        return !level.pending();
    }));
    EXPECT_EQ(level->text(), files["winter/1.refs"]);
    player.settle();
    EXPECT_EQ(assets.read(hill(7))->text(), files[hill(7)]);
}

TEST_F(OnDemand, AGroupTellsItsSizeAndIsPinnedThroughUpdates) {
    ship(files);
    const Download first = player.live->check({.labels = {"first"}});
    ASSERT_TRUE(succeeded(player.await(first)));
    const std::uint64_t size = first.download_bytes();
    EXPECT_NEAR(static_cast<double>(size), 80'000, 100);
    EXPECT_TRUE(host.requests.empty());
    ASSERT_TRUE(succeeded(player.complete(first)));
    EXPECT_LT(host.sent_bytes, size + 32) << "but for padding";
    player.load(hill(5));

    for (const int number : {0, 5, 6}) files[hill(number)] += "changed";
    release(files);
    player.start();
    host.forget_traffic();
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.has(hill(0)));
    EXPECT_TRUE(player.has(hill(9)));
    EXPECT_FALSE(player.has(hill(5)));
    EXPECT_LT(host.sent_bytes, 45'000U);
    host.forget_traffic();
    EXPECT_EQ(player.load(hill(5)), files[hill(5)]);
    EXPECT_EQ(host.requests.size(), 1U) << "a patched catalog can fetch on demand";
}

TEST_F(OnDemand, AGroupPinnedBeforeActivationCoversBothReleases) {
    ship(files);
    files[hill(0)] += "changed";
    release(files);
    ASSERT_TRUE(succeeded(player.complete(player.live->check())));
    const Download winter = player.live->check({.globs = {"winter/hill1*"}});
    ASSERT_TRUE(succeeded(player.await(winter)));
    EXPECT_EQ(winter.download_bytes(), 11 * 40'000U + 7);
    ASSERT_TRUE(succeeded(player.complete(winter)));
    ASSERT_TRUE(player.live->activate());
    EXPECT_TRUE(player.has(hill(0)));
}

TEST_F(OnDemand, RemovingAGroupSparesOtherPinsAndLoadedBytes) {
    ship(files);
    ASSERT_TRUE(succeeded(player.complete(player.live->check({.bundles = {"winter"}}))));
    ASSERT_TRUE(succeeded(player.complete(player.live->check({.labels = {"first"}}))));
    const Bytes loaded = player.live->source()->read_now(hill(3))->bytes;
    ASSERT_TRUE(succeeded(player.await(player.live->remove({.bundles = {"winter"}}))));
    EXPECT_LT(disk.size(), 85'000U);
    EXPECT_EQ(loaded.text(), files[hill(3)]);
    player.start();
    EXPECT_TRUE(player.has(hill(9)));
    EXPECT_FALSE(player.has(hill(3)));
}

TEST_F(OnDemand, AGroupThatNamesNothingFails) {
    ship(files);
    EXPECT_TRUE(failed_with(player.await(player.live->check({.bundles = {"wintre"}})), ErrorCode::not_found, "wintre"));
    EXPECT_TRUE(failed_with(player.await(player.live->check({.globs = {"*.png"}})), ErrorCode::not_found, "*.png"));
    EXPECT_TRUE(failed_with(player.await(player.live->check({.labels = {"x"}})), ErrorCode::not_found, "label"));
    EXPECT_FALSE(player.await(player.live->check({.globs = {"{a"}})));
}

TEST_F(OnDemand, TheBoundEvictsTheOldestThatIsNeitherPinnedNorOpen) {
    player.options.max_bytes = 210'000;
    ship(files);
    ASSERT_TRUE(succeeded(player.complete(player.live->check({.globs = {hill(0)}}))));
    player.load(hill(1));
    const Result<ReadData> open = player.live->source()->read_now(hill(1));
    for (int number = 2; number < hills; ++number) {
        EXPECT_EQ(player.load(hill(number)), files[hill(number)]);
        player.load(hill(2));
        player.settle();
        EXPECT_LE(disk.size(), 210'000U);
    }
    for (int number = 0; number < hills; ++number) {
        EXPECT_EQ(player.has(hill(number)), number <= 2 || number >= hills - 2) << number;
    }
    EXPECT_TRUE(failed_with(player.complete(player.live->check({.bundles = {"winter"}})), ErrorCode::limit_exceeded));
}

TEST_F(OnDemand, AnAssetLargerThanTheBoundStillLoads) {
    files["winter/film"] = prose(2'000'000);
    player.options.max_bytes = 100'000;
    ship(files);
    EXPECT_TRUE(player.load("winter/film") == files["winter/film"]);
    player.settle();
    EXPECT_LE(disk.size(), 100'000U);
}

TEST_F(OnDemand, BundlesThatWereShippedStayWhole) {
    ship(files, {.all = true});
    EXPECT_TRUE(player.plays(files));
    files[hill(2)] += "changed";
    release(files);
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(files));
}

TEST_F(OnDemand, APackFromTheBuilderFindsItsCatalogOnTheSite) {
    release(files);
    TempFolder shipped;
    for (const auto& [name, bytes] : files_in(studio.project.output)) {
        if (!name.starts_with("winter")) shipped.write(name, bytes);
    }
    release(with(files, {{"menu.txt", "newer"}}));
    player.options.shipped = shipped.path();
    player.start();
    EXPECT_EQ(player.load(hill(1)), files[hill(1)]);

    player.options.url.clear();
    player.start();
    EXPECT_EQ(player.load(hill(1)), files[hill(1)]);
    EXPECT_EQ(player.load(hill(2)), "error: " + hill(2) + ": it has not been downloaded, and no site is given");
}

TEST_F(OnDemand, AHostThatIgnoresRangeIsAskedForABundleAtMostTwice) {
    ship(files);
    host.tamper = [&](const FakeHost::Request& request, Answer& answer) {
        answer = answer_from(host.site, request.path, {});
    };
    for (int number = 0; number < hills; ++number) EXPECT_EQ(player.load(hill(number)), files[hill(number)]);
    EXPECT_LE(host.requests.size(), 2U);
}

}  // namespace
}  // namespace larder::test
