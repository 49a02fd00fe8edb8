// What waits, and what must not wait with it: fetches, slow reads, suggestions and the owner.
#include "assets/live_rig.hpp"
#include "core/platform/thread.hpp"
#include "support/threads.hpp"

#include <future>
#include <limits>

namespace larder::test {
namespace {

void add_including_loader(Assets& assets, std::atomic<int>& decodes) {
    assets.add_loader<std::string>("shader", [&](DecodeContext& file) -> Result<std::string> {
        ++decodes;
        std::string text;
        for (const char* include : {"one", "two"}) {
            const Result<Bytes> bytes = file.read(include);
            if (!bytes) return bytes.error();
            text += bytes->text();
        }
        return text;
    });
}

}  // namespace

LARDER_LIVE(Fetches, 0, 1, 3);
LARDER_LIVE(OnlyThread, 0);
LARDER_LIVE(Suggestions, 0, 1);
LARDER_LIVE(Owner, 1);

TEST_P(Fetches, HoldNoSlotWorkerOrMemory) {
    start_live({.max_in_flight = 1, .max_decoded_bytes = 1});
    std::vector<Handle<Node>> remote;
    for (int index = 0; index < 50; ++index) {
        source->put(std::to_string(index), "remote");
        live->make_remote(std::to_string(index));
        remote.push_back(load(std::to_string(index), {.priority = 1}));
    }
    source->put("local", "text");
    const Handle<Node> local = loaded("local");
    update_until([&] { return assets->stats().fetching == 50; });
    EXPECT_EQ(assets->stats().in_flight + assets->stats().queued + assets->stats().decoded_bytes, 0U);
    EXPECT_EQ(source->read_order(), Strings{"local"});
    live->complete_all();
    settle();
    EXPECT_EQ(assets->stats().resident, 51U);
}

TEST_P(Fetches, TheSourceHearsThePriorityItsChangesAndTheCancellation) {
    source->put("level", "text", {"music"});
    source->put("music", "text");
    live->make_remote("music");
    Handle<Node> level = load("level", {.priority = 3});
    update_until([&] { return assets->stats().fetching == 1; });
    const auto download = live->downloads().at(0);
    EXPECT_EQ(std::pair(download->address, download->priority.load()), std::pair(std::string{"music"}, 3));
    level.set_priority(-2);
    EXPECT_EQ(download->priority, -2);
    const JoiningThread watcher{[&](const StopToken& stop) {
        while (download->priority != std::numeric_limits<int>::max() && !stop.stop_requested())
            std::this_thread::yield();
        live->complete(0, Error{ErrorCode::io, "the line is dead"});
    }};
    EXPECT_TRUE(failed_with(assets->wait(level), ErrorCode::io, "level -> music: the line is dead"));
    EXPECT_FALSE(download->cancelled);

    level = load("level");
    update_until([&] { return assets->stats().fetching == 1; });
    level.release();
    settle();
    EXPECT_TRUE(live->downloads().at(0)->cancelled);
    live->complete_all();
    settle();
    EXPECT_EQ(source->reads("music"), 0);
}

TEST_P(Fetches, ShutdownCancelsThemAndALateAnswerIsHarmless) {
    source->put("a", "text");
    live->make_remote("a");
    const Handle<Node> handle = load("a");
    update_until([&] { return !live->downloads().empty(); });
    assets.reset();
    EXPECT_TRUE(live->downloads().at(0)->cancelled);
    live->complete_all();
}

TEST_P(Fetches, OneThatIsStalledKeepsNothingElseInMemory) {
    source->put("a", "text", {"b"});
    source->put("b", "text");
    source->put("remote", "text");
    live->make_remote("remote");
    Handle<Node> handle = loaded("a");
    const Handle<Node> remote = load("remote");
    handle.release_now();
    update_until([&] { return assets->stats().resident == 0; });
}

TEST_P(Fetches, ALoadersReadWaitsOffTheWorkersAndDecodesAgain) {
    add_including_loader(*assets, decodes);
    for (const char* address : {"shader", "one", "two"}) source->put(address, address);
    live->make_remote("two");
    const auto shader = assets->load<std::string>("shader");
    update_until([&] { return assets->stats().fetching == 1; });
    EXPECT_EQ(assets->stats().in_flight, 0U);
    live->complete_all();
    settle();
    EXPECT_EQ(*shader, "onetwo");
    EXPECT_EQ(decodes, 2);
    EXPECT_EQ(logged, Strings{});
}

TEST_P(Fetches, AWaitThatOnlyTheMainLoopCouldEndIsANamedError) {
    live->main_loop = std::this_thread::get_id();
    add_including_loader(*assets, decodes);
    for (const char* address : {"fetched", "slow", "shader", "one", "two"}) source->put(address, address);
    live->make_remote("fetched");
    source->delay_reads("slow");
    source->delay_reads("two");
    const std::vector<AnyHandle> handles{load("fetched"), load("slow"), assets->load<std::string>("shader")};
    for (const AnyHandle& handle : handles) {
        EXPECT_TRUE(failed_with(assets->wait(handle), ErrorCode::would_block, std::string{handle.address()}));
    }
    EXPECT_TRUE(failed_with(assets->read("slow"), ErrorCode::would_block, "slow"));
    live->complete_all();
    source->answer_all();
    for (const AnyHandle& handle : handles) EXPECT_TRUE(succeeded(assets->wait(handle)));
}

TEST_P(OnlyThread, ALoadersSlowReadFinishesInALaterUpdate) {
    add_including_loader(*assets, decodes);
    for (const char* address : {"shader", "one", "two"}) source->put(address, address);
    source->delay_reads("one");
    source->delay_reads("two");
    const auto shader = assets->load<std::string>("shader");
    for (int answers = 0; answers < 2; ++answers) {
        assets->update();
        source->answer(0);
    }
    assets->update();
    EXPECT_EQ(*shader, "onetwo");
    EXPECT_EQ(source->reads("one") + source->reads("two"), 2);
}

TEST_P(OnlyThread, AWaitKnowsWhenNoThreadIsLeftToAnswer) {
    if (!internal::is_only_thread()) GTEST_SKIP() << "this process has other threads, or cannot tell";
    source->put("a", "text");
    source->delay_reads("a");
    EXPECT_TRUE(failed_with(assets->wait(load("a")), ErrorCode::would_block));
}

TEST_P(Suggestions, AreMadeOnlyForErrorsThatSomebodySees) {
    std::atomic<int> listings = 0;
    live->on_list = [&] { ++listings; };
    assets->add_loader<Need<Node>>("skin", [](DecodeContext& file) {
        EXPECT_EQ(file.read("skin.settings").error().code(), ErrorCode::not_found);
        return file.need<Node>("glow", {.optional = true});
    });
    source->put("skin", "");
    source->put("glow", "", {"Mask"});
    source->put("mask", "");
    const auto skin = assets->load<Need<Node>>("skin");
    settle();
    EXPECT_FALSE(assets->read("absent"));
    EXPECT_EQ(listings, 0);
    EXPECT_EQ(skin->handle().error().message(), "glow -> Mask: no such asset; did you mean \"mask\"?");
    EXPECT_TRUE(failed_with(assets->wait(load("skim")), ErrorCode::not_found, "did you mean \"skin\""));
    EXPECT_EQ(listings, 1);

    save("fresh", "");
    EXPECT_TRUE(failed_with(assets->wait(load("frehs")), ErrorCode::not_found, "did you mean \"fresh\""));
}

TEST_P(Owner, ASuggestionDelaysNoOtherLoadAndNoUpdate) {
    std::promise<void> may_list;
    std::atomic<bool> listing = false;
    live->on_list = [&, allowed = may_list.get_future().share()] {
        listing = true;
        allowed.wait();
    };
    source->put("sound", "text");
    const Handle<Node> typo = load("suond");
    update_until([&] { return listing.load(); });
    const Handle<Node> sound = load("sound");
    write("other", "text");
    update_until([&] { return sound.ready(); });
    EXPECT_EQ(assets->snapshot().assets.size(), 2U);
    may_list.set_value();
    settle();
    EXPECT_EQ(logged, Strings{"suond: no such asset; did you mean \"sound\"?"});
}

TEST_P(Owner, WaitsForNoBundleThatIsClosing) {
    std::promise<void> may_close;
    std::atomic<bool> closing = false;
    assets->add_loader<int>(
        "a", [](DecodeContext&) { return 0; },
        [&, allowed = may_close.get_future().share()](int, FinishContext&) {
            free_on_worker(std::shared_ptr<void>{nullptr, [&closing, allowed](void*) {
                                                     closing = true;
                                                     allowed.wait();
                                                 }});
            return 0;
        });
    source->put("a", "text");
    const Handle<int> handle = assets->load<int>("a");
    update_until([&] { return closing.load(); });
    EXPECT_EQ(assets->snapshot().assets.size(), 1U);
    EXPECT_EQ(assets->stats().resident, 1U);
    may_close.set_value();
    assets.reset();
}

TEST_P(Owner, WithNoRoomForAThreadDoesTheWorkItself) {
    if (!NoRoomForThreads::works) GTEST_SKIP() << "threads cannot be refused here";
    const NoRoomForThreads no_room;
    start_live();
    source->put("a", "text");
    const std::vector handles{load("a"), load("b")};
    settle();
    EXPECT_TRUE(handles[0].ready() && handles[1].failed());
}

}  // namespace larder::test
