#include "assets/rig.hpp"

#include <memory_resource>
#include <thread>

namespace larder::test {
namespace {

class CountingResource final : public std::pmr::memory_resource {
public:
    std::atomic<std::int64_t> bytes = 0;
    std::atomic<int> allocations = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        bytes += static_cast<std::int64_t>(size);
        ++allocations;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes -= static_cast<std::int64_t>(size);
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

LARDER_WITH_ANY_WORKERS(Memory);

TEST_P(Memory, ASingleUnusedAssetGoesWhenItsGracePeriodEndsAndItsNeedsWithIt) {
    source->put("a", "text", {"b"});
    source->put("b", "text");
    Strings freed;
    assets->on_event([&](const AssetEvent& event) {
        if (event.kind == AssetEvent::Kind::freed) freed.push_back(event.address);
    });
    loaded("a");
    pass(5s - 1ns);
    assets->update();
    EXPECT_EQ(assets->stats().unused, 1U);
    EXPECT_EQ(destroyed, Strings{});
    pass(1ns);
    assets->update();
    EXPECT_EQ(destroyed, (Strings{"a", "b"}));
    EXPECT_EQ(freed, destroyed);
}

TEST_P(Memory, AnAssetRevivedDuringItsGracePeriodStays) {
    source->put("a", "text");
    loaded("a");
    assets->update();
    const Handle<Node> revived = load("a");
    EXPECT_TRUE(revived.ready());
    pass(1h);
    settle();
    EXPECT_EQ(resident(), Strings{"a"});
    EXPECT_EQ(source->reads("a"), 1);
}

TEST_P(Memory, ANeedKeepsItsOwnGracePeriodWhenItsDependantGoesAtOnce) {
    source->put("a", "text", {"b"});
    source->put("b", "text");
    Handle<Node> a = loaded("a");
    loaded("b");
    a.release_now();
    settle();
    EXPECT_EQ(resident(), Strings{"b"});
    pass(5s);
    settle();
    EXPECT_EQ(resident(), Strings{});
}

TEST_P(Memory, OverBudgetTheOldestUnusedGoAndThoseInUseNever) {
    start({.memory_budget = 30});
    for (const char* address : {"used", "old", "newer", "newest"}) source->put(address, std::string(10, 'x'));
    std::vector<std::uint64_t> excesses;
    assets->on_event([&](const AssetEvent& event) {
        if (event.kind == AssetEvent::Kind::memory_pressure) excesses.push_back(event.bytes);
    });
    const Handle<Node> used = loaded("used");
    for (const char* address : {"old", "newer", "newest"}) loaded(address);
    assets->update();
    EXPECT_EQ(destroyed, Strings{"old"});
    EXPECT_TRUE(excesses.empty());
    assets->set_memory_budget(4);
    assets->update();
    EXPECT_EQ(resident(), Strings{"used"});
    EXPECT_EQ(excesses, std::vector<std::uint64_t>{6});
}

TEST_P(Memory, TheNumberOfUnusedAssetsIsCapped) {
    start({.max_unused = 2});
    for (const char* address : {"a", "b", "c", "d"}) source->put(address, "text"), loaded(address);
    assets->update();
    EXPECT_EQ(resident(), (Strings{"c", "d"}));
}

TEST_P(Memory, CollectFreesAllThatIsUnusedAndClosesItsBundles) {
    source->put("one/a", "text", {"two/b"});
    source->put("two/b", "text");
    source->put("three/kept", "text");
    source->put("four/read", "text");
    const Handle<Node> kept = loaded("three/kept");
    loaded("one/a");
    ASSERT_TRUE(succeeded(assets->read("four/read")));
    EXPECT_EQ(source->open_bundles(), 4U);
    EXPECT_EQ(assets->collect(), 2U);
    EXPECT_EQ(source->open_bundles(), 1U);
}

TEST_P(Memory, DroppingTenThousandKeepsToTheFrameBudget) {
    struct Slow {
        std::shared_ptr<void> takes_time;
    };
    source->count_reads = false;
    assets->add_loader<Slow>("**", [&](DecodeContext&) { return Slow{{nullptr, [&](void*) { pass(10us); }}}; });
    for (int index = 0; index < 10'000; ++index) source->put(std::to_string(index), "");
    Group all = assets->load_group({.glob = "**"});
    ASSERT_TRUE(succeeded(assets->wait(all)));
    all.release_now();
    EXPECT_EQ(assets->update({.max_steps = 7}).steps, 7U);
    EXPECT_EQ(assets->update({.budget = 0ms}).steps, 1U);
    EXPECT_EQ(assets->stats().resident, 10'000U - 8);
    while (assets->stats().resident > 100) {
        const auto before = assets->now();
        assets->update({.budget = 1ms});
        ASSERT_EQ(assets->now() - before, 1ms);
    }
}

TEST_P(Memory, WorkersPauseAtTheCapOnDecodedDataAndAWaitPassesIt) {
    start({.max_decoded_bytes = 250});
    std::vector<Handle<Node>> handles;
    for (int index = 0; index < 20; ++index) {
        source->put(std::to_string(index), std::string(100, 'x'));
        handles.push_back(load(std::to_string(index)));
    }
    while (GetParam() > 0 && decodes < 2) std::this_thread::yield();
    std::this_thread::sleep_for(5ms);
    EXPECT_LE(decodes, 2);
    ASSERT_TRUE(succeeded(assets->wait(handles.back())));
    EXPECT_EQ(finished, Strings{"19"});
    while (assets->stats().pending > 0) {
        assets->update({.max_steps = 1});
        ASSERT_LE(assets->stats().decoded_bytes, 250U);
    }
}

TEST_P(Memory, RecordsAndAssetsComeFromTheGivenResourceAndAllGoBack) {
    CountingResource memory;
    start({.memory = &memory});
    source->put("a", "text", {"b"});
    source->put("b", "text");
    Handle<Node> handle = loaded("a");
    const int allocations = memory.allocations;
    EXPECT_GT(memory.bytes, 0);
    EXPECT_TRUE(load("a").ready());
    EXPECT_EQ(memory.allocations, allocations);
    handle.release();
    assets->collect();
    EXPECT_EQ(memory.bytes, 0);
    handle = loaded("a");
    assets.reset();
    handle.release();
    EXPECT_EQ(memory.bytes, 0);
}

}  // namespace larder::test
