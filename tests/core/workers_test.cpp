#include "core/workers.hpp"

#include "core/parallel.hpp"
#include "support/threads.hpp"

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <stdexcept>

namespace larder::test {

using internal::for_each_in_parallel;
using internal::Thread;
using internal::Workers;

TEST(Thread, IsStoppedAndJoinedByItsOwner) {
    bool slept_it_out = true;
    {
        const auto thread = Thread::start("sleeper", [&](const StopToken& stop) {
            slept_it_out = internal::sleep_unless_stopped(stop, std::chrono::hours{1});
        });
        ASSERT_TRUE(thread);
    }
    EXPECT_FALSE(slept_it_out);
    EXPECT_TRUE(internal::sleep_unless_stopped({}, std::chrono::microseconds{1}));
}

TEST(Thread, ThatCannotStartIsAnErrorOrOneWorkerFewer) {
    if (!NoRoomForThreads::works) GTEST_SKIP();
    const NoRoomForThreads no_room;
    const auto thread = Thread::start("none", [](const StopToken&) {});
    ASSERT_FALSE(thread);
    EXPECT_EQ(thread.error().code(), ErrorCode::limit_exceeded);
    EXPECT_EQ((Workers{"none", 4, {}, [](unsigned) { return false; }}.size()), 0U);
    std::size_t sum = 0;
    for_each_in_parallel(100, 4, [&](std::size_t index) { sum += index; });
    EXPECT_EQ(sum, 4950U);
}

TEST(Workers, LoseNoWake) {
    AwkwardExecutor threads{AwkwardExecutor::on_new_threads};
    for (const Executor& executor : {Executor{}, threads.get()}) {
        std::atomic<int> posted = 0;
        std::atomic<int> seen = 0;
        Workers workers{"test", 1, executor, [&](unsigned) {
                            seen = posted.load();
                            return false;
                        }};
        while (posted < 100) {
            ++posted;
            workers.wake();
            while (seen != posted) std::this_thread::yield();
        }
        EXPECT_EQ(seen, 100);
    }
}

TEST(Workers, NeverShareANumberAndTakeNoStepAfterStopping) {
    AwkwardExecutor threads{AwkwardExecutor::on_new_threads};
    for (const Executor& executor : {Executor{}, threads.get()}) {
        std::array<std::atomic<bool>, 3> busy{};
        std::atomic<int> steps = 0;
        Workers workers{"test", 3, executor, [&](unsigned worker) {
                            EXPECT_FALSE(busy.at(worker).exchange(true));
                            std::this_thread::yield();
                            busy.at(worker) = false;
                            return ++steps < 50;
                        }};
        workers.wake(100);
        while (steps < 20) std::this_thread::yield();
        workers.stop();
        const int at_stop = steps;
        workers.wake();
        for (const auto& flag : busy) EXPECT_FALSE(flag);
        EXPECT_EQ(steps, at_stop);
    }
}

// Each worker wakes and ends while its owner is still stopping it.
TEST(Workers, EndHoweverOftenTheyAreStartedAndStopped) {
    for (int round = 0; round < 300; ++round) {
        const Workers workers{"test", 2, nullptr, [](unsigned) { return false; }};
        ASSERT_EQ(workers.size(), 2U);
    }
}

TEST(Workers, DoNotRecurseThroughAnExecutorThatRunsTasksAtOnce) {
    AwkwardExecutor executor{AwkwardExecutor::at_once};
    int steps = 0;
    Workers workers{"test", 2, executor.get(), [&](unsigned) { return ++steps < 100'000; }};
    workers.wake();
    EXPECT_EQ(steps, 100'000);
}

TEST(Parallel, VisitsEachIndexOnceWithAnyExecutor) {
    for (const auto kind : AwkwardExecutor::kinds) {
        AwkwardExecutor executor{kind};
        std::vector<int> visits(50);
        for_each_in_parallel(visits.size(), {3, executor.get()}, [&](std::size_t index) { ++visits[index]; });
        EXPECT_EQ(visits, std::vector<int>(50, 1));
        EXPECT_GT(executor.tasks(), 0U);
    }
}

TEST(Parallel, HandsAHelpersExceptionToTheCaller) {
    AwkwardExecutor executor{AwkwardExecutor::at_once_on_another_thread};
    const auto fail = [](std::size_t) { throw std::runtime_error{"no"}; };
    EXPECT_THROW(for_each_in_parallel(10, {2, executor.get()}, fail), std::runtime_error);
}

}  // namespace larder::test
