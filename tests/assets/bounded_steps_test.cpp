// The clock here is the count of records visited, so a walk that does not stop for the budget shows.
#include "assets/live_rig.hpp"
#include "assets/shapes.hpp"

namespace larder::test {
namespace {

class VisitClock {
public:
    static constexpr std::chrono::nanoseconds budget{200};

    std::uint64_t visits() const { return detail::Access::core(assets).graph().visits(); }

    /// No call may go far past the budget.
    void run(const char* work, const std::function<void()>& call) const {
        const std::uint64_t before = visits();
        call();
        EXPECT_LE(visits() - before, 600U) << work;
    }

    void update_until(const char* work, const std::function<bool()>& done) {
        while (!done()) run(work, [&] { assets.update({.budget = budget}); });
    }

    Assets assets{{.workers = 0,
                   .grace = 0s,
                   .log = [](LogLevel, std::string_view) {},
                   .clock = [this] { return std::chrono::nanoseconds{visits()}; }}};
};

std::uint64_t visits_of_tour(ShapeSource::Shape shape, int count) {
    VisitClock rig;
    ShapeTour{rig.assets,
              shape,
              count,
              VisitClock::budget,
              [&](const char* work, const std::function<void()>& call) { rig.run(work, call); },
              [](bool holds, const char* what) { EXPECT_TRUE(holds) << what; }}
        .go();
    detail::Access::core(rig.assets).validate();
    EXPECT_TRUE(detail::Access::core(rig.assets).graph().all().empty());
    return rig.visits();
}

}  // namespace

TEST(BoundedSteps, NoUpdateVisitsMoreThanItsBudgetAndTheTotalGrowsWithTheContent) {
    for (const ShapeSource::Shape shape : ShapeSource::shapes) {
        SCOPED_TRACE(ShapeSource::name_of(shape));
        EXPECT_LE(visits_of_tour(shape, 1500), 7 * visits_of_tour(shape, 300));
    }
}

TEST(BoundedSteps, WaitingForEachAssetOfALadderInAnyOrderGrowsWithItsSize) {
    const auto visits = [](int count) {
        VisitClock rig;
        EXPECT_TRUE(succeeded(rig.assets.mount(std::make_shared<ShapeSource>(ShapeSource::Shape::ladder, count))));
        std::vector<AnyHandle> handles;
        for (int folder = 19; folder >= 0; --folder) {
            for (int index = folder; index < count; index += 20) {
                handles.push_back(rig.assets.load<Bytes>(std::to_string(count - 1 - index)));
            }
        }
        for (const AnyHandle& handle : handles) EXPECT_TRUE(succeeded(rig.assets.wait(handle)));
        return rig.visits();
    };
    EXPECT_LE(visits(4000), 15 * visits(400));
}

// A cycle that nobody has found yet lets a rise and a fall of priority chase each other round it.
TEST(BoundedSteps, ANewPriorityComesToRestInACycleOfNeeds) {
    for (std::size_t steps = 280; steps <= 300; ++steps) {
        VisitClock rig;
        const auto source = std::make_shared<ShapeSource>(ShapeSource::Shape::chain, 300);
        source->closes_cycle = true;
        ASSERT_TRUE(succeeded(rig.assets.mount(source)));
        const AnyHandle top = rig.assets.load<Bytes>(source->top());
        rig.assets.update({.max_steps = steps});
        for (const int priority : {5, -5}) top.set_priority(priority);
        ASSERT_FALSE(rig.assets.update({.budget = 1ms}).out_of_budget) << steps;
        EXPECT_EQ(top.error().code(), ErrorCode::cycle);
    }
}

TEST(BoundedSteps, ManySavesReadersAndSlicedFinishesKeepToTheBudget) {
    constexpr int count = 1500;
    VisitClock rig;
    const auto source = std::make_shared<FakeSource>();
    source->count_reads = false;
    ASSERT_TRUE(succeeded(rig.assets.mount(source)));
    rig.assets.add_loader<int>(
        "**", [](DecodeContext& file) { return static_cast<int>(file.read("settings")->size()); },
        [](int& slices, FinishContext&) -> Step<int> { return --slices > 0 ? Step<int>{again} : 0; });
    source->put("settings", "12");
    std::vector<Handle<int>> handles;
    for (int index = 0; index < count; ++index) {
        source->put(std::to_string(index), "");
        handles.push_back(rig.assets.load<int>(std::to_string(index)));
    }
    rig.assets.update();  // With no budget, each of them rests after its first slice.
    const auto idle = [&] { return rig.assets.stats().pending == 0; };
    rig.update_until("resting loads wake", idle);
    rig.assets.reload("settings");
    rig.update_until("readers reload", idle);
    for (int index = 0; index < count; ++index) source->touch(std::to_string(index));
    rig.update_until("every file is saved", [&] { return handles.back().version() == 3 && idle(); });

    const auto mod = std::make_shared<FakeSource>();
    for (int index = 0; index < count; index += 2) mod->put(std::to_string(index), "");
    ASSERT_TRUE(succeeded(rig.assets.mount(mod)));
    rig.run("the call itself", [&] { rig.assets.reload_changed(); });
    rig.update_until("a mod replaces half of them", idle);
    for (int index = 0; index < count; ++index) EXPECT_EQ(handles[index].version(), index % 2 == 0 ? 4U : 3U);
}

}  // namespace larder::test
