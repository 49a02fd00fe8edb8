#include "assets/rig.hpp"

#include <stdexcept>
#include <thread>

namespace larder::test {

LARDER_WITH_ANY_WORKERS(Loaders);

TEST_P(Loaders, BytesAndTextAreBuiltIn) {
    source->put("bom", "\xEF\xBB\xBFhi\r\n");
    source->put("wide", std::string{"\xFF\xFEh\0i\0", 6});
    const auto bytes = assets->load<Bytes>("bom");
    const auto text = assets->load<std::string>("bom");
    const auto wide = assets->load<std::string>("wide");
    settle();
    EXPECT_EQ(bytes->text(), "\xEF\xBB\xBFhi\r\n");
    EXPECT_EQ(*text, "hi\r\n");
    EXPECT_EQ(*wide, "hi");
}

TEST_P(Loaders, ATypeThatNoLoaderGivesIsANamedError) {
    source->put("a.png", "text");
    EXPECT_TRUE(
        failed_with(assets->wait(assets->load<int>("a.png")), ErrorCode::no_loader, "a.png: no loader gives int"));
    assets->add_loader<int>("*.bmp", [](DecodeContext&) { return 1; });
    EXPECT_TRUE(failed_with(assets->wait(assets->load<int>("a.png")), ErrorCode::no_loader, "take *.bmp"));
}

TEST_P(Loaders, TheLongestDurationOfAnyUnitIsForever) {
    start({.grace = std::chrono::hours::max()});
    source->put("a", "text");
    EXPECT_TRUE(succeeded(assets->wait(load("a"), {.timeout = std::chrono::seconds::max()})));
    pass(24h);
    EXPECT_FALSE(assets->update({.budget = std::chrono::duration<float>{0.001F}}).out_of_budget);
    EXPECT_EQ(resident(), Strings{"a"});
}

TEST_P(Loaders, AMissSuggestsTheNamesakeThatIsMostAlike) {
    for (const char* address : {"art/rat.png", "mobs/rat.mob", "sounds/rat.ogg"}) source->put(address, "text");
    for (const char* written : {"rat.mob", "mobs/rat", "content/mobs/rat.mob"}) {
        EXPECT_TRUE(failed_with(assets->read(written), ErrorCode::not_found, "did you mean \"mobs/rat.mob\""));
    }
}

TEST_P(Loaders, AGroupOfOneIsLoggedAsItsMember) {
    source->put("a", "bad");
    EXPECT_FALSE(assets->wait(assets->load_group({.addresses = {"a"}})));
    EXPECT_EQ(logged, Strings{"a: bad text"});
}

TEST_P(Loaders, ABadAddressFailsAtOnceAndIsLoggedAsText) {
    const Handle<Node> handle = load("../\x1b[2J");
    ASSERT_TRUE(handle.failed());
    EXPECT_EQ(handle.error().code(), ErrorCode::invalid_address);
    ASSERT_EQ(logged.size(), 1U);
    EXPECT_EQ(logged[0].find('\x1b'), std::string::npos);
}

TEST_P(Loaders, TheLatestWinsAndAVariantIsNeverTheDefault) {
    source->put("a", "text", {"b.png"});
    source->put("b.png", "text");
    assets->add_loader<int>("*.png", [](DecodeContext&) { return 1; });
    assets->add_loader<int>("*.png", [](DecodeContext&) { return 2; });
    assets->add_loader<float>("*.png", [](DecodeContext&) { return 3.F; }, {.default_type = false});
    assets->add_loader<int>("**", [](DecodeContext&) { return 4; }, {.source = type_id<Node>()});
    const auto bytes = assets->load<Bytes>("a");
    settle();
    EXPECT_EQ(assets->snapshot().assets.at(1).type, type_id<int>());
    EXPECT_EQ(*assets->load<int>("b.png"), 2);
}

TEST_P(Loaders, OneThatThrowsFailsItsAsset) {
    source->put("a", "text");
    assets->add_loader<int>("a", [](DecodeContext&) -> int { throw std::runtime_error{"in decode"}; });
    assets->add_loader<float>(
        "a", [](DecodeContext&) { return 1; },
        [](int, FinishContext&) -> float { throw std::runtime_error{"in finish"}; });
    EXPECT_TRUE(failed_with(assets->wait(assets->load<int>("a")), ErrorCode::loader_failed, "a: threw: in decode"));
    EXPECT_TRUE(failed_with(assets->wait(assets->load<float>("a")), ErrorCode::loader_failed, "a: threw: in finish"));
}

TEST_P(Loaders, DecodeRunsOnAWorkerAndFinishOnTheOwner) {
    source->put("a", "text");
    using Threads = std::pair<std::thread::id, std::thread::id>;
    assets->add_loader<Threads>(
        "a", [](DecodeContext&) { return std::this_thread::get_id(); },
        [](std::thread::id decoder, FinishContext&) { return Threads{decoder, std::this_thread::get_id()}; });
    const auto threads = assets->load<Threads>("a");
    settle();
    EXPECT_EQ(threads->first == std::this_thread::get_id(), GetParam() == 0);
    EXPECT_EQ(threads->second, std::this_thread::get_id());
}

TEST_P(Loaders, FinishSpreadsOverFramesWithinTheBudget) {
    source->put("a", "text");
    std::vector<std::chrono::nanoseconds> time_left;
    assets->add_loader<int>(
        "a", [](DecodeContext&) { return 0; },
        [&](int& slices, FinishContext& context) -> Step<int> {
            time_left.push_back(context.time_left());
            pass(1ms);
            if (++slices < 6) return again;
            return slices;
        });
    const auto handle = assets->load<int>("a");
    update_until([&] { return !time_left.empty(); });
    EXPECT_EQ(time_left, std::vector{std::chrono::nanoseconds::max()});
    time_left.clear();
    EXPECT_TRUE(assets->update({.budget = 3ms}).out_of_budget);
    EXPECT_EQ(time_left, (std::vector<std::chrono::nanoseconds>{3ms, 2ms, 1ms}));
    ASSERT_TRUE(succeeded(assets->wait(handle)));
    EXPECT_EQ(*handle, 6);
}

TEST_P(Loaders, ADecodeThatGaveUpRunsAgainIfItsAssetIsWantedAfterAll) {
    source->put("a", "text");
    std::atomic<int> tries = 0;
    std::atomic<bool> handed_over = false;
    std::atomic<bool> gave_up = false;
    Handle<int> handle;
    assets->add_loader<int>("a", [&](DecodeContext& file) {
        if (++tries > 1) return 2;
        while (!handed_over) std::this_thread::yield();
        EXPECT_FALSE(file.cancelled());
        handle.release();
        EXPECT_TRUE(file.cancelled());
        gave_up = true;
        return 1;
    });
    handle = assets->load<int>("a");
    handed_over = true;
    if (GetParam() == 0) assets->update({.max_steps = 1});
    while (!gave_up) std::this_thread::yield();
    const Handle<int> revived = assets->load<int>("a");
    ASSERT_TRUE(succeeded(assets->wait(revived)));
    EXPECT_EQ(*revived, 2);
}

TEST_P(Loaders, MayReadOtherFilesAndStateTheirCost) {
    source->put("shaders/a", "text");
    source->put("shaders/common", "included");
    assets->add_loader<std::string>(
        "shaders/a",
        [&](DecodeContext& file) {
            EXPECT_TRUE(assets->exists("shaders/common"));
            EXPECT_TRUE(failed_with(file.read("Common"), ErrorCode::not_found, "did you mean"));
            file.set_cost(100);
            return std::string{file.read("common")->text()} + std::string{assets->read("shaders/a")->text()};
        },
        [&](std::string& text, FinishContext& context) {
            EXPECT_EQ(assets->stats().decoded_bytes, 100U);
            context.set_cost(1000);
            return text;
        });
    const auto handle = assets->load<std::string>("shaders/a");
    ASSERT_TRUE(succeeded(assets->wait(handle)));
    EXPECT_EQ(*handle, "includedtext");
    EXPECT_EQ(assets->stats().resident_bytes, 1000U);
}

TEST_P(Loaders, LargeBuffersAreFreedOnAWorker) {
    source->put("a", "text");
    std::thread::id freed_on;
    assets->add_loader<int>(
        "a", [](DecodeContext&) { return 0; },
        [&](int, FinishContext&) {
            free_on_worker(std::shared_ptr<void>{nullptr, [&](void*) {
                                                     freed_on = std::this_thread::get_id();
                                                     ++decodes;
                                                 }});
            return 0;
        });
    const auto handle = assets->load<int>("a");
    update_until([&] { return decodes == 1; });
    EXPECT_EQ(freed_on == std::this_thread::get_id(), GetParam() == 0);
}

}  // namespace larder::test
