#include "unity/holdings.hpp"

#include "fixture.hpp"
#include "support/threads.hpp"

#include <atomic>
#include <numeric>
#include <set>

namespace larder::test::unity {
namespace {

/// Bundles that are only numbers, and a count of the times that any was visited.
struct CountedGraph {
    explicit CountedGraph(std::size_t size) : edges(size), open(size), holdings(size) {}

    Storage hold(std::size_t root) {
        const auto visit = [&](std::size_t bundle) -> internal::unity::Holdings::Opened {
            ++visits;
            const Storage made = std::make_shared<int>();
            open[bundle] = made;
            return {made, edges[bundle]};
        };
        return holdings.hold(root, visit, [](std::size_t bundle) { return std::to_string(bundle); });
    }

    std::vector<std::vector<std::size_t>> edges;
    std::vector<std::weak_ptr<const void>> open;
    internal::unity::Holdings holdings;
    std::size_t visits = 0;
};

TEST(UnityHoldings, EachBundleOfALongChainIsVisitedOnceInAnyOrder) {
    constexpr std::size_t length = 20'000;
    std::vector<std::size_t> order(length);
    std::iota(order.begin(), order.end(), std::size_t{0});
    for (int round = 0; round < 3; ++round) {
        CountedGraph chain{length};
        for (std::size_t link = 0; link + 1 < length; ++link) chain.edges[link] = {link + 1};
        std::vector<Storage> held(length);
        for (const std::size_t link : order) held[link] = chain.hold(link);
        EXPECT_EQ(chain.visits, length);
        held.resize(1);
        EXPECT_FALSE(chain.open.back().expired());
        held.clear();
        EXPECT_TRUE(chain.open.back().expired());
        round == 0 ? std::reverse(order.begin(), order.end())
                   : std::shuffle(order.begin(), order.end(), std::mt19937{1});
    }
}

TEST(UnityHoldings, ExactlyWhatTheHeldBundlesLeadToIsOpen) {
    constexpr std::size_t size = 12;
    std::mt19937 random{7};
    for (int round = 0; round < 100; ++round) {
        CountedGraph graph{size};
        for (int edge = 0; edge < round % 25; ++edge) graph.edges[random() % size].push_back(random() % size);
        std::map<std::size_t, Storage> held;
        for (int step = 0; step < 20; ++step) {
            if (const std::size_t root = random() % size; held.erase(root) == 0) held[root] = graph.hold(root);
            std::set<std::size_t> reached;
            for (const auto& [root, storage] : held) reached.insert(root);
            for (std::size_t pass = 0; pass < size; ++pass) {
                for (const std::size_t from : reached)
                    reached.insert(graph.edges[from].begin(), graph.edges[from].end());
            }
            for (std::size_t bundle = 0; bundle < size; ++bundle) {
                ASSERT_EQ(!graph.open[bundle].expired(), reached.contains(bundle)) << round << ' ' << step;
            }
        }
    }
}

using UnityHolding = UnityFolder;

TEST_F(UnityHolding, HoldingTheTopOfAChainHoldsEachLinkForLaterLoads) {
    write(text_bundle("a", {"b"}));
    write(text_bundle("b", {"c"}));
    write(text_bundle("c"));
    const Storage top = *open().hold("a");
    const std::weak_ptr<const void> middle = *source->hold("b");
    EXPECT_EQ(middle.lock(), source->find("b#b", {})->storage);
}

/// Stops the next allocation until it is let go, as a slow disk would stop a read.
class StallingMemory : public std::pmr::memory_resource {
public:
    std::atomic<bool> armed = false;
    std::atomic<bool> stalled = false;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        if (armed.exchange(false)) {
            stalled = true;
            stalled.notify_all();
            stalled.wait(true);
        }
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

TEST_F(UnityHolding, ListingBundlesAndDroppingDoNotWaitForABundleThatIsOpening) {
    write_sample();
    write(text_bundle("unlisted", {"art"}));
    StallingMemory memory;
    open({.memory = &memory});
    ReadData data = *source->read_now("paint#@4");
    memory.armed = true;
    {
        const JoiningThread opener{[&] { EXPECT_EQ(read("unlisted#unlisted"), "text of unlisted"); }};
        memory.stalled.wait(false);
        EXPECT_EQ(open_bundles(), (Names{"art", "paint"}));
        data = {};
        EXPECT_EQ(open_bundles(), Names{});
        memory.stalled = false;
        memory.stalled.notify_all();
    }
    EXPECT_EQ(source->bundles().back().dependencies, Names{"art"});
    source.reset();
}

TEST_F(UnityHolding, ListingBundlesReadsNoFile) {
    write_sample();
    remove("Windows");
    for (const char* file : {"Windows.manifest", "paint.manifest", "ship.manifest"}) {
        remove(file);
        open();
        const TempFolder elsewhere;
        std::filesystem::rename(internal::to_native(folder.path()), internal::to_native(elsewhere / "moved"));
        EXPECT_EQ(source->bundles().at(2).dependencies, Names{"art"});
        EXPECT_EQ(source->bundles().at(3).dependencies, Names{"paint"});
        std::filesystem::rename(internal::to_native(elsewhere / "moved"), internal::to_native(folder.path()));
    }
}

}  // namespace
}  // namespace larder::test::unity
