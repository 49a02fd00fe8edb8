// The ways in which other updaters have failed their players.
#include "live/player.hpp"

namespace larder::test {
namespace {

const Files first_release{
    {"ship.txt", prose(20'000)}, {"art/sky.bin", noise(300'000)}, {"empty", ""}, {"old.txt", "old"}};
const Files second_release{{"ship.txt", prose(20'000) + "faster"},
                           {"art/sky.bin", noise(300'000)},
                           {"empty", ""},
                           {"film.bin", noise(1'400'000, 2)}};

class Scenario : public LiveTest {
protected:
    void SetUp() override { ship(first_release); }

    void download_until(std::uint64_t written_bytes) {
        const Update update = player.live->check();
        update.start();
        ASSERT_TRUE(player.run_until([&] { return update.progress().written_bytes >= written_bytes; }));
        ASSERT_EQ(update.state(), DownloadState::downloading);
    }

    void expect_failure(ErrorCode code, std::string_view words) {
        EXPECT_TRUE(failed_with(player.update(), code, words));
        EXPECT_TRUE(player.plays(first_release));
    }

    void expect_success_once_the_host_behaves() {
        host.tamper = nullptr;
        EXPECT_TRUE(succeeded(player.update()));
        EXPECT_TRUE(player.plays(second_release));
    }
};

bool is_content(const FakeHost::Request& request) {
    return request.range && request.range->offset > 0;
}

TEST_F(Scenario, KillDuringADownloadResumes) {
    release_whole(second_release);
    download_until(700'000);
    player.kill();
    player.start();
    EXPECT_TRUE(player.plays(first_release));
    player.settle();  // The cleaner must leave what was fetched.

    host.forget_traffic();
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(second_release));
    EXPECT_LT(host.sent_bytes, 730'000U);
    EXPECT_EQ(host.count("c/"), 0U);
}

TEST_F(Scenario, KillAfterTheLastByteAsksForNoRangePastTheEnd) {
    release_whole(second_release);
    const Update update = player.live->check();
    ASSERT_TRUE(succeeded(player.await(update)));
    download_until(update.download_bytes());
    ASSERT_TRUE(disk.names_ending(".segment").empty());
    player.kill();
    player.start();
    host.forget_traffic();
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(second_release));
    EXPECT_EQ(host.count("b/"), 0U);
}

TEST_F(Scenario, StartOfflineAtFirstAndAfterAnUpdate) {
    player.settle();
    EXPECT_TRUE(player.plays(first_release));
    EXPECT_TRUE(host.requests.empty());

    release_whole(second_release);
    ASSERT_TRUE(succeeded(player.complete(player.live->check())));
    EXPECT_TRUE(player.plays(first_release)) << "nothing changes before activate";
    host.forget_traffic();
    player.start();
    EXPECT_TRUE(player.plays(second_release));
    player.settle();
    EXPECT_TRUE(host.requests.empty());
    EXPECT_EQ(player.live->status().release, 2U);
    EXPECT_FALSE(player.live->status().shipped);
}

TEST_F(Scenario, QuitHalfWayKeepsTheOldReleaseAndResumes) {
    release_whole(second_release);
    download_until(700'000);
    const Update update = player.live->check();
    player.quit();
    EXPECT_TRUE(failed_with(update.wait(), ErrorCode::cancelled));
    player.start();
    EXPECT_TRUE(player.plays(first_release));
    const Update again = player.live->check();
    ASSERT_TRUE(succeeded(player.await(again)));
    EXPECT_LT(again.download_bytes(), 730'000U);
    expect_success_once_the_host_behaves();
}

TEST_F(Scenario, FillTheDiskGivesANamedErrorAndResumes) {
    Files files = first_release;
    for (unsigned number = 0; number < 14; ++number) files[std::to_string(number)] = noise(100'000, number);
    release_whole(files);
    disk.capacity = 900'000;
    expect_failure(ErrorCode::disk_full, "it needs 1.3 MiB");
    EXPECT_EQ(host.count("b/"), 0U);

    disk.tells_free_space = false;
    expect_failure(ErrorCode::disk_full, "cannot write");
    disk.tells_free_space = true;
    expect_failure(ErrorCode::disk_full, "are free");
    player.start();
    EXPECT_TRUE(player.plays(first_release));
    player.settle();
    disk.capacity = DiskImage::unlimited;
    host.forget_traffic();
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(files));
    EXPECT_LT(host.sent_bytes, 700'000U);
}

TEST_F(Scenario, StopHalfWayThroughOneReleaseAndResumeWithTheNextMixesNothing) {
    const Files half_taken = with(second_release, {{"a.bin", noise(400'000, 5)}});
    release_whole(half_taken);
    download_until(900'000);
    player.start();

    std::string film = second_release.at("film.bin");
    film[10] ^= 1;
    const Files third_release = with(half_taken, {{"film.bin", film}});
    release_whole(third_release);
    host.forget_traffic();
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(third_release));
    EXPECT_LT(host.sent_bytes, 1'500'000U) << "a.bin was kept";
}

TEST_F(Scenario, UpdateFiftyTimesAndTheFolderDoesNotGrow) {
    Files files{{"ship.txt", "small"}};
    std::uint64_t largest_early = 0;
    for (unsigned number = 0; number < 50; ++number) {
        files["news" + std::to_string(number % 5)] = noise(4000, number);
        release(files, {.keep = 1});
        ASSERT_TRUE(succeeded(player.update()));
        if (number % 20 == 19) player.start();
        if (number < 10) largest_early = std::max(largest_early, disk.size());
        ASSERT_LE(disk.size(), largest_early + 100) << number;
    }
    player.settle();
    EXPECT_TRUE(player.plays(files));
    EXPECT_EQ(disk.files().size(), 10U) << "six segments, the catalog, the state, the lock and the lease";
    EXPECT_EQ(player.live->status().disk_bytes, disk.size());
}

TEST_F(Scenario, AnUrgentLoadGoesBeforeABackgroundDownload) {
    Files files = with(first_release, {{"larder.toml", winter_on_demand}, {"winter/z.txt", "urgent"}});
    for (unsigned number = 0; number < 6; ++number) files["winter/" + std::to_string(number)] = noise(250'000, number);
    release(files);
    ASSERT_TRUE(succeeded(player.update()));
    player.options.connections = 1;
    player.start();

    const Download winter = player.live->check({.bundles = {"winter"}});
    winter.start();
    ASSERT_TRUE(player.run_until([&] { return winter.progress().done_bytes > 0; }));
    EXPECT_EQ(player.load("winter/z.txt"), "urgent") << "though it is last in the request that is under way";
    EXPECT_LT(winter.progress().done_bytes, 300'000U);
    EXPECT_TRUE(succeeded(player.await(winter)));
    EXPECT_TRUE(player.plays(files));
}

TEST_F(Scenario, PurgedFilesAreFetchedAgain) {
    release_whole(second_release);
    ASSERT_TRUE(succeeded(player.update()));
    for (const std::string& name : disk.names_ending(".segment")) disk.purge(name);
    EXPECT_EQ(player.load("film.bin"), second_release.at("film.bin"));
    EXPECT_FALSE(player.has("ship.txt")) << "so its load waits with no slot";
    EXPECT_EQ(player.load("ship.txt"), second_release.at("ship.txt"));

    for (const auto& [name, bytes] : disk.files()) disk.purge(name);
    ASSERT_TRUE(succeeded(player.update()));
    player.start();
    EXPECT_TRUE(player.plays(second_release));

    for (const std::string& name : disk.names_ending(".segment")) disk.purge(name);
    player.start();
    EXPECT_TRUE(player.plays(first_release)) << "a release that is not whole is not played";
    expect_success_once_the_host_behaves();
}

TEST_F(Scenario, ANewerShippedPackWins) {
    release_whole(second_release);
    ASSERT_TRUE(succeeded(player.update()));
    const Files stale_site = host.site;
    const Files third_release = with(first_release, {{"store.txt", "from the store"}});
    player.quit();
    ship(third_release);
    EXPECT_TRUE(player.plays(third_release));
    player.settle();
    EXPECT_LT(disk.size(), 1000U);

    host.site = stale_site;
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(third_release));
}

TEST_F(Scenario, UpdateWithNothingToDownloadOrToAShorterFile) {
    Files files = first_release;
    files.erase("old.txt");
    files["moved/sky.bin"] = files.extract("art/sky.bin").mapped();
    release(files);
    const Update update = player.live->check();
    ASSERT_TRUE(succeeded(player.await(update)));
    EXPECT_TRUE(update.available());
    EXPECT_EQ(update.download_bytes(), 0U);
    ASSERT_TRUE(succeeded(player.complete(update)));
    EXPECT_TRUE(player.live->activate());
    EXPECT_TRUE(player.plays(files));

    for (const std::size_t size : {290'000, 100, 0}) {
        files["moved/sky.bin"].resize(size);
        release(files);
        ASSERT_TRUE(succeeded(player.update()));
        EXPECT_TRUE(player.plays(files));
    }
}

TEST_F(Scenario, UpdateOnWindowsWithThePackOpen) {
    disk.like_windows = true;
    release_whole(second_release);
    ASSERT_TRUE(succeeded(player.update()));
    Bytes film = player.live->source()->read_now("film.bin")->bytes;

    const Files third_release = with(first_release, {{"ship.txt", "third"}});
    release_whole(third_release);
    ASSERT_TRUE(succeeded(player.update()));
    player.settle();
    EXPECT_TRUE(player.plays(third_release));
    EXPECT_EQ(film.text(), second_release.at("film.bin"));
    EXPECT_GT(disk.size(), film.size());

    film = {};
    player.settle();
    player.settle();
    EXPECT_LT(disk.size(), 5000U) << "the delete is tried again";
}

TEST_F(Scenario, SkipTenReleasesWithNoFullDownload) {
    Files files = first_release;
    for (int number = 0; number < 11; ++number) {
        files["ship.txt"] += "more";
        release(files, {.keep = 1});
    }
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(files));
    EXPECT_EQ(host.count("p/"), 0U);
    EXPECT_LT(host.sent_bytes, 20'000U);
}

TEST_F(Scenario, AnOlderReleaseAnotherChannelsOrAStrangersIsNoUpdate) {
    release(with(first_release, {{"ship.txt", "older"}}));
    const Files older_site = host.site;
    release_whole(second_release);
    ASSERT_TRUE(succeeded(player.update()));
    host.site = older_site;
    const Update older = player.live->check();
    ASSERT_TRUE(succeeded(player.complete(older)));
    EXPECT_EQ(older.state(), DownloadState::up_to_date);

    release(first_release, {.channel = "beta", .min_release = 50});
    host.site["stable.head"] = host.site["beta.head"];
    EXPECT_TRUE(failed_with(player.update(), ErrorCode::untrusted, "beta"));

    release(first_release, {.key = internal::site::PrivateKey::generate()->text(), .channel = "other"});
    player.options.channel = "other";
    player.start();
    EXPECT_TRUE(failed_with(player.update(), ErrorCode::untrusted, "other.head"));
    EXPECT_EQ(player.live->status().release, 1U);
}

TEST_F(Scenario, AHostThatIgnoresRangeSendsEachFileOnce) {
    Files files = first_release;
    // Far apart, and more than there are connections.
    for (unsigned number = 0; number < 16; ++number) files["n" + std::to_string(number + 10)] = noise(20'000, number);
    release(files);
    ASSERT_TRUE(succeeded(player.update()));
    for (unsigned number = 0; number < 16; number += 2) files["n" + std::to_string(number + 10)] += "changed";
    release_whole(files);
    host.forget_traffic();
    host.tamper = [&](const FakeHost::Request& request, Answer& answer) {
        answer = answer_from(host.site, request.path, {});
    };
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(files));
    EXPECT_EQ(host.count("b/"), 1U);
    EXPECT_EQ(host.count("c/"), 1U);
}

TEST_F(Scenario, AHostThatSendsShorterRangesSendsEachByteOnce) {
    release_whole(second_release);
    host.tamper = [&](const FakeHost::Request& request, Answer& answer) {
        if (!request.range) return;
        answer = answer_from(host.site, request.path,
                             ByteRange{request.range->offset, std::min<std::uint64_t>(request.range->size, 30'000)});
    };
    ASSERT_TRUE(succeeded(player.update()));
    EXPECT_TRUE(player.plays(second_release));
    EXPECT_LT(host.sent_bytes, 1'420'000U);
    EXPECT_EQ(host.now, std::chrono::nanoseconds{}) << "that is no failure, so there is no delay";
}

TEST_F(Scenario, AHostThatStallsGivesAnErrorInBoundedTime) {
    release_whole(second_release);
    host.tamper = [](const FakeHost::Request& request, Answer& answer) {
        if (is_content(request)) answer = {answer.head, answer.body.substr(0, 10), Answer::End::stall};
    };
    expect_failure(ErrorCode::network, "stopped answering");
    EXPECT_LT(host.now, std::chrono::minutes{10});
    EXPECT_LT(host.requests.size(), 25U);
    expect_success_once_the_host_behaves();
}

TEST_F(Scenario, AHostThatNeverEndsItsReplyIsCutOff) {
    release_whole(second_release);
    host.tamper = [](const FakeHost::Request& /*request*/, Answer& answer) { answer.end = Answer::End::never; };
    expect_failure(ErrorCode::untrusted, "stable.head");
    EXPECT_LT(host.sent_bytes, 500'000U);

    host.forget_traffic();
    host.tamper = [](const FakeHost::Request& request, Answer& answer) {
        if (is_content(request)) answer = {{200}, "", Answer::End::never};
    };
    expect_failure(ErrorCode::untrusted, "b/");
    EXPECT_LT(host.sent_bytes, 20'000'000U);

    host.tamper = [](const FakeHost::Request& request, Answer& answer) {
        if (request.range) answer.end = Answer::End::never;
    };
    EXPECT_TRUE(succeeded(player.update())) << "all that was asked for comes first";
}

TEST_F(Scenario, AHostThatAlwaysSendsOneBadBlockGivesAnErrorAfterBoundedRetries) {
    release(second_release);
    const Files good = host.site;
    for (auto& [path, bytes] : host.site) {
        if (bytes.size() > 1'000'000) bytes[800'000] ^= 1;
    }
    expect_failure(ErrorCode::untrusted, "b/");
    EXPECT_LE(host.count("p/"), 5U);
    EXPECT_LE(host.count("b/"), 6U);
    host.site = good;
    expect_success_once_the_host_behaves();
}

TEST_F(Scenario, ACaptivePortalGivesANamedErrorAndNothingIsKept) {
    release_whole(second_release);
    const Answer page{{200}, "<html>Sign in to use this network</html>"};
    host.tamper = [&](const FakeHost::Request& /*request*/, Answer& answer) { answer = page; };
    expect_failure(ErrorCode::untrusted, "sign-in page");
    EXPECT_EQ(disk.size(), 0U);

    host.tamper = [&](const FakeHost::Request& request, Answer& answer) {
        if (is_content(request)) answer = page;
    };
    expect_failure(ErrorCode::network, "sign-in page");
    EXPECT_TRUE(disk.names_ending(".part").empty());
    expect_success_once_the_host_behaves();
}

}  // namespace
}  // namespace larder::test
