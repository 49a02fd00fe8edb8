#include "fixtures.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <set>

namespace larder::test {
namespace {

/// Makes random calls on a pool with no hooks, and predicts the very slot that each one uses. Such a pool starts on the
/// direct paths, and leaves them in mid-run when it grows large or meets its first timer or release callback.
template <class T>
class SlotModel {
public:
    struct Plan {
        std::size_t most_live;
        bool timers = false;     ///< In the second half of the run.
        bool callbacks = false;  ///< Likewise.
    };

    SlotModel(unsigned seed, Plan plan, const T& prototype, const T& used)
        : random_(seed), plan_(plan), prototype_(prototype), used_(used), pool_(prototype) {}

    void run(int steps) {
        for (int step = 0; step < steps && !::testing::Test::HasFailure(); ++step) {
            late_ = step >= steps / 2;
            act();
            compare();
        }
        EXPECT_GE(peak_, plan_.most_live);
        EXPECT_EQ(expired_ > 0, plan_.timers);
        EXPECT_EQ(callbacks_run_ > 0, plan_.callbacks);
    }

private:
    static constexpr std::int64_t no_deadline = std::numeric_limits<std::int64_t>::max();

    struct Live {
        PoolId id;
        std::int64_t deadline = no_deadline;
        bool has_callback = false;
    };

    std::size_t below(std::size_t bound) { return random_() % bound; }
    std::uint32_t some_live_slot() {
        const auto found = live_.lower_bound(static_cast<std::uint32_t>(below(slots_)));
        return (found == live_.end() ? live_.begin() : found)->first;
    }

    void act() {
        const std::size_t roll = below(100);
        const std::size_t burst = 1 + below(below(8) == 0 ? plan_.most_live / 2 : 8);
        if (roll < 50) {
            for (std::size_t left = burst * 2; left > 0 && live_.size() < plan_.most_live; --left) acquire();
        } else if (roll < 85) {
            for (std::size_t left = burst; left > 0 && !live_.empty(); --left) release(some_live_slot());
        } else if (roll < 88) {
            discard();
        } else if (roll < 91) {
            shrink(burst);
        } else if (roll < 97) {
            advance();
        } else {
            loop();
        }
    }

    std::uint32_t take_lowest_slot() {
        reused_ += idle_.empty() ? 0 : 1;
        std::set<std::uint32_t>& from = idle_.empty() ? vacant_ : idle_;
        return from.empty() ? slots_++ : from.extract(from.begin()).value();
    }

    void acquire() {
        const std::uint32_t slot = take_lowest_slot();
        Live made;
        const std::size_t form = below(4);
        if (form == 0 && late_ && plan_.timers) {
            const auto lifetime = static_cast<std::int64_t>(1 + below(40));
            made = {.id = pool_.acquire({.lifetime = 1s * lifetime}), .deadline = now_ + lifetime};
        } else if (form == 1 && late_ && plan_.callbacks) {
            made = {.id = pool_.acquire({.on_release = [this](T&) { ++callbacks_run_; }}), .has_callback = true};
        } else if (form == 2) {
            made.id = pool_.acquire([&](T& object) { EXPECT_EQ(object, prototype_); });
        } else {
            made.id = pool_.acquire();
        }
        ASSERT_EQ(detail::IdParts::index(made.id), slot);
        ASSERT_FALSE(pool_.contains(stale_));
        T* object = pool_.get(made.id);
        ASSERT_TRUE(object != nullptr && *object == prototype_);
        *object = used_;
        live_[slot] = made;
        peak_ = std::max(peak_, live_.size());
    }

    void make_idle(std::uint32_t slot) {
        const Live gone = live_.extract(slot).mapped();
        callbacks_due_ += gone.has_callback ? 1 : 0;
        stale_ = gone.id;
        idle_.insert(slot);
    }

    void release(std::uint32_t slot) {
        EXPECT_TRUE(pool_.release(live_.at(slot).id));
        make_idle(slot);
        EXPECT_EQ(pool_.release(stale_).code(), ErrorCode::stale_id);
    }

    void discard() {
        if (live_.empty()) return;
        const std::uint32_t slot = some_live_slot();
        EXPECT_TRUE(pool_.discard(live_.extract(slot).mapped().id));
        vacant_.insert(slot);
    }

    void shrink(std::size_t most) {
        const std::size_t count = std::min(most, idle_.size());
        EXPECT_EQ(pool_.shrink(live_.size() + idle_.size() - count), count);
        for (std::size_t left = count; left > 0; --left) vacant_.insert(idle_.extract(std::prev(idle_.end())));
    }

    void advance() {
        const auto step = static_cast<std::int64_t>(below(8));
        now_ += step;
        pool_.advance(1s * step);
        for (auto next = live_.begin(); next != live_.end();) {
            const auto [slot, state] = *next++;
            if (state.deadline > now_) continue;
            make_idle(slot);
            ++expired_;
        }
    }

    void loop() {
        auto waiting = live_;
        pool_.for_each([&](T&, PoolId id) {
            ASSERT_FALSE(waiting.empty());
            ASSERT_EQ(id, waiting.extract(waiting.begin()).mapped().id);
            if (below(50) != 0) return;
            const std::uint32_t nearby = detail::IdParts::index(id) + static_cast<std::uint32_t>(below(6));
            if (live_.contains(nearby)) release(nearby);
            waiting.erase(nearby);
            if (below(2) == 0 && live_.size() < plan_.most_live) acquire();
        });
        EXPECT_TRUE(waiting.empty());
    }

    void compare() {
        const PoolStats stats = pool_.stats();
        EXPECT_EQ(stats.live, live_.size());
        EXPECT_EQ(stats.idle, idle_.size());
        EXPECT_EQ(stats.peak, peak_);
        EXPECT_EQ(stats.reused, reused_);
        EXPECT_EQ(stats.expired, expired_);
        EXPECT_EQ(callbacks_run_, callbacks_due_);
    }

    std::mt19937 random_;
    Plan plan_;
    T prototype_;
    T used_;
    std::map<std::uint32_t, Live> live_;
    std::set<std::uint32_t> idle_;
    std::set<std::uint32_t> vacant_;
    PoolId stale_;
    std::uint32_t slots_ = 0;
    std::size_t peak_ = 0;
    std::size_t reused_ = 0;
    std::size_t expired_ = 0;
    std::size_t callbacks_due_ = 0;
    std::size_t callbacks_run_ = 0;
    std::int64_t now_ = 0;
    bool late_ = false;
    Pool<T> pool_;
};

TEST(PoolModel, APoolWithNoHooksUsesThePredictedSlotsOnEveryPath) {
    for (unsigned seed = 0; seed < 3; ++seed) {
        SCOPED_TRACE(seed);
        SlotModel<int>{seed, {.most_live = 300, .timers = true}, 1, 2}.run(600);
        SlotModel<std::string>{seed, {.most_live = 300, .callbacks = true}, std::string(40, 'p'), "used"}.run(600);
    }
    SlotModel<int>{3, {.most_live = 9000, .timers = true}, 1, 2}.run(300);
}

TEST(PoolModel, AnIndexSetFindsItsEndsPastGroupsThatHaveEmptied) {
    constexpr std::uint32_t size = 600'000;  // Three words at the top.
    detail::IndexSet set{std::pmr::get_default_resource()};
    set.grow({size, size});
    std::set<std::uint32_t> model;
    std::mt19937 random{1};
    for (int step = 0; step < 5000; ++step) {
        if (model.size() <= random() % 12) {
            const auto index = static_cast<std::uint32_t>(random() % size);
            if (model.insert(index).second) set.insert(index);
        } else if (random() % 2 == 0) {
            ASSERT_EQ(set.take_lowest(), model.extract(model.begin()).value());
        } else {
            ASSERT_EQ(set.highest(), *model.rbegin());
            set.erase(model.extract(std::prev(model.end())).value());
        }
    }
}

TEST(Pool, RefusesAnIdThatDiffersInOneBitFromALiveOrAnIdleOne) {
    Pool<int> pool;
    const PoolId id = pool.acquire();
    for (const bool released : {false, true}) {
        for (int bit = 0; bit < 64; ++bit) {
            EXPECT_FALSE(pool.release(PoolId::from_value(id.value() ^ std::uint64_t{1} << bit))) << bit;
        }
        EXPECT_EQ(static_cast<bool>(pool.release(id)), !released);
    }
}

}  // namespace
}  // namespace larder::test
