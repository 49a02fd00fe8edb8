// The worst frame, and how costs grow, on graphs that are as awkward as can be.
#include "assets/shapes.hpp"
#include "harness.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <thread>

namespace larder::bench {
namespace {

using namespace std::chrono_literals;
using test::ShapeSource;
using test::ShapeTour;

/// The CPU time of `work`: in the calling thread, or in the whole process.
template <class Work>
double cpu_time(clockid_t clock, const Work& work) {
    const auto now = [clock] {
        timespec time{};
        clock_gettime(clock, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
    };
    const double start = now();
    work();
    return now() - start;
}

AssetsOptions quiet_with(int workers) {
    return {.workers = workers, .grace = 0s, .log = [](LogLevel, std::string_view) {}};
}

void take_tour(ShapeSource::Shape shape, int count, int workers, const ShapeTour::Run& run) {
    Assets assets{quiet_with(workers)};
    ShapeTour{assets, shape, count, 1ms, run, [](bool holds, const char* what) { require(holds, what); }}.go();
}

void measure_longest_updates() {
    constexpr int tours = 3;
    for (const ShapeSource::Shape shape : ShapeSource::shapes) {
        std::map<std::string, std::vector<double>> longest;
        for (std::size_t tour = 0; tour < tours; ++tour) {
            take_tour(shape, 100'000, 1, [&](const char* work, const std::function<void()>& call) {
                const double time = cpu_time(CLOCK_THREAD_CPUTIME_ID, call);
                double& most = longest.try_emplace(work, tours).first->second[tour];
                most = std::max(most, time * 1000);
                if (time < 0.0005) std::this_thread::yield();
            });
        }
        for (const auto& [work, times] : longest) {
            report_at_most("Longest update, a " + ShapeSource::name_of(shape) + " of 100,000: " + work,
                           percentile(times, 0.5), "x the 1 ms budget", 1.5);
        }
    }
}

void report_growth(const std::string& work, int count, int rounds, const std::function<void(int)>& run) {
    const auto timed = [&](int size) {
        return [&run, size] { return cpu_time(CLOCK_PROCESS_CPUTIME_ID, [&] { run(size); }); };
    };
    const std::vector<double> times = interleaved_medians(rounds, {timed(count), timed(count / 10)});
    report_at_most(work + ", against a tenth as many", times[0] / times[1], "x", 15);
}

void measure_growth_of_shapes() {
    for (const ShapeSource::Shape shape : ShapeSource::shapes) {
        report_growth("All of that for a " + ShapeSource::name_of(shape) + " of 100,000", 100'000, 3,
                      [shape](int count) {
                          take_tour(shape, count, 0, [](const char*, const std::function<void()>& call) { call(); });
                      });
    }
}

void measure_growth_of_mounts() {
    report_growth("Mount 20,000 sources, load, and unmount them", 20'000, 31, [](int count) {
        Assets assets{quiet_with(0)};
        std::vector<MountId> mounts;
        for (int index = 0; index < count; ++index) {
            const auto open = [] { return std::make_shared<ShapeSource>(ShapeSource::Shape::chain, 1); };
            mounts.push_back(index % 2 == 0 ? *assets.mount(open()) : assets.mount_in_background(open));
        }
        while (assets.update({.budget = 1ms}).out_of_budget) continue;
        require(static_cast<bool>(assets.wait(assets.load<Bytes>("0"))), "an asset loads");
        for (const MountId mount : mounts) require(static_cast<bool>(assets.unmount(mount)), "each one unmounts");
    });
}

/// Has an empty file at every address. Those under `remote/` are being fetched, and never come.
class StalledSource final : public Source {
public:
    std::string name() const override { return "stalled"; }
    void list(const std::function<void(const AssetInfo&)>& /*visit*/) override {}
    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        return AssetInfo{std::string{address}};
    }
    void read(const ReadRequest& /*request*/, ReadDone done) override { done(ReadData{}); }
    std::shared_ptr<Fetch> prepare(const FetchRequest& request, const FetchDone& /*done*/) override {
        return request.address.starts_with("remote/") ? std::make_shared<Fetch>() : nullptr;
    }
};

double time_local_loads(std::size_t stalled) {
    constexpr int count = 50'000;
    Assets assets{quiet_with(1)};
    require(static_cast<bool>(assets.mount(std::make_shared<StalledSource>())), "the source mounts");
    std::vector<AnyHandle> handles;
    while (handles.size() < stalled) {
        handles.push_back(assets.load<Bytes>("remote/" + std::to_string(handles.size()), {.priority = 1}));
    }
    while (assets.stats().fetching < stalled) assets.update();
    GroupOptions local;
    for (int index = 0; index < count; ++index) local.addresses.push_back("local/" + std::to_string(index));
    return seconds([&] { require(static_cast<bool>(assets.wait(assets.load_group(local))), "the local files load"); });
}

void measure_stalled_fetches() {
    const std::vector<double> times =
        interleaved_medians(15, {[] { return time_local_loads(1000); }, [] { return time_local_loads(0); }});
    report_at_most("Load 50,000 local assets beside 1,000 stalled fetches, against none", times[0] / times[1], "x",
                   1.1);
}

const Case longest_case{"assets/frames", measure_longest_updates};
const Case shapes_case{"assets/shapes", measure_growth_of_shapes};
const Case mounts_case{"assets/mounts", measure_growth_of_mounts};
const Case fetches_case{"assets/fetches", measure_stalled_fetches};

}  // namespace
}  // namespace larder::bench
