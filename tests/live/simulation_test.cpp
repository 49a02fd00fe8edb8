#include "live/player.hpp"

#include <cstdlib>

namespace larder::test {
namespace {

struct Published {
    Files files;
    Files site;
};

/// Each release changes, adds, removes, renames and copies a few files, and now and then is an old one again.
std::vector<Published> publish_random_releases(Studio& studio, std::mt19937& random, std::size_t count) {
    std::vector<Published> releases;
    Files files{{"larder.toml", winter_on_demand}, {"winter/keep", "kept"}, {"keep", "kept too"}};
    const auto random_address = [&] { return (random() % 3 == 0 ? "winter/" : "") + std::to_string(random() % 7); };
    while (releases.size() < count) {
        for (int edit = releases.empty() ? -8 : 0; edit < 4; ++edit) {
            const std::string address = random_address();
            const auto seed = static_cast<unsigned>(random());
            const std::size_t size = random() % 12 == 0 ? 270'000 + seed % 1000 : seed % 6000;
            const auto choice = random() % 6;
            if (choice == 0) files.erase(address);
            if (choice == 1) files[address] = noise(size, seed);
            if (choice == 2) files[address] = prose(size, seed);
            if (choice == 3 || choice == 4) files[address].insert(files[address].size() / 2, noise(20, seed));
            if (choice == 5) files[address] = std::string{files[random_address()]};
        }
        if (releases.size() > 3 && random() % 6 == 0) files = releases[random() % releases.size()].files;
        if (!studio.release(files, {.shipped = releases.empty(), .keep = 2}).changed) continue;
        if (releases.empty()) {
            EXPECT_TRUE(succeeded(studio.fetch()));
        }
        releases.push_back({files, tree_of(studio.site)});
    }
    return releases;
}

void spoil(std::mt19937& random, const Files& site, const FakeHost::Request& request, Answer& answer) {
    const std::size_t place = random() % (answer.body.size() + 1);
    switch (random() % 16) {
        case 0:
            answer = {answer.head, answer.body.substr(0, place), Answer::End::cut};
            break;
        case 1:
            answer.body.resize(place);
            break;
        case 2:
            answer.body.replace(place, 1, "?");
            break;
        case 3:
            answer = answer_from(site, request.path, {});
            break;
        case 4:
            answer = {{200}, "<html>"};
            break;
        case 5:
            answer = {{random() % 2 == 0 ? 500 : 404}};
            break;
        case 6:
            answer.end = random() % 2 == 0 ? Answer::End::never : Answer::End::stall;
            break;
        case 7:
            answer.head.headers = {{"content-range", "bytes " + std::to_string(place) + "-"}};
            break;
        default:
            break;
    }
}

/// All that is not on demand must read with no fetch, and what is on demand must be right if it is here.
::testing::AssertionResult holds_one_release(const Player& player, const std::vector<Published>& releases) {
    const std::uint64_t number = player.live->status().release;
    if (number == 0 || number > releases.size()) return ::testing::AssertionFailure() << "release " << number;
    Files files = releases[number - 1].files;
    files.erase("larder.toml");
    std::string fault;
    player.live->source()->list([&](const AssetInfo& info) {
        const auto file = files.extract(info.address);
        if (!file) {
            fault = info.address + " should not be there";
        } else if (!info.address.starts_with("winter/") || player.has(info.address)) {
            const std::string bytes = read_text(*player.live->source(), info.address);
            if (bytes != file.mapped()) fault = info.address + " is " + bytes.substr(0, 80);
        }
    });
    if (!files.empty()) fault = files.begin()->first + " is missing";
    return fault.empty() ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << number << ": " << fault;
}

/// What a player might do in one run. Faults may end any of it.
void play_at_random(Player& player, std::mt19937& random, const std::vector<Published>& releases) {
    for (int action = 0; action < 3 && !player.was_killed(); ++action) {
        const auto choice = random() % 12;
        const Download download = choice < 7    ? player.live->check()
                                  : choice < 9  ? player.live->check({.bundles = {"winter"}})
                                  : choice < 11 ? player.live->remove({.bundles = {"winter"}})
                                                : player.live->revert();
        download.start();
        for (auto ticks = random() % 60; ticks > 0; --ticks) player.tick();
        const std::string address = "winter/" + std::to_string(random() % 7);
        const std::uint64_t number = player.live->status().release;
        const std::string bytes = player.load(address);
        if (!bytes.starts_with("error: ") && player.live->status().release == number && choice < 11) {
            ASSERT_EQ(bytes, releases.at(number - 1).files.at(address));
        }
        if (random() % 8 == 0) download.cancel();
        if (random() % 4 != 0) {
            const Result<void> outcome = player.await(download);
            ASSERT_TRUE(outcome || player.was_killed() || outcome.error().code() != ErrorCode::timed_out);
        }
        if (random() % 2 == 0) player.live->activate();
        ASSERT_TRUE(holds_one_release(player, releases));
    }
}

void simulate(const Studio& studio, const std::vector<Published>& releases, unsigned seed) {
    std::mt19937 random{seed};
    Player player{studio.fetched};
    Player other{studio.fetched};
    other.disk = player.disk;
    player.options.stall_limit = other.options.stall_limit = std::chrono::seconds{1};
    player.options.max_bytes = seed % 3 == 0 ? 1'500'000 : DiskImage::unlimited;
    player.disk->like_windows = seed % 2 == 0;
    player.disk->can_map = seed % 5 != 0;
    for (Player* each : {&player, &other}) {
        each->host->tamper = [&random, each](const FakeHost::Request& request, Answer& answer) {
            spoil(random, each->host->site, request, answer);
        };
    }

    for (std::size_t newest = 1; newest < releases.size(); newest += random() % 2) {
        SCOPED_TRACE("seed " + std::to_string(seed) + ", release " + std::to_string(newest + 1));
        player.host->site = other.host->site = releases[newest - (random() % 8 == 0 ? 1 : 0)].site;
        player.disk->capacity = random() % 4 == 0 ? player.disk->size() + random() % 20'000 : DiskImage::unlimited;
        player.disk->tells_free_space = random() % 2 == 0;
        if (random() % 4 == 0) other.start(random() % 80);
        player.start(random() % 3 == 0 ? DiskImage::unlimited : random() % 80);
        ASSERT_TRUE(holds_one_release(player, releases));
        play_at_random(player, random, releases);
        if (other.live) play_at_random(other, random, releases);
        if (::testing::Test::HasFatalFailure()) return;

        player.kill();
        player.quit();
        other.quit();
        if (random() % 2 == 0) player.disk->cut_power(random);
        const std::vector<std::string> names = player.disk->names_ending("");
        if (random() % 10 == 0 && !names.empty()) player.disk->purge(names[random() % names.size()]);
    }

    SCOPED_TRACE("seed " + std::to_string(seed) + ", with no more faults");
    player.host->tamper = nullptr;
    player.host->site = releases.back().site;
    player.disk->capacity = DiskImage::unlimited;
    player.start();
    ASSERT_TRUE(succeeded(player.update()));
    ASSERT_TRUE(succeeded(player.complete(player.live->check({.bundles = {"winter"}}))));
    ASSERT_TRUE(player.plays(releases.back().files));
    player.settle();
    std::uint64_t content = 0;
    for (const auto& [address, bytes] : releases.back().files) content += bytes.size();
    EXPECT_LE(player.disk->size(), 2 * content + 10'000);
}

const Files small_game{
    {"a.txt", prose(300)}, {"b.txt", "unchanged"}, {"larder.toml", winter_on_demand}, {"winter/w", "w"}};
const Files small_update = with(small_game, {{"a.txt", prose(300) + "!"}, {"c.txt", "added"}, {"winter/w", "snow"}});

using Faults = LiveTest;

}  // namespace

TEST(Simulation, ThePlayerAlwaysHoldsOneReleaseAndReachesTheNewest) {
    const char* steps = std::getenv("LARDER_SIMULATION_STEPS");
    const unsigned rounds = steps != nullptr ? static_cast<unsigned>(std::atoi(steps)) / 200 + 1 : 1;
    for (unsigned round = 0; round < rounds && !HasFailure(); ++round) {
        Studio studio;
        std::mt19937 random{round};
        const std::vector<Published> releases = publish_random_releases(studio, random, 9);
        for (unsigned seed = round * 16; seed < round * 16 + 16 && !HasFailure(); ++seed)
            simulate(studio, releases, seed);
    }
}

TEST_F(Faults, AKillOrAPowerCutAtEveryChangeLeavesTheOldReleaseOrTheNew) {
    ship({{"a.txt", "shipped"}});
    const Files old_files{{"a.txt", prose(9000)}, {"dies", noise(30'000)}, {"stays", noise(300, 2)}};
    const Files new_files{{"a.txt", prose(9000) + "!"}, {"stays", noise(300, 2)}, {"added", noise(270'000, 3)}};
    release(old_files);
    ASSERT_TRUE(succeeded(player.update()));
    player.quit();
    const Files before = disk.files();
    release(new_files);

    std::mt19937 random{1};
    for (std::uint64_t changes = 0, finished = 0; finished < 3; ++changes) {
        SCOPED_TRACE(changes / 3);
        Player copy{studio.fetched};
        copy.host->site = host.site;
        for (const auto& [name, bytes] : before) copy.disk->write(name, bytes);
        copy.start(changes / 3);
        const bool was_ready = static_cast<bool>(copy.update());
        copy.settle();
        finished += copy.was_killed() ? 0 : 1;
        copy.kill();
        copy.quit();
        if (changes % 3 != 0) copy.disk->cut_power(random);

        copy.start();
        ASSERT_TRUE(copy.plays(was_ready || copy.live->status().release == 3 ? new_files : old_files));
        ASSERT_TRUE(succeeded(copy.update()));
        ASSERT_TRUE(copy.plays(new_files));
    }
}

TEST_F(Faults, AFullDiskAtEverySizeLeavesTheOldRelease) {
    ship(small_game, {.all = true});
    release(small_update);
    for (std::uint64_t capacity = 0;; capacity += 16) {
        Player copy{studio.fetched};
        copy.host->site = host.site;
        copy.disk->capacity = capacity;
        copy.disk->tells_free_space = false;
        copy.start();
        const Result<void> outcome = copy.update();
        if (outcome) break;
        ASSERT_TRUE(failed_with(outcome, ErrorCode::disk_full)) << capacity;
        ASSERT_TRUE(copy.plays(small_game)) << capacity;
        copy.disk->capacity = DiskImage::unlimited;
        ASSERT_TRUE(succeeded(copy.update())) << capacity;
        ASSERT_TRUE(copy.plays(small_update)) << capacity;
    }
}

TEST_F(Faults, FlippingAnyByteOfASiteLeavesAWholeRelease) {
    ship(small_game, {.all = true});
    const Files earlier_site = host.site;
    release(small_update);
    std::size_t refusals = 0;
    for (const auto& [path, bytes] : host.site) {
        if (earlier_site.contains(path) && path != "stable.head") continue;
        Player copy{studio.fetched};
        copy.options.attempts = 1;
        copy.host->site = host.site;
        // Otherwise the patch would make the catalog and the bundles needless.
        if (path.starts_with("b/") || path.starts_with("c/")) {
            std::erase_if(copy.host->site, [](const auto& file) { return file.first.starts_with("p/"); });
        }
        for (char& byte : copy.host->site[path]) {
            byte ^= 0x10;
            copy.disk = std::make_shared<DiskImage>();
            copy.start();
            const Result<void> outcome = copy.update();
            ASSERT_TRUE(outcome || failed_with(outcome, ErrorCode::untrusted, path));
            ASSERT_TRUE(outcome || !path.starts_with("p/")) << "Range makes up for a patch";
            ASSERT_TRUE(!outcome || path.starts_with("p/") || path.starts_with("b/"));
            ASSERT_TRUE(copy.plays(outcome ? small_update : small_game)) << path;
            refusals += outcome ? 0 : 1;
            byte ^= 0x10;
        }
    }
    EXPECT_GT(refusals, 500U);
}

}  // namespace larder::test
