#include "assets/rig.hpp"

#include <larder/coroutine.hpp>

#include <stdexcept>

namespace larder::test {
namespace {

/// The least that a coroutine type can be.
struct Task {
    struct promise_type {
        Task get_return_object() { return Task{std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::abort(); }
    };

    explicit Task(std::coroutine_handle<> started) : coroutine(started) {}
    Task(Task&& other) noexcept : coroutine(std::exchange(other.coroutine, nullptr)) {}
    ~Task() {
        if (coroutine) coroutine.destroy();
    }

    std::coroutine_handle<> coroutine;
};

Task load_two(Assets& assets, Strings& texts) {
    const Handle<Node> first = co_await assets.load<Node>("a");
    texts.push_back(first->text);
    GroupOptions members{.glob = "b"};
    const Group group = co_await assets.load_group(members);
    texts.push_back(group.members().at(0).as<Node>()->text);
}

Task await_variable(Handle<Node>& handle, std::vector<State>& outcomes) {
    outcomes.push_back((co_await handle).state());
}

}  // namespace

LARDER_WITH_ANY_WORKERS(Callbacks);

TEST_P(Callbacks, MayLoadReleaseAndWait) {
    for (const char* address : {"a", "b", "c"}) source->put(address, "text");
    Handle<Node> first = load("a");
    Handle<Node> second;
    first.on_done([&](const AnyHandle&) {
        second = loaded("b");
        load("c").release_now();
        first.release_now();
    });
    settle();
    EXPECT_EQ(resident(), Strings{"b"});
    EXPECT_EQ(assets->snapshot().assets.at(0).handles, 1U);
}

TEST_P(Callbacks, ANestedUpdateIsANamedError) {
    source->put("a", "text");
    std::optional<Error> error;
    load("a").on_done([&](const AnyHandle&) { error = assets->update().error; });
    settle();
    ASSERT_TRUE(error);
    EXPECT_EQ(error->code(), ErrorCode::reentrant_call);
}

TEST_P(Callbacks, WaitingInsideALoaderIsANamedError) {
    source->put("a", "text");
    source->put("b", "text");
    const Handle<Node> other = load("b");
    assets->add_loader<std::vector<ErrorCode>>(
        "a", [&](DecodeContext&) { return assets->wait(other).error().code(); },
        [&](ErrorCode in_decode, FinishContext&) {
            return std::vector{in_decode, assets->wait(other).error().code()};
        });
    const auto codes = assets->load<std::vector<ErrorCode>>("a");
    ASSERT_TRUE(succeeded(assets->wait(codes)));
    EXPECT_EQ(*codes, std::vector(2, ErrorCode::reentrant_call));
}

TEST_P(Callbacks, ACancelledOneIsFreedAndNeverCalled) {
    source->put("a", "text");
    const auto captured = std::make_shared<int>();
    Subscription subscription = load("a").on_done([captured](const AnyHandle&) { ++*captured; });
    subscription.cancel();
    EXPECT_EQ(captured.use_count(), 1);
    settle();
    EXPECT_EQ(*captured, 0);
    EXPECT_EQ(assets->stats().resident, 0U);
}

TEST_P(Callbacks, OneThatRetriesForEverDoesNotKeepAnUpdateGoing) {
    int calls = 0;
    std::function<void(const AnyHandle&)> retry = [&](const AnyHandle&) {
        ++calls;
        load("missing").on_done(retry);
    };
    load("missing").on_done(retry);
    update_until([&] { return calls > 0; });
    EXPECT_EQ(calls, 1);
    update_until([&] { return calls > 1; });
    EXPECT_EQ(calls, 2);
}

TEST_P(Callbacks, OneThatThrowsIsLoggedAndLeavesTheCountsRight) {
    start({.grace = 0s});
    source->put("a", "text");
    load("a").on_done([](const AnyHandle&) { throw std::runtime_error{"oops"}; });
    settle();
    EXPECT_EQ(logged, Strings{"a callback threw: oops"});
    EXPECT_EQ(destroyed, Strings{"a"});
}

TEST_P(Callbacks, ACoroutineResumesInsideUpdate) {
    source->put("a", "one");
    source->put("b", "two");
    Strings texts;
    const Task task = load_two(*assets, texts);
    EXPECT_TRUE(texts.empty());
    update_until([&] { return task.coroutine.done(); });
    EXPECT_EQ(texts, (Strings{"one", "two"}));
}

TEST_P(Callbacks, DroppingAnAwaitedRequestResumesTheCoroutineAsCancelled) {
    source->put("a", "text");
    source->delay_reads("a");
    Handle<Node> handle = load("a");
    std::vector<State> outcomes;
    const Task task = await_variable(handle, outcomes);
    handle.release();
    assets->update();
    EXPECT_EQ(outcomes, std::vector{State::cancelled});
}

TEST_P(Callbacks, ADestroyedCoroutineIsNotResumedAndLetsGo) {
    source->put("a", "text");
    Strings texts;
    load_two(*assets, texts);
    settle();
    EXPECT_TRUE(texts.empty());
    EXPECT_EQ(assets->stats().resident, 0U);
}

}  // namespace larder::test
