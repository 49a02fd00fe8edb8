// Random play, saves, mounts and fetches. After each step the loader checks its own rules, and after each burst every
// asset is compared with a fresh load. LARDER_SIMULATION_STEPS lengthens it.
#include "assets/live_rig.hpp"
#include "assets/simulated_content.hpp"

#include <cstdlib>
#include <deque>
#include <sstream>

namespace larder::test::live_simulation {

/// The parameter is the number of workers, or this for an executor whose tasks run as steps of the simulation.
constexpr int with_executor = -1;

class LiveSimulation : public ::testing::TestWithParam<int> {
protected:
    void run(std::uint32_t seed, std::uint64_t steps) {
        random_.seed(seed);
        begin(seed / 2 % 2 == 1);
        for (std::uint64_t step = 0; step < steps && !HasFailure(); ++step) {
            act();
            detail::Access::core(*assets_).validate();
            EXPECT_EQ(assets_->stats().resident, *alive_);
            if (HasFailure()) ADD_FAILURE() << "seed " << seed << ", step " << step << '\n' << content_->describe();
        }
        if (seed % 2 == 0) expect_nothing_left();
        content_->answer_everything();
        assets_.reset();
        requests_.clear();
        pins_.clear();
        tasks_.clear();
        EXPECT_EQ(*alive_, 0U) << "seed " << seed;
    }

private:
    struct Request {
        AnyHandle handle;
        std::optional<Group> group{};
        Strings members{};
    };

    std::size_t below(std::size_t limit) { return random_() % limit; }

    void begin(bool finds_changes) {
        content_.emplace(random_, finds_changes);
        AssetsOptions options{.workers = GetParam() == with_executor ? 2 : GetParam(),
                              .max_in_flight = static_cast<int>(1 + below(6)),
                              .grace = below(3) == 0 ? 0s : 5s,
                              .max_unused = 1 + below(12),
                              .max_decoded_bytes = below(2) == 0 ? 4U : 1000U,
                              .log = [](LogLevel, std::string_view) {},
                              .clock = [this] { return std::chrono::nanoseconds{now_.load()}; }};
        if (GetParam() == with_executor) options.executor = [this](auto task) { tasks_.push_back(std::move(task)); };
        assets_.emplace(std::move(options));
        add_simulated_loader(*assets_, alive_);
        content_->mount_in(*assets_);
        assets_->on_event(
            [this](const AssetEvent& event) { events_ += event.kind != AssetEvent::Kind::freed ? 1 : 0; });
    }

    void request() {
        const int priority = static_cast<int>(below(3));
        if (below(6) != 0) return requests_.push_back({assets_->load<Asset>(content_->any_spelling(), {priority})});
        const Strings members{content_->any_spelling(), content_->any_spelling()};
        const Group group =
            assets_->load_group<Asset>({.addresses = members, .priority = priority, .allow_failures = below(2) == 0});
        requests_.push_back({group, group, members});
    }

    void drop() {
        if (requests_.empty()) return;
        std::swap(requests_[below(requests_.size())], requests_.back());
        requests_.back().group.reset();
        if (below(2) == 0) requests_.back().handle.release_now();
        requests_.pop_back();
    }

    void use_a_handle(const AnyHandle& handle) {
        switch (below(5)) {
            case 0:
                return handle.set_priority(static_cast<int>(below(5)) - 2);
            case 1:
                return static_cast<void>(assets_->wait(handle, {.timeout = 0s}));
            case 2:
                // The sources are polled by this thread, so it must come back whether or not they have answered.
                if (GetParam() != 2) static_cast<void>(assets_->wait(handle, {.timeout = GetParam() == 0 ? 1h : 0h}));
                return;
            case 3:
                return static_cast<void>(handle.on_done([this](const AnyHandle&) { use_a_callback(); }));
            default:
                if (pins_.size() > 2) pins_.erase(pins_.begin());
                if (auto pin = handle.as<Asset>().pin()) pins_.push_back(std::move(pin));
        }
    }

    void use_a_callback() {
        if (below(3) == 0) drop();
        if (below(8) == 0) assets_->collect();
    }

    void run_task() {
        if (tasks_.empty()) return;
        const std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        task();
    }

    void act() {
        const std::size_t choice = below(200);
        if (choice < 20) return requests_.size() < 12 ? request() : drop();
        if (choice < 32) return drop();
        if (choice < 65) return static_cast<void>(assets_->update({.max_steps = 1 + below(12)}));
        if (choice < 95) return static_cast<void>(assets_->update({.budget = 0s}));
        if (choice < 135) return content_->answer_one();
        if (choice < 165) return GetParam() == with_executor ? run_task() : content_->answer_one();
        if (choice < 177) return requests_.empty() ? void() : use_a_handle(requests_[below(requests_.size())].handle);
        if (choice < 185) return content_->save_some(below(4) == 0 ? 1 + below(6) : 1);
        if (choice < 188) return content_->slow_one_down();
        if (choice < 190) return assets_->reload(content_->any_spelling());
        if (choice < 193) return static_cast<void>(now_ += 2'000'000'000);
        if (choice < 195) return static_cast<void>(assets_->collect());
        if (choice < 196) return content_->toggle_overlay(*assets_);
        come_to_rest();
        if (!HasFailure()) compare_with_a_fresh_load();
    }

    std::string describe_jobs() const {
        std::ostringstream text;
        for (const internal::assets::Record* record : detail::Access::core(*assets_).graph().all()) {
            if (record->job == nullptr) continue;
            const internal::assets::Job& job = *record->job;
            text << record->address() << (record->original() != nullptr ? "'" : "") << ": stage "
                 << static_cast<int>(job.stage) << ", depth " << job.ranking.rank.depth << ", awaits";
            for (const auto* link = record->needs(); link != nullptr; link = link->next) {
                if (link->awaited) text << ' ' << link->target->address();
            }
            text << '\n';
        }
        return text.str();
    }

    void come_to_rest() {
        const auto limit = std::chrono::steady_clock::now() + 20s;
        const std::size_t events_before = events_;
        for (int quiet = 0; quiet < 2;) {
            ASSERT_LT(std::chrono::steady_clock::now(), limit) << "it never came to rest\n" << describe_jobs();
            ASSERT_LT(events_ - events_before, 20 * file_count) << "it goes on reloading";
            content_->answer_everything();
            while (!tasks_.empty()) run_task();
            const bool idle = assets_->update().steps == 0;
            quiet = idle && assets_->stats().pending == 0 ? quiet + 1 : 0;
            if (idle) std::this_thread::yield();
        }
    }

    void compare_with_a_fresh_load() {
        FreshLoads fresh{*content_};
        const auto compare = [&](const AnyHandle& handle) {
            if (!content_->has_one_outcome(handle.address())) return;
            const Result<std::uint64_t> expected = fresh.digest_of(handle.address());
            if (!expected) return;
            ASSERT_TRUE(handle.ready()) << handle.address() << " did not recover";
            EXPECT_EQ((*handle.as<Asset>())->digest, *expected) << handle.address() << " is stale";
        };
        for (const AssetSnapshot& asset : assets_->snapshot().assets) {
            if (!content_->has_one_outcome(asset.address)) continue;
            compare(assets_->load<Asset>(asset.address));
            ASSERT_EQ(asset.error.has_value(), !fresh.digest_of(asset.address)) << asset.address;
            if (!asset.error) continue;
            // Of several faults, either may be the one that is found first.
            const Result<std::uint64_t> cause = fresh.digest_of(asset.error->chain().back());
            ASSERT_FALSE(cause) << asset.error->message();
            const ErrorCode code = asset.error->code();
            // A file with faulty needs can only be blamed for a cycle, or for refusing their old versions.
            const bool own_fault = cause.error().chain().size() == 1;
            EXPECT_TRUE(own_fault ? code == cause.error().code()
                                  : code == ErrorCode::cycle || code == ErrorCode::loader_failed)
                << asset.error->message();
        }
        for (const Request& request : requests_) {
            if (!request.group) compare(request.handle);
            if (!request.group) continue;
            for (const AnyHandle& member : request.group->members()) compare(member);
            const auto loads = [&](const std::string& member) {
                return content_->has_one_outcome(member) && fresh.digest_of(member);
            };
            EXPECT_TRUE(request.handle.ready() || !std::ranges::all_of(request.members, loads))
                << request.handle.address();
        }
    }

    void expect_nothing_left() {
        requests_.clear();
        pins_.clear();
        come_to_rest();
        assets_->collect();
        EXPECT_EQ(detail::Access::core(*assets_).graph().all().size(), 0U);
    }

    std::mt19937 random_;
    std::atomic<std::int64_t> now_ = 0;
    std::shared_ptr<std::size_t> alive_ = std::make_shared<std::size_t>();
    std::size_t events_ = 0;
    std::deque<std::function<void()>> tasks_;
    std::optional<SimulatedContent> content_;
    std::optional<Assets> assets_;
    std::vector<Request> requests_;
    std::vector<std::shared_ptr<const Asset>> pins_;
};

INSTANTIATE_TEST_SUITE_P(Workers, LiveSimulation, ::testing::Values(0, 2, with_executor));

TEST_P(LiveSimulation, ConvergesOnWhatAFreshLoadGives) {
    constexpr std::uint64_t steps_in_a_run = 1000;
    const char* wanted = std::getenv("LARDER_SIMULATION_STEPS");
    const std::uint64_t steps = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 6'000;
    for (std::uint32_t seed = 0; seed < steps / steps_in_a_run && !HasFailure(); ++seed) run(seed, steps_in_a_run);
}

// Here assets that had failed to reload kept restarting each other, through the needs of their old versions.
TEST_P(LiveSimulation, ComesToRestWhenSeveralReloadsFailAroundACycle) {
    run(2409, 1000);
}

// Here unmounting broke a cycle through a file that had never been resident.
TEST_P(LiveSimulation, TriesACycleAgainAfterAChangeOfMounts) {
    run(138, 1000);
}

// Here a loader's late read came from a mount that had gone by its next try.
TEST_P(LiveSimulation, KnowsWhichMountALateReadCameFrom) {
    run(59, 1000);
}

// Here a load's second try found its file in a source that had been unmounted before it had that file.
TEST_P(LiveSimulation, TriesAgainInTheMountsThatThereAreNow) {
    run(9697, 1000);
}

}  // namespace larder::test::live_simulation
