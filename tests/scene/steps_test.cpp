// No step of a world does work that grows with the number of its objects, prefabs, scenes or requests.
#include "scene/work_queue.hpp"
#include "stage.hpp"

#include <cstring>
#include <deque>
#include <map>

namespace larder::test {
namespace {

using internal::scene::looks_per_step;

/// Tells how much of the memory that it gave out has been written to.
class MarkedMemory final : public std::pmr::memory_resource {
public:
    /// It reads the spare capacity of vectors too, which libc++ tells AddressSanitizer to guard.
    [[gnu::no_sanitize_address]] std::size_t bytes_written() const {
        std::size_t written = 0;
        for (const auto& [start, size] : blocks_) {
            for (std::size_t offset = 0; offset < size; ++offset) written += start[offset] != mark ? 1 : 0;
        }
        return written;
    }

    std::size_t bytes_freed = 0;

private:
    static constexpr unsigned char mark = 0xA5;

    void* do_allocate(std::size_t size, std::size_t alignment) override {
        void* block = std::memset(std::pmr::new_delete_resource()->allocate(size, alignment), mark, size);
        blocks_.emplace(static_cast<const unsigned char*>(block), size);
        return block;
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        blocks_.erase(static_cast<const unsigned char*>(block));
        bytes_freed += size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::map<const unsigned char*, std::size_t> blocks_;
};

class Steps : public Stage {
protected:
    static constexpr std::size_t many = 600;

    static std::string numbered(std::size_t number, const char* extension) {
        return std::to_string(number) + extension;
    }

    void warm_many_prefabs() {
        for (std::size_t number = 0; number < many; ++number) {
            files->put(numbered(number, ".prefab"), "{}");
            world.prewarm(numbered(number, ".prefab"), {.count = 1});
        }
        settle();
        ASSERT_EQ(world.pool_stats().size(), many);
    }

    /// Runs one step at a time until `count()` is zero, and gives the most that one step took from it.
    template <class Count>
    std::size_t largest_fall(const Count& count) {
        std::size_t largest = 0;
        for (std::size_t before = count(), frames = 0; before != 0 && frames < 100'000; ++frames) {
            frame({.max_steps = 1});
            const std::size_t now = count();
            largest = std::max(largest, before - now);
            before = now;
        }
        EXPECT_EQ(count(), 0U);
        return largest;
    }
};

TEST_F(Steps, ALongPrewarmFillsItsTablesInPiecesAndNeverMovesThem) {
    files->put("a.prefab", R"({"pool": {"lifetime": 1, "max": 1000000, "when_full": "recycle_oldest"}})");
    MarkedMemory memory;
    World<ActorAdapter> other{assets, {&tally}, {.memory = &memory}};
    const WorldRequest warming = other.prewarm("a.prefab", {.count = 100'000});
    while (tally.created == 0) {
        assets.update();
        other.update({.max_steps = 1});
    }
    // Its tables come to nearly 2 MB.
    EXPECT_LT(memory.bytes_written(), 100'000U);
    const std::size_t freed = memory.bytes_freed;
    EXPECT_TRUE(succeeded(other.wait(warming)));
    EXPECT_EQ(memory.bytes_freed, freed);
}

TEST_F(Steps, SleepersAreLookedAtAFewAtATimeAndEachInTurn) {
    using Queue = internal::scene::WorkQueue<int>;
    Queue queue;
    std::vector<int> looks(10 * looks_per_step);
    std::deque<Queue::Member> members;
    for (int& item : looks) members.emplace_back(queue, item);
    for (std::size_t round = 1; round <= 10; ++round) {
        queue.check_sleepers([](int& item) { return ++item > 1; });
        EXPECT_EQ(static_cast<std::size_t>(std::ranges::count(looks, 1)), round * looks_per_step);
        EXPECT_EQ(queue.next(), nullptr);
    }
    members[300].wake();
    EXPECT_EQ(queue.next(), &looks[300]);
}

TEST_F(Steps, ManyScenesIdleWithNoStepAndAreReplacedAFewAtATime) {
    files->put("a.scene", "{}");
    std::vector<SceneRequest> scenes;
    for (std::size_t count = 0; count < many; ++count)
        scenes.push_back(world.load_scene("a.scene", {.additive = true}));
    settle();
    EXPECT_EQ(world.update().steps, 0U);
    const auto active = [&] { return static_cast<std::size_t>(std::ranges::count_if(scenes, &SceneRequest::active)); };
    ASSERT_EQ(active(), many);
    const SceneRequest next = world.load_scene("a.scene");
    EXPECT_EQ(largest_fall(active), looks_per_step);
    settle();
    EXPECT_EQ(world.scenes().size(), 1U);
}

TEST_F(Steps, ManyPrefabsIdleWithNoStepAndGoWithTheirScene) {
    files->put("a.scene", "{}");
    const SceneRequest scene = enter("a.scene");
    warm_many_prefabs();
    EXPECT_EQ(world.update().steps, 0U);
    const PoolId survivor = world.spawn("300.prefab", {.lifetime = 1s, .persist = true}).id();
    scene.unload();
    EXPECT_EQ(largest_fall([&] { return static_cast<std::size_t>(tally.objects() - 1); }), 1U);
    settle();
    EXPECT_TRUE(world.contains(survivor));
    world.advance(1s);
    world.update();
    EXPECT_TRUE(world.pool_stats().empty());
}

TEST_F(Steps, AmongManyPrefabsAReloadAndMemoryPressureAreActedOnAtOnce) {
    warm_many_prefabs();
    for (const char* address : {"100.prefab", "400.prefab"}) {
        files->put(address, R"({"pool": {"prewarm": 3}})");
        files->touch(address);
        assets.update();
        world.update();
        EXPECT_EQ(pool(address).idle, 3U);
    }
    assets.set_memory_budget(1);
    frame();
    EXPECT_EQ(tally.objects(), 0);
    frame();
    EXPECT_EQ(world.pool_stats().size(), many - 1);
    assets.set_memory_budget(1'000'000'000);
}

TEST_F(Steps, ManyRequestsForAMissingPrefabFailOneAtATime) {
    std::vector<WorldRequest> requests;
    for (std::size_t count = 0; count < many / 2; ++count) {
        requests.push_back(world.spawn("missing.prefab"));
        requests.push_back(world.prewarm("missing.prefab"));
    }
    EXPECT_EQ(
        largest_fall([&] { return static_cast<std::size_t>(std::ranges::count_if(requests, &WorldRequest::pending)); }),
        1U);
}

TEST_F(Steps, DroppedSpawnsAreFoundWhileTheirPrefabIsStillLoading) {
    files->put("a.prefab", "{}");
    files->delay_reads("a.prefab");
    std::vector<Spawn<Actor>> spawns;
    std::size_t untold = many / 2;
    for (std::size_t count = 0; count < many; ++count) {
        spawns.push_back(world.spawn("a.prefab"));
        if (count % 2 == 0) continue;
        spawns.back().on_done([&](const Spawn<Actor>& done) { untold -= done.cancelled() ? 1 : 0; });
        spawns.pop_back();
    }
    for (std::size_t frames = 0; frames <= many / looks_per_step; ++frames) frame();
    EXPECT_EQ(untold, 0U);
    files->answer_all();
    settle();
    EXPECT_EQ(world.size(), many / 2);
}

}  // namespace
}  // namespace larder::test
