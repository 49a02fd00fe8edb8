#include "assets/rig.hpp"

#include <array>
#include <thread>

namespace larder::test {

LARDER_WITH_ANY_WORKERS(Mounts);

TEST_P(Mounts, TheLaterWinsForNeedsTooAndResidentAssetsKeepTheirVersion) {
    source->put("map", "base", {"image"});
    source->put("image", "base");
    source->put("early", "base");
    const Handle<Node> early = loaded("early");
    const auto patch = std::make_shared<FakeSource>();
    patch->put("image", "patched");
    patch->put("early", "patched");
    ASSERT_TRUE(succeeded(assets->mount(patch)));
    EXPECT_EQ(loaded("map")->needs[0]->text, "patched");
    EXPECT_EQ(load("early")->text, "base");
    EXPECT_EQ(*assets->list(), (Strings{"early", "image", "map"}));
    assets->reload("early");
    settle();
    EXPECT_EQ(early->text, "patched");
}

TEST_P(Mounts, AssetsBytesAndStreamsOutliveAnUnmount) {
    source->put("a", "text");
    const Handle<Node> handle = loaded("a");
    const Bytes bytes = *assets->read("a");
    Stream stream = *assets->open_stream("a");
    ASSERT_TRUE(succeeded(assets->unmount(mount)));
    EXPECT_TRUE(failed_with(assets->unmount(mount), ErrorCode::not_found));
    EXPECT_TRUE(failed_with(assets->read("a"), ErrorCode::not_found, "nothing is mounted"));
    EXPECT_EQ(handle->text, "text");
    assets.reset();
    std::array<std::byte, 9> buffer{};
    EXPECT_EQ(*stream.read(buffer), 4U);
    EXPECT_EQ(bytes.text(), "text");
}

TEST_P(Mounts, MountPassesOnTheErrorOfWhatFailedToOpen) {
    EXPECT_TRUE(failed_with(assets->mount(Error{ErrorCode::corrupt, "torn"}), ErrorCode::corrupt, "torn"));
    EXPECT_TRUE(failed_with(assets->mount(std::shared_ptr<Source>{}), ErrorCode::invalid_argument));
}

TEST_P(Mounts, RequestsQueueBehindOneThatOpensInTheBackground) {
    source->put("a", "base");
    source->put("key", "patched");
    std::atomic<bool> may_open = GetParam() == 0;
    std::optional<MountId> told;
    const MountId id = assets->mount_in_background(
        [&] {
            while (!may_open) std::this_thread::yield();
            auto patch = std::make_shared<FakeSource>();
            patch->put("a", std::string{assets->read("key")->text()});
            return patch;
        },
        [&](const Result<MountId>& opened) { told = *opened; });
    const Handle<Node> handle = load("a");
    EXPECT_EQ(assets->stats().queued, 1U);
    may_open = true;
    ASSERT_TRUE(succeeded(assets->wait(handle)));
    EXPECT_EQ(handle->text, "patched");
    EXPECT_FALSE(told);
    assets->update();
    EXPECT_EQ(told, id);
}

TEST_P(Mounts, OneThatFailsInTheBackgroundIsReportedAndTheQueueGoesOn) {
    source->put("a", "base");
    std::optional<ErrorCode> told;
    assets->mount_in_background([]() -> Result<std::shared_ptr<Source>> { return Error{ErrorCode::io, "no disc"}; },
                                [&](const Result<MountId>& opened) { told = opened.error().code(); });
    EXPECT_EQ(assets->read("a")->text(), "base");
    EXPECT_EQ(loaded("a")->text, "base");
    assets->update();
    EXPECT_EQ(told, ErrorCode::io);
    EXPECT_EQ(logged, Strings{"cannot mount: no disc"});
}

TEST_P(Mounts, PlainReadsTakeRangesAndAnySpelling) {
    source->put("ui/a.txt", "0123456789");
    source->put("ui/b.png", "");
    EXPECT_EQ(assets->read(".\\ui\\a.txt", {.offset = 8, .size = 5})->text(), "89");
    EXPECT_TRUE(assets->exists("ui//b.png"));
    EXPECT_FALSE(assets->exists("ui"));
    EXPECT_FALSE(assets->exists("../ui/b.png"));
    EXPECT_EQ(*assets->list("*.png"), Strings{"ui/b.png"});
    EXPECT_FALSE(assets->list("{"));
    EXPECT_EQ(assets->stats().resident, 0U);
}

TEST_P(Mounts, APlainReadKeepsItsBundleOpenForTheGracePeriod) {
    source->put("a", "text");
    ASSERT_TRUE(succeeded(assets->read("a")));
    assets->update();
    EXPECT_EQ(source->open_bundles(), 1U);
    pass(5s);
    update_until([&] { return source->open_bundles() == 0; });
}

TEST_P(Mounts, AStreamReadsAndSeeksAcrossBlocks) {
    std::string music(700'000, '\0');
    for (std::size_t at = 0; at < music.size(); ++at) music[at] = static_cast<char>(at * 31 % 251);
    source->put("music", music);
    Stream stream = *assets->open_stream("music");
    std::string part(300'000, '\0');
    const auto read = [&] { return stream.read(std::as_writable_bytes(std::span{part})); };
    for (const std::size_t start : {250'000U, 0U, 600'000U, 900'000U}) {
        stream.seek(start);
        const std::size_t count = *read();
        EXPECT_TRUE(part.substr(0, count) == music.substr(std::min(start, music.size()), part.size())) << start;
        EXPECT_EQ(stream.position(), std::min(start + part.size(), music.size()));
    }
    source->put("music", "short");
    stream.seek(100);
    EXPECT_TRUE(failed_with(read(), ErrorCode::io, "music: became shorter"));
    EXPECT_EQ(stream.position(), 100U);
}

}  // namespace larder::test
