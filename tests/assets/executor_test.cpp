#include "assets/rig.hpp"

#include <thread>

namespace larder::test {

using Executors = Rig;
INSTANTIATE_TEST_SUITE_P(Workers, Executors, ::testing::Values(1, 3));

TEST_P(Executors, GetNoMoreTasksAtOnceThanThereAreWorkers) {
    std::vector<std::function<void()>> tasks;
    start({.executor = [&](std::function<void()> task) { tasks.push_back(std::move(task)); }});
    std::vector<Handle<Node>> handles;
    for (int index = 0; index < 10; ++index) {
        source->put(std::to_string(index), "text");
        handles.push_back(load(std::to_string(index)));
    }
    EXPECT_EQ(tasks.size(), static_cast<std::size_t>(GetParam()));
    assets->update();
    EXPECT_EQ(decodes, 0);
    while (!tasks.empty()) {
        ASSERT_LE(tasks.size(), static_cast<std::size_t>(GetParam()));
        std::function<void()> task = std::move(tasks.back());
        tasks.pop_back();
        std::thread{std::move(task)}.join();
    }
    assets->update();
    EXPECT_EQ(assets->stats().resident, 10U);
    assets.reset();
}

TEST_P(Executors, OneThatRunsNothingHangsNoWaitAndItsLateTasksAreHarmless) {
    std::vector<std::function<void()>> tasks;
    start({.executor = [&](std::function<void()> task) { tasks.push_back(std::move(task)); }});
    source->put("a", "text", {"b"});
    source->put("b", "text");
    source->put("never", "text");
    EXPECT_EQ(loaded("a")->needs.size(), 1U);
    const Handle<Node> never = load("never");
    assets.reset();
    for (const auto& task : tasks) task();
    EXPECT_EQ(decodes, 2);
}

TEST_P(Executors, OneThatRunsTasksInlineDoesNotRecurse) {
    int depth = 0;
    start({.max_decoded_bytes = 1, .executor = [&](const std::function<void()>& task) {
               EXPECT_EQ(++depth, 1);
               task();
               --depth;
           }});
    for (int index = 0; index < 50; ++index) source->put(std::to_string(index), "text", {"shared"});
    source->put("shared", "text");
    const Group all = assets->load_group({.glob = "*"});
    update_until([&] { return all.ready(); });
    assets.reset();
}

}  // namespace larder::test
