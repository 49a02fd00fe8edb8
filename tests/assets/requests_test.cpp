#include "assets/rig.hpp"

#include <thread>

namespace larder::test {

LARDER_WITH_ANY_WORKERS(Requests);
LARDER_WITH_NO_WORKERS(Priorities);

TEST_P(Requests, OneLoadServesEveryRequesterAndEachIsToldOnce) {
    source->put("a", "text");
    int told = 0;
    const auto count = [&](const Handle<Node>& done) { told += done.ready() ? 1 : 100; };
    const Handle<Node> first = load("a");
    const Handle<Node> second = load("./a");
    first.on_done(count);
    second.on_done(count);
    settle();
    const Handle<Node> third = load("x/..\\a");
    third.on_done(count);
    EXPECT_EQ(told, 2);
    settle();
    EXPECT_EQ(told, 3);
    EXPECT_EQ(source->reads("a"), 1);
    EXPECT_EQ(decodes, 1);
    EXPECT_EQ(first.get(), second.get());
    EXPECT_EQ(first.get(), third.get());
    EXPECT_EQ(third.address(), "a");
}

TEST_P(Requests, EverySpellingThatTheSourceKnowsGivesOneObject) {
    source->put("a", "text");
    Handle<Node> other = loaded("~a");
    Handle<Node> plain = loaded("a");
    EXPECT_EQ(other.get(), plain.get());
    EXPECT_EQ(assets->stats().resident, 1U);
    EXPECT_EQ(assets->snapshot().assets.at(0).handles, 2U);
    plain.release_now();
    settle();
    EXPECT_EQ(other->text, "text");
    other.release_now();
    settle();
    EXPECT_EQ(assets->stats().resident, 0U);
}

TEST_P(Requests, DroppedBeforeAnyWorkStartsReadsNothing) {
    start({.max_in_flight = 1});
    source->put("slow", "text");
    source->put("a", "text");
    source->delay_reads("slow");
    const Handle<Node> slow = load("slow");
    update_until([&] { return source->delayed() == 1; });
    load("a").release();
    source->answer_all();
    settle();
    EXPECT_EQ(source->read_order(), Strings{"slow"});
    EXPECT_EQ(decodes, 1);
}

TEST_P(Requests, DroppingTheLastHandleStopsTheReadAndTellsTheCallback) {
    source->put("a", "text");
    source->delay_reads("a");
    Handle<Node> handle = load("a");
    std::vector<State> told;
    handle.on_done([&](const Handle<Node>& done) { told.push_back(done.state()); });
    update_until([&] { return source->delayed() == 1; });
    EXPECT_FALSE(source->stop_requested(0));
    handle.release();
    assets->update();
    EXPECT_TRUE(source->stop_requested(0));
    source->answer_all();
    settle();
    EXPECT_EQ(told, std::vector{State::cancelled});
    EXPECT_EQ(decodes, 0);
}

TEST_P(Requests, AskingAgainSoonAfterADropIsNotHitByIt) {
    source->put("a", "text", {"b"});
    source->put("b", "text");
    for (const bool was_ready : {false, true}) {
        for (int updates = 0; updates <= 2; ++updates) {
            Handle<Node> handle = was_ready ? loaded("a") : load("a");
            handle.release_now();
            for (int count = 0; count < updates; ++count) assets->update({.max_steps = 1});
            handle = load("a");
            settle();
            pass(1h);
            settle();
            ASSERT_TRUE(handle.ready());
            EXPECT_EQ(handle->needs[0]->text, "text");
            handle.release_now();
            settle();
            EXPECT_EQ(assets->stats().resident, 0U);
        }
    }
}

TEST_P(Requests, WaitDoesTheWorkButRunsNoCallbackAndNoOtherFinish) {
    source->put("a", "text", {"b"});
    source->put("b", "text");
    source->put("other", "text");
    const Handle<Node> other = load("other");
    const Handle<Node> handle = load("a");
    bool told = false;
    handle.on_done([&](const AnyHandle&) { told = true; });
    ASSERT_TRUE(succeeded(assets->wait(handle)));
    EXPECT_EQ(finished, (Strings{"b", "a"}));
    EXPECT_FALSE(told);
    assets->update();
    EXPECT_TRUE(told);
}

TEST_P(Requests, AWaitThatTimesOutLeavesTheRequestGoing) {
    source->put("a", "text");
    source->delay_reads("a");
    const Handle<Node> handle = load("a", {.priority = 7});
    EXPECT_TRUE(failed_with(assets->wait(handle, {.timeout = 5ms}), ErrorCode::timed_out, "a: "));
    EXPECT_EQ(assets->snapshot().assets.at(0).priority, 7);
    update_until([&] { return source->delayed() == 1; });
    std::thread network{[&] { source->answer_all(); }};
    EXPECT_TRUE(succeeded(assets->wait(handle)));
    network.join();
}

TEST_P(Requests, WaitRefusesAnEmptyOrForeignHandle) {
    Assets other{{.workers = 0}};
    EXPECT_TRUE(failed_with(assets->wait({}), ErrorCode::cancelled));
    EXPECT_TRUE(failed_with(other.wait(load("a")), ErrorCode::invalid_argument, "another Assets"));
}

TEST_P(Requests, OneLateReadLeavesTheOtherSlotsWorking) {
    source->put("late", "text");
    source->delay_reads("late");
    const Handle<Node> late = load("late");
    std::vector<Handle<Node>> others;
    for (int index = 0; index < 20; ++index) {
        source->put(std::to_string(index), "text");
        others.push_back(load(std::to_string(index)));
    }
    update_until([&] { return assets->stats().resident == 20 && source->delayed() == 1; });
    EXPECT_TRUE(late.pending());
    source->answer_all();
    update_until([&] { return late.ready(); });
}

TEST_P(Requests, NoMoreThanTheCapAreInFlight) {
    source->delay_reads("*");
    std::vector<Handle<Node>> handles;
    for (int index = 0; index < 20; ++index) {
        source->put(std::to_string(index), "text");
        handles.push_back(load(std::to_string(index)));
    }
    const std::size_t cap = GetParam() == 3 ? 6 : 5;
    update_until([&] { return source->delayed() == cap; });
    EXPECT_EQ(assets->stats().queued, 20 - cap);
    source->answer_all();
    settle();
    EXPECT_EQ(assets->stats().peak_in_flight, cap);
    EXPECT_EQ(assets->stats().resident, 20U);
}

TEST_P(Requests, AnyThreadMayCopyAndDropHandles) {
    source->put("a", "text");
    std::vector<std::thread> threads;
    threads.reserve(3);
    for (int count = 0; count < 3; ++count) {
        threads.emplace_back([handle = load("a")]() mutable {
            for (int copies = 0; copies < 2000; ++copies) Handle<Node>{handle}.release_now();
            handle.release_now();
        });
    }
    for (int round = 0; round < 200; ++round) loaded("a").release_now(), assets->update();
    for (std::thread& thread : threads) thread.join();
    settle();
    EXPECT_EQ(assets->stats().resident, 0U);
    EXPECT_EQ(finished.size(), destroyed.size());
}

TEST_P(Requests, AHandleKnowsItsType) {
    source->put("a", "text");
    const AnyHandle any = loaded("a");
    EXPECT_EQ(any.as<Node>()->text, "text");
    EXPECT_TRUE(any.as<Bytes>().cancelled());
    EXPECT_EQ(any.version(), 1U);
}

TEST_P(Priorities, HigherGoesFirstAndCanBeChanged) {
    for (const char* address : {"a", "b", "c", "d"}) source->put(address, "text");
    const std::vector handles{load("a"), load("b", {.priority = 5}), load("c", {.priority = 9}), load("d")};
    handles[2].set_priority(-1);
    handles[3].set_priority(7);
    settle();
    EXPECT_EQ(source->read_order(), (Strings{"d", "b", "a", "c"}));
}

TEST_P(Priorities, NeedsInheritThemAndFollowAChange) {
    start({.max_in_flight = 1});
    source->put("top", "text", {"middle"});
    source->put("middle", "text", {"leaf"});
    source->put("leaf", "text");
    source->delay_reads("leaf");
    const auto leaf_priority = [&] { return assets->snapshot().assets.at(0).priority; };
    Handle<Node> top = load("top", {.priority = 3});
    update_until([&] { return source->delayed() == 1; });
    EXPECT_EQ(leaf_priority(), 3);
    top.set_priority(8);
    EXPECT_EQ(leaf_priority(), 8);
    const Handle<Node> middle = load("middle", {.priority = 2});
    top.set_priority(1);
    EXPECT_EQ(leaf_priority(), 2);
    top.set_priority(9);
    top.release();
    assets->update();
    EXPECT_EQ(leaf_priority(), 2);
}

}  // namespace larder::test
