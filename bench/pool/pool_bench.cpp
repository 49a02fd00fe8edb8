#include "workloads.hpp"

#include <larder/pool.hpp>

#include <atomic>
#include <cstdio>
#include <string_view>

namespace larder::bench {
namespace {

[[maybe_unused]] void report_absent(const std::string& work, const char* peer, const char* looked_for) {
    std::printf("%s: NOT COMPARED with %s, because CMake did not find %s\n", work.c_str(), peer, looked_for);
}

/// Larder first, then each peer that was built in.
std::vector<Entrant> entrants([[maybe_unused]] const std::string& work) {
    std::vector<Entrant> all = allocator_entrants();
    all.insert(all.begin(), larder_entrant());
#ifdef LARDER_BENCH_BOOST_POOL
    all.push_back(boost_entrant());
#else
    report_absent(work, "boost::pool", "boost/pool/pool.hpp");
#endif
#ifdef LARDER_BENCH_PLF_COLONY
    all.push_back(colony_entrant());
#else
    report_absent(work, "plf::colony", "plf_colony.h");
#endif
#ifdef LARDER_BENCH_ENTT
    for (Entrant& form : entt_entrants()) all.push_back(std::move(form));
#else
    report_absent(work, "EnTT", "its package; set EnTT_ROOT");
#endif
    return all;
}

double target_for(Workload workload, std::size_t slots, std::string_view peer) {
    if (workload == Workload::frame) return slots == 1'000 ? 1 : slots == 100'000 ? 1.6 : 1.5;
    if (workload == Workload::prefab_churn) return peer == "new" ? 2 : 0;
    if (peer.starts_with("EnTT")) return 2;
    return peer == "new" && slots == 1'000 ? 1.2 : 0;
}

/// A frame's moves alone, in a plain array of as many objects as are live. No container's frame can take less.
std::function<double()> bare_moves(std::size_t slots) {
    constexpr std::size_t mean_life = 108;  // Frames, with the early deaths.
    return [slots, particles = std::vector<Particle>(slots / 120 * mean_life)]() mutable {
        const double time = seconds_a_frame(slots, [&] {
            for (Particle& particle : particles) particle.move();
            std::atomic_signal_fence(std::memory_order_seq_cst);  // Keeps the compiler from merging frames.
        });
        require(particles.back().digest() > 1, "the bare loop moves its objects");
        return time;
    };
}

void compare(const std::string& name, Workload workload) {
    const std::vector<Entrant> all = entrants(name);
    for (const std::size_t slots : {1'000, 100'000, 1'000'000}) {
        std::vector<Running> running;
        std::vector<std::function<double()>> rounds;
        rounds.reserve(all.size() + 1);
        for (const Entrant& entrant : all) {
            rounds.push_back(running.emplace_back(entrant.start(workload, slots)).round);
        }
        if (workload == Workload::frame) rounds.push_back(bare_moves(slots));
        const std::vector<double> medians = interleaved_medians(7, rounds);
        const std::string work = name + ", " + std::to_string(slots) + " objects";
        for (std::size_t peer = 1; peer < all.size(); ++peer) {
            require(running[peer].digest() == running[0].digest(), all[peer].name + " ends with the same objects");
            report_speedup(work, medians[0], all[peer].name, medians[peer],
                           target_for(workload, slots, all[peer].name));
        }
        if (workload == Workload::frame)
            report_at_most(work, medians[0] / medians.back(), "x its moves in a bare array");
    }
}

double overhead(std::size_t slots, const PoolOptions& options) {
    Pool<Particle> pool{options};
    while (pool.size() < slots) require(static_cast<bool>(pool.acquire()), "the pool has room");
    return static_cast<double>(pool.stats().bytes) / static_cast<double>(slots) - sizeof(Particle);
}

/// The pools grow an object at a time, so the figures include the slack that growth leaves.
void measure_overhead() {
    using namespace std::chrono_literals;
    for (const std::size_t slots : {1'000, 100'000, 1'000'000}) {
        const std::string name = "pool/overhead, " + std::to_string(slots) + " objects, ";
        const double plain = overhead(slots, {});
        const auto report_extra = [&](const char* feature, const PoolOptions& options, double limit) {
            report_at_most(name + feature, overhead(slots, options) - plain, "more bytes a slot", limit);
        };
        report_at_most(name + "default", plain, "bytes a slot", 8);
        report_extra("timers", {.lifetime = 1s}, 12);
        report_extra("recycling", {.max = slots, .when_full = WhenFull::recycle_oldest}, 8);
        report_extra("idle shrinking", {.shrink_after = 1s}, 8);
    }
}

const Case frame_case{"pool/frame", [] { compare("pool/frame", Workload::frame); }};
const Case churn_case{"pool/churn", [] { compare("pool/churn", Workload::churn); }};
const Case prefab_case{"pool/prefab", [] { compare("pool/prefab churn", Workload::prefab_churn); }};
const Case overhead_case{"pool/overhead", measure_overhead};

}  // namespace
}  // namespace larder::bench
