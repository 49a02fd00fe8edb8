#include "live/player.hpp"

#include "live/client.hpp"

namespace larder::test {

LiveOptions live_options(const std::string& shipped, const std::string& url) {
    return {.shipped = shipped, .url = url, .keys = {std::string{first_public_key}, std::string{second_public_key}}};
}

Files with(Files files, const Files& changes) {
    for (const auto& [address, bytes] : changes) files[address] = bytes;
    return files;
}

::testing::AssertionResult serves(Source& source, Files files) {
    files.erase("larder.toml");
    std::vector<std::string> listed;
    source.list([&](const AssetInfo& info) { listed.push_back(info.address); });
    for (const std::string& address : listed) {
        if (!files.contains(address)) return ::testing::AssertionFailure() << address << " should not be there";
        const std::string bytes = read_text(source, address);
        if (bytes != files[address]) return ::testing::AssertionFailure() << address << " is " << bytes.substr(0, 100);
        files.erase(address);
    }
    if (!files.empty()) return ::testing::AssertionFailure() << files.begin()->first << " is missing";
    return ::testing::AssertionSuccess();
}

Player::Player(const std::string& shipped) : options(live_options(shipped, "http://cdn.test/")) {
    options.http = host;
    options.background = false;
    options.clock = [clock = host.get()] { return clock->now; };
}

void Player::start(std::uint64_t changes) {
    quit();
    run_ = disk->start_run(changes);
    live = *internal::live::open_live_on(options, run_.disk);
}

void Player::quit() {
    live = nullptr;
    host->step();
}

bool Player::tick() const {
    const bool worked = live->poll(Duration{});
    if (worked || host->step()) return true;
    host->now += std::chrono::milliseconds{125};
    return false;
}

bool Player::run_until(const std::function<bool()>& reached) const {
    const std::chrono::nanoseconds deadline = host->now + std::chrono::hours{24};
    for (int ticks = 0; !reached(); ++ticks) {
        if (was_killed() || host->now > deadline || ticks > 2'000'000) return false;
        tick();
    }
    return true;
}

void Player::settle() const {
    const std::chrono::nanoseconds end = host->now + std::chrono::seconds{10};
    EXPECT_TRUE(run_until([&] { return host->now > end; }) || was_killed());
}

Result<void> Player::await(const Download& download) const {
    const auto is_at_rest = [&] {
        return download.state() != DownloadState::checking && download.state() != DownloadState::downloading;
    };
    if (!run_until(is_at_rest)) return Error{ErrorCode::timed_out, "it does not end"};
    return download.wait();
}

Result<void> Player::complete(const Download& download) const {
    download.start();
    return await(download);
}

Result<void> Player::update() const {
    Result<void> outcome = complete(live->check());
    live->activate();
    return outcome;
}

std::string Player::load(const std::string& address) const {
    const auto answer = std::make_shared<std::optional<std::string>>();
    live->source()->read({.address = address}, [answer](const Result<ReadData>& data) {
        *answer = data ? std::string{data->bytes.text()} : "error: " + data.error().message();
    });
    return run_until([&] { return answer->has_value(); }) ? **answer : "error: it does not end";
}

bool Player::has(const std::string& address) const {
    const std::shared_ptr<Fetch> fetch = live->source()->prepare({.address = address}, [](const Result<void>&) {});
    if (fetch) fetch->cancel();
    return fetch == nullptr;
}

void LiveTest::ship(const Files& files, FetchReleaseOptions options) {
    release(files);
    ASSERT_TRUE(succeeded(studio.fetch(std::move(options))));
    player.start();
}

void LiveTest::release_whole(const Files& files) {
    release(files, {.keep = 0});
}

PublishReport LiveTest::release(const Files& files, PublishOptions options) {
    PublishReport report = studio.release(files, std::move(options));
    host.site = tree_of(studio.site);
    return report;
}

}  // namespace larder::test
