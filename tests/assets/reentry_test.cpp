#include "assets/live_rig.hpp"

namespace larder::test {

LARDER_LIVE(Reentry, 0, 2);
LARDER_LIVE(Wrappers, 0);

TEST_P(Reentry, WhatACallbackReleasesAndCollectsIsGoneByTheEndOfTheUpdate) {
    source->put("a", "text", {"b"});
    source->put("b", "text");
    for (const bool temporary : {false, true}) {
        Handle<Node> handle = load("a");
        bool called = false;
        const auto release = [&](const AnyHandle&) {
            handle.release();
            assets->collect();
            called = true;
        };
        temporary ? Handle<Node>{handle}.on_done(release) : handle.on_done(release);
        while (!called) assets->update({.max_steps = 1});
        EXPECT_EQ(assets->stats().resident, 0U);
    }
}

TEST_P(Reentry, ACancelledCallbackKeepsNothingFromCollect) {
    source->put("a", "text");
    for (const bool cancelled_while_pending : {false, true}) {
        Handle<Node> handle = load("a");
        Subscription subscription = handle.on_done([](const AnyHandle&) { ADD_FAILURE(); });
        if (cancelled_while_pending) subscription.cancel();
        ASSERT_TRUE(succeeded(assets->wait(handle)));
        subscription.cancel();
        handle.release();
        EXPECT_EQ(assets->collect(), 1U);
    }
}

#if GTEST_HAS_DEATH_TEST
TEST(ReentryDeathTest, DestroyingAssetsInsideItsOwnCodeAborts) {
#ifndef EMULATED  // There a program cannot start itself again.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
#endif
    const auto destroy_in = [](std::string_view place, int workers) {
        auto* assets = new Assets{{.workers = workers}};
        const auto source = std::make_shared<FakeSource>();
        source->put("a", "text");
        static_cast<void>(assets->mount(source));
        const auto pass = [=](std::string_view here) {
            if (here == place) delete assets;
            return 0;
        };
        assets->add_loader<int>(
            "a", [=](DecodeContext&) { return pass("decode"); }, [=](int, FinishContext&) { return pass("finish"); });
        assets->load<int>("a").on_done([=](const AnyHandle&) { pass("callback"); });
        while (assets->update().steps > 0 || assets->stats().pending > 0) continue;
    };
    for (const char* place : {"decode", "finish", "callback"}) {
        EXPECT_DEATH(destroy_in(place, 1), "destroyed inside one of its own callbacks or loaders") << place;
    }
}
#endif

TEST_P(Wrappers, ALoaderForOneKindOfSourceGetsThatSourceThroughAWrapper) {
    struct Forwarder : Source {
        explicit Forwarder(std::shared_ptr<Source> to, bool typed) : inner(std::move(to)), is_origin(typed) {}
        std::string name() const override { return is_origin ? "origin" : "wrapper"; }
        void list(const std::function<void(const AssetInfo&)>& visit) override { inner->list(visit); }
        void read(const ReadRequest& request, ReadDone done) override { inner->read(request, std::move(done)); }
        TypeId type() const noexcept override { return is_origin ? type_id<Node>() : inner->type(); }
        Result<AssetInfo> find(std::string_view address, TypeId wanted) override {
            Result<AssetInfo> info = inner->find(address, wanted);
            if (info && is_origin) info->origin = this;
            return info;
        }
        std::shared_ptr<Source> inner;
        bool is_origin;
    };
    source->put("a", "text");
    ASSERT_TRUE(
        succeeded(assets->mount(std::make_shared<Forwarder>(std::make_shared<Forwarder>(source, true), false))));
    const auto name = [](DecodeContext& file) { return file.source().name(); };
    assets->add_loader<std::string>("a", name, {.source = type_id<Node>()});
    assets->add_loader<Node>("a", [&](DecodeContext& file) { return Node{name(file), {}, {}}; });
    const auto typed = assets->load<std::string>("a");
    ASSERT_TRUE(succeeded(assets->wait(typed)));
    EXPECT_EQ(*typed, "origin");
    EXPECT_EQ(loaded("a")->text, "wrapper");
}

}  // namespace larder::test
