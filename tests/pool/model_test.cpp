#include "fixtures.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <set>

namespace larder::test {
namespace {

/// Makes random calls on a pool, from the top level and from inside its hooks and loops, and predicts each from a map
/// of the live ids and two counts.
class ModelCheck {
public:
    ModelCheck(unsigned seed, const PoolOptions& options)
        : random_(seed),
          options_(options),
          pool_(std::uint64_t{0}, options,
                {.on_create = [this](std::uint64_t&) { created(); },
                 .on_release = [this](std::uint64_t& object, PoolId id) { released(object, id); },
                 .on_destroy = [this](std::uint64_t&) { destroyed(); }}) {}

    void run(int steps) {
        for (int step = 0; step < steps && !::testing::Test::HasFailure(); ++step) {
            act();
            compare();
        }
        depth_ = deepest;
        release_all();
    }

private:
    static constexpr int deepest = 3;
    static constexpr std::int64_t no_deadline = std::numeric_limits<std::int64_t>::max();

    /// Which object the call in progress is allowed to release.
    enum class Cause { nothing, named, oldest, due, any };

    struct Live {
        std::uint64_t serial;
        std::int64_t deadline;
    };

    std::size_t below(std::size_t bound) { return random_() % bound; }
    PoolId some_id() { return issued_.empty() ? PoolId{} : issued_[issued_.size() - 1 - below(recent())]; }
    std::size_t recent() const { return std::min<std::size_t>(issued_.size(), 300); }

    template <class Call>
    auto because(Cause cause, Call call) {
        const detail::AtExit restore{[this, outer = std::exchange(cause_, cause)] { cause_ = outer; }};
        return call();
    }

    void act() {
        const std::size_t roll = below(1000);
        if (roll < 580) return acquire();
        if (roll < 780) return release(some_id());
        if (roll < 820) return discard(some_id());
        if (roll < 880) return restart(some_id());
        if (roll < 970) return advance();
        if (roll < 985) return shrink();
        if (roll < 998) return loop();
        release_all();
    }

    void maybe_reenter() {
        if (depth_ >= deepest || below(4) != 0) return;
        ++depth_;
        act();
        --depth_;
    }

    void created() {
        ++objects_;
        maybe_reenter();
    }

    void destroyed() {
        --idle_;
        maybe_reenter();
        --objects_;
    }

    void released(std::uint64_t object, PoolId id) {
        ASSERT_TRUE(live_.contains(id));
        const Live entry = live_.at(id);
        EXPECT_EQ(object, entry.serial);
        EXPECT_NE(cause_, Cause::nothing);
        EXPECT_TRUE(cause_ != Cause::due || entry.deadline <= now_);
        const bool recycled = cause_ == Cause::oldest;
        for (const auto& [other, state] : live_) ASSERT_TRUE(!recycled || state.serial >= entry.serial);
        live_.erase(id);

        recycling_ += recycled ? 1 : 0;
        maybe_reenter();
        recycling_ -= recycled ? 1 : 0;
        if (!recycled) ++idle_;
    }

    void acquire() {
        const bool room = idle_ > 0 || objects_ < options_.max;
        const bool recycles = !room && options_.when_full != WhenFull::refuse && recycling_ == 0 && !live_.empty();
        const auto lifetime = static_cast<std::int64_t>(below(600));
        if (idle_ > 0) --idle_;
        const auto setup = [&](std::uint64_t& object, PoolId id) {
            EXPECT_EQ(object, 0U);
            EXPECT_TRUE(ever_.insert(id).second);
            object = ever_.size();
            issued_.push_back(id);
            live_[id] = {object, lifetime == 0 ? no_deadline : now_ + lifetime};
            peak_ = std::max(peak_, live_.size());
            maybe_reenter();
        };
        const PoolId id = because(recycles ? Cause::oldest : Cause::nothing, [&] {
            return pool_.acquire(setup, {.lifetime = lifetime == 0 ? Duration::forever() : 1ms * lifetime});
        });
        EXPECT_EQ(static_cast<bool>(id), room || recycles);
    }

    void release(PoolId id) {
        const bool live = live_.contains(id);
        EXPECT_EQ(static_cast<bool>(because(Cause::named, [&] { return pool_.release(id); })), live);
        EXPECT_FALSE(live_.contains(id));
    }

    void discard(PoolId id) {
        const std::size_t erased = live_.erase(id);
        objects_ -= erased;
        EXPECT_EQ(static_cast<bool>(pool_.discard(id)), erased == 1);
    }

    void restart(PoolId id) {
        const auto lifetime = static_cast<std::int64_t>(below(100));
        const PoolStatus done = lifetime == 0 ? pool_.cancel_timer(id) : pool_.restart_timer(id, 1ms * lifetime);
        ASSERT_EQ(static_cast<bool>(done), live_.contains(id));
        if (done) live_[id].deadline = lifetime == 0 ? no_deadline : now_ + lifetime;
    }

    void advance() {
        const auto step = static_cast<std::int64_t>(below(15));
        if (advancing_) {
            EXPECT_FALSE(pool_.advance(1ms * step));
            return;
        }
        now_ += step;
        advancing_ = true;
        EXPECT_TRUE(because(Cause::due, [&] { return pool_.advance(1ms * step); }));
        advancing_ = false;
        for (const auto& [id, state] : live_) ASSERT_GT(state.deadline, now_);
    }

    void shrink() {
        const std::size_t keep = below(objects_ + 1);
        const std::size_t expected = std::min(idle_, objects_ - keep);
        const int depth = std::exchange(depth_, below(2) == 0 ? deepest : depth_);
        const std::size_t count = pool_.shrink(keep);
        EXPECT_TRUE(depth_ < deepest || count == expected);
        depth_ = depth;
    }

    void loop() {
        const auto at_start = live_;
        std::set<PoolId> visited;
        const auto visit = [&](std::uint64_t object, PoolId id) {
            ASSERT_TRUE(live_.contains(id) && visited.insert(id).second);
            EXPECT_EQ(object, live_[id].serial);
            EXPECT_TRUE(loops_ > 1 || at_start.contains(id));
            if (below(8) == 0) maybe_reenter();
        };
        ++loops_;
        if (below(2) == 0) {
            pool_.for_each(visit);
        } else {
            for (auto at = pool_.begin(); at != pool_.end(); ++at) visit(*at, at.id());
        }
        --loops_;
        for (const auto& [id, state] : at_start) ASSERT_TRUE(visited.contains(id) || !live_.contains(id));
    }

    void release_all() {
        const auto at_start = live_;
        ++loops_;
        because(Cause::any, [&] { return pool_.release_all(); });
        --loops_;
        for (const auto& [id, state] : at_start) ASSERT_FALSE(live_.contains(id));
    }

    void compare() {
        const PoolStats stats = pool_.stats();
        EXPECT_EQ(stats.live, live_.size());
        EXPECT_EQ(stats.idle, idle_);
        EXPECT_EQ(stats.peak, peak_);
        EXPECT_EQ(stats.created - stats.destroyed, objects_);
        EXPECT_LE(objects_, options_.max);
        const PoolId id = some_id();
        EXPECT_EQ(pool_.contains(id), live_.contains(id));
    }

    std::mt19937 random_;
    PoolOptions options_;
    std::map<PoolId, Live> live_;
    std::set<PoolId> ever_;
    std::vector<PoolId> issued_;
    std::size_t objects_ = 0;
    std::size_t idle_ = 0;
    std::size_t peak_ = 0;
    std::int64_t now_ = 0;
    Cause cause_ = Cause::nothing;
    int depth_ = 0;
    int loops_ = 0;
    int recycling_ = 0;
    bool advancing_ = false;
    Pool<std::uint64_t> pool_;
};

TEST(PoolModel, RandomCallsWithReentrantHooksMatchASimpleModel) {
    const PoolOptions variants[] = {
        {},
        {.max = 70},
        {.max = 1, .when_full = WhenFull::recycle_oldest},
        {.max = 70, .when_full = WhenFull::recycle_oldest},
        {.shrink_after = 40ms},
    };
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        ModelCheck{seed, variants[seed % std::size(variants)]}.run(3000);
    }
}

}  // namespace
}  // namespace larder::test
