#include "workloads.hpp"

#include <larder/pool.hpp>

#include <string_view>

namespace larder::bench {
namespace {

std::vector<Contender> contenders() {
    std::vector<Contender> all = allocator_contenders();
    all.insert(all.begin(), larder_contender());
    all.push_back(colony_contender());
#ifdef LARDER_BENCH_ENTT
    for (Contender& form : entt_contenders()) all.push_back(std::move(form));
#endif
    return all;
}

double target_for(Workload workload, std::size_t slots, std::string_view peer) {
    if (workload == Workload::frame) return slots >= 100'000 ? 1.5 : 0;
    if (workload == Workload::churn) return peer.starts_with("EnTT") ? 2 : 0;
    return peer == "new" ? 2 : 0;
}

void compare(const std::string& name, Workload workload) {
    const std::vector<Contender> all = contenders();
    for (const std::size_t slots : {1'000, 100'000, 1'000'000}) {
        std::vector<Running> running;
        std::vector<std::function<double()>> rounds;
        rounds.reserve(all.size());
        for (const Contender& contender : all) {
            rounds.push_back(running.emplace_back(contender.start(workload, slots)).round);
        }
        const std::vector<double> medians = interleaved_medians(7, rounds);
        for (std::size_t peer = 1; peer < all.size(); ++peer) {
            require(running[peer].digest() == running[0].digest(), all[peer].name + " ends with the same objects");
            report_speedup(name + ", " + std::to_string(slots) + " objects", medians[0], all[peer].name, medians[peer],
                           target_for(workload, slots, all[peer].name));
        }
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
