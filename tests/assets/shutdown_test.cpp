#include "assets/rig.hpp"

#include <algorithm>
#include <thread>

namespace larder::test {

LARDER_WITH_ANY_WORKERS(Shutdown);

TEST_P(Shutdown, WithWorkInEveryStageAndHandlesStillHeld) {
    start({.max_in_flight = 3});
    source->put("ready", "text", {"need"});
    source->put("waiting", "text", {"reading", "need"});
    for (const char* address : {"need", "unused", "reading", "finishing", "decoding", "queued"})
        source->put(address, "x");
    const auto captured = std::make_shared<int>();
    std::atomic<bool> decoding = false;
    assets->add_loader<int>(
        "finishing", [captured](DecodeContext&) { return captured; },
        [](std::shared_ptr<int>&, FinishContext&) -> Step<int> { return again; });
    assets->add_loader<int>("decoding", [&](DecodeContext& file) {
        for (decoding = true; !file.cancelled();) std::this_thread::yield();
        return 0;
    });

    std::vector<AnyHandle> handles{loaded("ready"), load("missing"), assets->load<int>("finishing")};
    loaded("unused");
    update_until([&] { return captured.use_count() == 3 && handles[1].failed(); });
    source->delay_reads("reading");
    source->delay_reads("ready");
    assets->reload("ready");
    handles.push_back(assets->load_group({.addresses = {"waiting"}}));
    update_until([&] { return source->delayed() == 2; });
    handles.push_back(assets->load<int>("decoding"));
    while (GetParam() > 0 && !decoding) std::this_thread::yield();
    handles.push_back(load("queued"));
    for (const AnyHandle& handle : handles) handle.on_done([captured](const AnyHandle&) { ++*captured; });

    assets.reset();
    EXPECT_EQ(captured.use_count(), 1);
    EXPECT_EQ(*captured, 0);
    EXPECT_EQ(destroyed.size(), 3U);
    EXPECT_LT(std::ranges::find(destroyed, "ready"), std::ranges::find(destroyed, "need"));
    for (const AnyHandle& handle : handles) {
        EXPECT_TRUE(handle.cancelled());
        EXPECT_EQ(handle.error().code(), ErrorCode::cancelled);
    }
    EXPECT_EQ(handles[0].as<Node>().get(), nullptr);
    std::thread{[moved = std::move(handles)] {}}.join();
}

TEST_P(Shutdown, APinAndItsNeedsOutliveTheAssets) {
    source->put("a", "text", {"b"});
    source->put("b", "need");
    source->put("c", "text");
    std::shared_ptr<const Node> pinned = loaded("a").pin();
    loaded("c");
    assets.reset();
    EXPECT_EQ(logged, Strings{});
    EXPECT_EQ(pinned->needs[0]->text, "need");
    pinned.reset();
    EXPECT_EQ(destroyed, (Strings{"c", "a", "b"}));
}

TEST_P(Shutdown, TheLeakReportNamesTheLineOfEachRequest) {
    start({.track_requests = true});
    source->put("a", "text");
    loaded("a");
    const int line = __LINE__ + 1;
    const Handle<Node> leaked = assets->load<Node>("a");
    assets.reset();
    ASSERT_EQ(logged.size(), 2U);
    EXPECT_TRUE(logged[1].ends_with("shutdown_test.cpp:" + std::to_string(line) + " holds a")) << logged[1];
}

TEST_P(Shutdown, AnotherThreadMayTakeOver) {
    source->put("a", "text");
    std::thread{[&] {
        EXPECT_EQ(assets->update().error->code(), ErrorCode::reentrant_call);
        assets->take_ownership();
        EXPECT_EQ(loaded("a")->text, "text");
        assets.reset();
    }}.join();
    EXPECT_EQ(destroyed, Strings{"a"});
}

TEST(ShutdownWithAWorker, ADecodeThatIsWaitedForCanStillRead) {
    const auto source = std::make_shared<FakeSource>();
    source->put("a", "text");
    source->put("b", "other");
    std::atomic<bool> decoding = false;
    std::size_t bytes_read = 0;
    {
        Assets assets{{.workers = 1, .log = [](LogLevel, std::string_view) {}}};
        ASSERT_TRUE(succeeded(assets.mount(source)));
        assets.add_loader<int>("a", [&](DecodeContext& context) {
            decoding = true;
            while (!context.cancelled()) std::this_thread::yield();
            if (const Result<Bytes> bytes = assets.read("b")) bytes_read = bytes->size();
            return 0;
        });
        const Handle<int> handle = assets.load<int>("a");
        while (!decoding) std::this_thread::yield();
    }
    EXPECT_EQ(bytes_read, 5U);
}

}  // namespace larder::test
