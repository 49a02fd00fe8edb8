#include "live/player.hpp"

#include <algorithm>

namespace larder::test {
namespace {

const Files base_game{{"ship.txt", prose(30'000)}, {"sky.bin", noise(300'000)}, {"old.txt", "old"}};
const Files hotfix = with(base_game, {{"ship.txt", prose(30'000) + "fixed"}});
const Files expansion = with(base_game, {{"film.bin", noise(1'500'000, 3)}});

using Updates = LiveTest;

std::vector<std::string> sorted_changes(Live& live) {
    std::vector<std::string> changes = live.source()->take_changes();
    std::ranges::sort(changes);
    return changes;
}

}  // namespace

TEST_F(Updates, AHotfixTakesThreeSmallRequests) {
    ship(base_game);
    const PublishReport report = release(hotfix);
    const Update update = player.live->check();
    EXPECT_EQ(update.state(), DownloadState::checking);
    ASSERT_TRUE(succeeded(player.await(update)));
    ASSERT_TRUE(update.available());
    EXPECT_EQ(update.progress().release, 2U);
    const std::uint64_t expected = host.sent_bytes + update.download_bytes();
    player.settle();
    EXPECT_EQ(disk.size(), 0U) << "nothing is kept before start";

    ASSERT_TRUE(succeeded(player.complete(update)));
    EXPECT_TRUE(update.ready());
    EXPECT_EQ(host.sent_bytes, expected);
    EXPECT_EQ(host.sent_bytes, report.patches.at(0).download_bytes);
    EXPECT_EQ(host.requests.size(), 3U);
    EXPECT_EQ(player.live->status().received_bytes, expected);
    EXPECT_LT(disk.size(), update.progress().disk_bytes + 500);
    EXPECT_TRUE(player.live->status().can_activate);
    EXPECT_TRUE(player.live->activate());
    EXPECT_FALSE(player.live->activate());
    EXPECT_TRUE(player.plays(hotfix));

    host.forget_traffic();
    const Update again = player.live->check();
    ASSERT_TRUE(succeeded(player.await(again)));
    EXPECT_EQ(again.state(), DownloadState::up_to_date);
    EXPECT_EQ(host.requests.size(), 1U);
}

TEST_F(Updates, ALargeAssetIsPatchedInSeveralBlocksAndReadsAsOneView) {
    std::string film = noise(9'000'000);
    ship({{"film.bin", film}});
    film.insert(5'000'000, "a new scene");
    release({{"film.bin", film}});
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_LT(host.sent_bytes, 10'000U);
    const Bytes whole = player.live->source()->read_now("film.bin")->bytes;
    EXPECT_TRUE(whole.text() == film);
    EXPECT_EQ(player.live->source()->read_now("film.bin", {8'000'000, 5})->bytes.data(), whole.data() + 8'000'000);
    // The test's disk is in memory, and its files start only as aligned as the allocator makes them.
    constexpr std::size_t alignment = std::min(ByteBuffer::alignment, alignof(std::max_align_t));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(whole.data()) % alignment, 0U);
}

TEST_F(Updates, RangesOfDownloadedAssetsReadRightMappedOrNot) {
    ship(base_game);
    const Files files = with(base_game, {{"plain", noise(600'000, 7)}, {"packed", prose(600'000, 7)}});
    release_whole(files);
    ASSERT_TRUE(succeeded(player.update()));
    for (const bool can_map : {true, false}) {
        disk.can_map = can_map;
        player.options.pack.max_open_files = 0;
        player.start();
        for (const char* address : {"plain", "packed"}) {
            for (const ByteRange range :
                 {ByteRange{}, {262'000, 300}, {1, 524'288}, {599'999, 9}, {5, 0}, {700'000, 1}}) {
                const std::string expected =
                    files.at(address).substr(std::min<std::uint64_t>(range.offset, 600'000), range.size);
                EXPECT_TRUE(read_text(*player.live->source(), address, range) == expected) << address << range.offset;
            }
        }
    }
    player.options.pack.max_read_size = 1000;
    player.start();
    EXPECT_TRUE(failed_with(player.live->source()->read_now("packed"), ErrorCode::limit_exceeded, "packed"));
}

TEST_F(Updates, ADamagedBaseOrDownloadComesByRange) {
    ship(base_game);
    release(hotfix);
    ASSERT_TRUE(succeeded(player.update()));
    const auto damage_segments = [&] {
        player.quit();
        for (const std::string& name : disk.names_ending(".segment")) {
            std::string bytes = disk.files().at(name);
            bytes[200] ^= 1;
            disk.write(name, bytes);
        }
        player.start();
        host.forget_traffic();
    };
    damage_segments();
    const Files next = with(hotfix, {{"ship.txt", hotfix.at("ship.txt") + " again"}});
    release(next);
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(next));
    EXPECT_EQ(host.count("b/"), 1U);

    player.settle();
    damage_segments();
    EXPECT_EQ(player.load("ship.txt"), next.at("ship.txt"));
    ASSERT_TRUE(succeeded(player.update()));
    player.start();
    EXPECT_TRUE(player.plays(next)) << "the damaged copy is gone for good";
}

TEST_F(Updates, ActivateAndRevertReportWhatChanged) {
    ship(with(base_game, {{"a.refs", "need added.txt"}}));
    Files files = with(hotfix, {{"a.refs", "need added.txt"}, {"added.txt", "new"}});
    files.erase("old.txt");
    release(files);
    ASSERT_TRUE(succeeded(player.complete(player.live->check())));
    EXPECT_TRUE(sorted_changes(*player.live).empty());
    ASSERT_TRUE(player.live->activate());
    const std::vector<std::string> changed{"a.refs", "added.txt", "old.txt", "ship.txt"};
    EXPECT_EQ(sorted_changes(*player.live), changed);

    ASSERT_TRUE(succeeded(player.await(player.live->revert())));
    EXPECT_EQ(sorted_changes(*player.live), changed);
    EXPECT_EQ(player.load("ship.txt"), base_game.at("ship.txt"));
    EXPECT_LT(disk.size(), 300U);
    player.start();
    EXPECT_TRUE(player.live->status().shipped);
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(files));
}

TEST_F(Updates, RevertCancelsAnUpdateAndDoesNotOpenTheWayToOlderReleases) {
    ship(base_game);
    release(hotfix);
    const Files older_site = host.site;
    release(with(hotfix, {{"three", "3"}}));
    ASSERT_TRUE(succeeded(player.update()));
    release_whole(expansion);
    const Update update = player.live->check();
    update.start();
    ASSERT_TRUE(player.run_until([&] { return update.progress().done_bytes > 100'000; }));
    ASSERT_TRUE(succeeded(player.await(player.live->revert())));
    EXPECT_EQ(update.state(), DownloadState::cancelled);
    host.site = older_site;
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(base_game));
}

TEST_F(Updates, PublishingTheShippedPackAgainGoesBack) {
    ship(base_game);
    release(hotfix);
    ASSERT_TRUE(succeeded(player.update()));
    release(base_game);
    host.forget_traffic();
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(base_game));
    EXPECT_EQ(player.live->status().release, 3U);
    EXPECT_EQ(host.requests.size(), 1U);
    player.start();
    EXPECT_TRUE(player.plays(base_game));
}

TEST_F(Updates, TheSpareKeyRetiresTheFirstForGood) {
    ship(base_game);
    Studio thief;
    thief.release(with(base_game, {{"ship.txt", "stolen"}}), {.min_release = 1'000'000});
    host.site = tree_of(thief.site);
    ASSERT_TRUE(succeeded(player.update()));

    release(hotfix, {.key = std::string{second_private_key}});
    ASSERT_TRUE(succeeded(player.await(player.live->check())));
    const Files rescued = std::exchange(host.site, tree_of(thief.site));
    player.start();
    EXPECT_TRUE(failed_with(player.update(), ErrorCode::untrusted, "retired")) << "seeing the head was enough";
    host.site = rescued;
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(hotfix));

    ASSERT_TRUE(succeeded(player.await(player.live->revert())));
    player.options.keys.pop_back();
    player.start();
    host.site = tree_of(thief.site);
    EXPECT_TRUE(failed_with(player.update(), ErrorCode::untrusted, "retired"));
}

TEST_F(Updates, AShippedPackSignedByTheSpareRetiresTheFirst) {
    release(base_game, {.key = std::string{second_private_key}});
    ASSERT_TRUE(succeeded(studio.fetch()));
    player.start();
    Studio thief;
    thief.release(hotfix, {.min_release = 9});
    host.site = tree_of(thief.site);
    EXPECT_TRUE(failed_with(player.update(), ErrorCode::untrusted, "retired"));
}

TEST_F(Updates, ItCanBePausedResumedAndCancelled) {
    ship(base_game);
    release(expansion);
    Update update = player.live->check();
    update.pause();
    update.start();
    player.settle();
    EXPECT_TRUE(host.requests.empty());
    update.resume();
    ASSERT_TRUE(player.run_until([&] { return update.progress().done_bytes > 400'000; }));
    EXPECT_GT(update.progress().bytes_per_second, 0U);
    EXPECT_EQ(player.live->status().downloads.size(), 1U);

    update.pause();
    player.settle();
    const DownloadProgress paused = update.progress();
    EXPECT_TRUE(paused.paused);
    EXPECT_LT(paused.done_bytes, 600'000U);
    EXPECT_EQ(paused.bytes_per_second, 0U);
    EXPECT_EQ(host.open_replies(), 0U);
    update.resume();
    ASSERT_TRUE(player.run_until([&] { return update.progress().done_bytes > 1'000'000; }));
    EXPECT_LT(host.sent_bytes, update.progress().done_bytes + 2000) << "no byte came twice";

    update.cancel();
    EXPECT_EQ(update.state(), DownloadState::cancelled);
    player.settle();
    EXPECT_EQ(host.open_replies(), 0U);
    EXPECT_FALSE(player.live->activate());
    EXPECT_TRUE(player.live->status().downloads.empty());
}

TEST_F(Updates, ARateLimitHolds) {
    ship(base_game);
    release_whole(expansion);
    player.live->limit_rate(100'000);
    const Update update = player.live->check();
    update.start();
    ASSERT_TRUE(player.run_until([&] { return host.now >= std::chrono::seconds{8}; }));
    EXPECT_NEAR(static_cast<double>(host.sent_bytes), 750'000, 100'000);
    EXPECT_NEAR(static_cast<double>(update.progress().bytes_per_second), 100'000, 20'000);
    player.live->limit_rate(0);
    ASSERT_TRUE(succeeded(player.await(update)));
    EXPECT_LT(host.now, std::chrono::seconds{9});
}

TEST_F(Updates, CheckSharesABusyUpdateAndReplacesAnIdleOne) {
    ship(base_game);
    release(hotfix);
    const Update first = player.live->check();
    ASSERT_TRUE(succeeded(player.await(player.live->check())));
    EXPECT_TRUE(first.available());
    EXPECT_EQ(host.count("stable.head"), 1U);
    ASSERT_TRUE(succeeded(player.await(player.live->check())));
    EXPECT_EQ(first.state(), DownloadState::cancelled);
    EXPECT_TRUE(player.live->status().downloads.empty()) << "nobody could start the second";

    player.live->check().start();
    player.settle();
    EXPECT_TRUE(player.live->activate());
    EXPECT_TRUE(failed_with(Download{}.wait(), ErrorCode::cancelled));
}

TEST_F(Updates, RetriesBackOffAndHeedRetryAfter) {
    using namespace std::chrono_literals;
    ship(base_game);
    host.tamper = [](const FakeHost::Request& /*request*/, Answer& answer) { answer = {{503}}; };
    EXPECT_TRUE(failed_with(player.update(), ErrorCode::network,
                            "http://cdn.test/stable.head: the host answers with status 503"));
    std::vector<std::chrono::nanoseconds> times;
    for (const FakeHost::Request& request : host.requests) times.push_back(request.time);
    EXPECT_EQ(times, (std::vector<std::chrono::nanoseconds>{0ms, 500ms, 1500ms, 3500ms}));

    host.forget_traffic();
    host.tamper = [&](const FakeHost::Request& /*request*/, Answer& answer) {
        if (host.requests.size() == 1) answer = {{429, {{"retry-after", "20"}}}};
    };
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_EQ(host.requests.at(1).time - host.requests.at(0).time, 20s);

    host.forget_traffic();
    host.tamper = [](const FakeHost::Request& /*request*/, Answer& answer) { answer = {{404}}; };
    EXPECT_TRUE(failed_with(player.update(), ErrorCode::network, "no such file"));
    EXPECT_EQ(host.requests.size(), 1U);
}

TEST_F(Updates, AMirrorTakesOverAndGetsTheGamesHeaders) {
    player.options.mirrors = {"http://mirror.test"};
    player.options.headers = {{"Authorization", "Bearer 1"}};
    ship(base_game);
    release_whole(expansion);
    host.tamper = [](const FakeHost::Request& request, Answer& answer) {
        if (request.host == "cdn.test" && request.range) answer.body[0] ^= 1;
    };
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(expansion));
    EXPECT_EQ(host.now, std::chrono::nanoseconds{});
    EXPECT_EQ(std::ranges::count(host.requests, "cdn.test", &FakeHost::Request::host), 2);
    for (const FakeHost::Request& request : host.requests) EXPECT_EQ(request.headers.at(0).value, "Bearer 1");
}

TEST_F(Updates, AConnectionThatKeepsBreakingStillGetsThere) {
    ship(base_game);
    release_whole(expansion);
    host.tamper = [](const FakeHost::Request& /*request*/, Answer& answer) {
        answer = {answer.head, answer.body.substr(0, 100'000), Answer::End::cut};
    };
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(expansion));
    EXPECT_LT(host.sent_bytes, 1'510'000U);
}

TEST_F(Updates, WithNothingShippedAllIsDownloaded) {
    player.options.shipped = {};
    release_whole(expansion);
    player.start();
    EXPECT_TRUE(player.plays({}));
    ASSERT_TRUE(succeeded(player.update()));
    player.start();
    EXPECT_TRUE(player.plays(expansion));
}

TEST_F(Updates, APackStraightFromTheBuilderTakesPatchesAndWinsOnceReplaced) {
    Project store{base_game};
    ASSERT_TRUE(succeeded(store.build({.codec = Codec::lz4})));
    player.options.shipped = store.output;
    release(base_game);
    player.start();
    EXPECT_EQ(player.live->status().release, 0U);
    release(hotfix);
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_EQ(host.count("p/"), 2U);
    player.start();
    EXPECT_TRUE(player.plays(hotfix));

    player.quit();
    store.write("old.txt", "newer than the site");
    ASSERT_TRUE(succeeded(store.build()));
    player.start();
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(with(base_game, {{"old.txt", "newer than the site"}})));
}

TEST_F(Updates, AnUpdateOverTheBoundIsRefused) {
    player.options.max_bytes = 1'000'000;
    ship(base_game);
    release_whole(expansion);
    EXPECT_TRUE(failed_with(player.update(), ErrorCode::limit_exceeded, "max_bytes"));
    EXPECT_EQ(disk.size(), 0U);
}

TEST_F(Updates, HalfDeadSegmentsAreCompactedAndSmallOnesMerged) {
    ship(base_game);
    Files files = with(expansion, {{"stays", noise(300'000, 9)}});
    release_whole(files);
    ASSERT_TRUE(succeeded(player.update()));
    files.erase("film.bin");
    for (int number = 0; number < 20; ++number) {
        files["note" + std::to_string(number)] = std::to_string(number);
        release_whole(files);
        ASSERT_TRUE(succeeded(player.update()));
    }
    player.settle();
    EXPECT_LT(disk.size(), 310'000U);
    EXPECT_LT(disk.names_ending(".segment").size(), 8U);
    player.start();
    EXPECT_TRUE(player.plays(files));
}

TEST_F(Updates, TwoCopiesShareTheFolder) {
    ship(base_game);
    release_whole(expansion);
    ASSERT_TRUE(succeeded(player.update()));
    Player other{studio.fetched};
    other.disk = player.disk;
    other.start();

    release_whole(hotfix);
    ASSERT_TRUE(succeeded(player.update()));
    player.settle();
    EXPECT_TRUE(other.plays(expansion)) << "nothing was deleted under it";
    other.host->site = host.site;
    ASSERT_TRUE(succeeded(other.update()));
    EXPECT_TRUE(other.plays(hotfix));
    EXPECT_EQ(other.host->requests.size(), 1U) << "it found the first copy's download";

    const Files last = with(hotfix, {{"last", "1"}});
    release(last);
    other.host->site = host.site;
    ASSERT_TRUE(succeeded(other.update()));
    other.kill();
    other.quit();
    for (int round = 0; round < 3; ++round) player.settle();
    EXPECT_LT(disk.size(), 50'000U);
    EXPECT_TRUE(player.plays(hotfix));
    player.start();
    EXPECT_TRUE(player.plays(last));
}

TEST_F(Updates, ADamagedFolderFallsBackAndIsMended) {
    ship(base_game);
    release(hotfix);
    disk.write("save.dat", "the player's own");
    ASSERT_TRUE(succeeded(player.update()));
    for (const char* end : {".state", ".catalog", ".segment"}) {
        player.quit();
        const std::string name = disk.names_ending(end).at(0);
        disk.write(name, disk.files().at(name).substr(0, 40));
        player.start();
        EXPECT_TRUE(player.plays(base_game)) << end;
        player.settle();
        host.forget_traffic();
        ASSERT_TRUE(succeeded(player.update()));
        EXPECT_EQ(host.requests.size(), std::string_view{end} == ".segment" ? 3U : 2U) << end;
        player.start();
        EXPECT_TRUE(player.plays(hotfix)) << end;
    }
    EXPECT_EQ(disk.files().at("save.dat"), "the player's own");
}

TEST_F(Updates, EachStepIsShort) {
    Files files;
    for (unsigned number = 0; number < 40; ++number) files[std::to_string(number)] = noise(100'000, number);
    ship(base_game);
    release_whole(files);
    const Update update = player.live->check();
    update.start();
    host.slice = 10'000'000;
    std::uint64_t before = 0;
    ASSERT_TRUE(player.run_until([&] {
        EXPECT_LT(disk.size(), before + 400'000);
        before = disk.size();
        return update.ready();
    }));
}

}  // namespace larder::test
