#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

// Every figure is a ratio to a peer that does the same work in the same run. A benchmark program runs the cases
// whose names contain its argument, and appends its rows, as JSON lines, to the file that LARDER_BENCH_JSON names.
namespace larder::bench {

/// Registers a case: `const bench::Case pool_frame{"pool/frame", [] { ... }};`
struct Case {
    Case(std::string name, std::function<void()> run);
};

/// The seconds that `work` takes.
template <class Work>
double seconds(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Runs each contender in turn, once to warm up and then `rounds` times, and gives the median of what each returned.
std::vector<double> interleaved_medians(int rounds, const std::vector<std::function<double()>>& contenders);

/// What some work took of this process and of the commands that it ran.
struct Cost {
    double wall = 0;
    double cpu = 0;
    double disk_bytes = 0;  ///< Read from the disk, and not from the system's cache.
};
using Contender = std::function<Cost()>;

Cost cost_of(const std::function<void()>& work);

/// As `interleaved_medians`, with the median of each member.
std::vector<Cost> interleaved_costs(int rounds, const std::vector<Contender>& contenders);

double percentile(std::vector<double> samples, double fraction);

/// Prints how many times faster Larder is than `peer`. A `target` of zero means that there is none.
void report_speedup(const std::string& work, double larder_seconds, const std::string& peer, double peer_seconds,
                    double target = 0);

/// Prints a figure that must not exceed `limit`. A `limit` of zero means that there is none.
void report_at_most(const std::string& work, double value, const std::string& unit, double limit = 0);

/// Stops the program: a benchmark that did other work than its peer has no result.
void require(bool condition, const std::string& what);

/// `relative` under the folder that LARDER_BENCH_DATA names, which holds `supertux`, `neverball` and scratch files.
std::string data_path(const std::string& relative);

/// What every reader does with the bytes that it gets, so that none can skip touching them.
std::uint64_t sum_bytes(std::span<const std::byte> bytes);

}  // namespace larder::bench
