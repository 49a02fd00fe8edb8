#include "harness.hpp"

#include "core/text.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>

namespace larder::bench {
namespace {

std::map<std::string, std::function<void()>>& cases() {
    static std::map<std::string, std::function<void()>> registered;
    return registered;
}

std::string format_time(double time) {
    const char* unit = "s";
    for (const char* smaller : {"ms", "us", "ns"}) {
        if (time >= 1) break;
        time *= 1000;
        unit = smaller;
    }
    char text[32];
    std::snprintf(text, sizeof text, "%.*f %s", time < 10 ? 2 : time < 100 ? 1 : 0, time, unit);
    return text;
}

void finish_row(const char* comparison, double target, bool met) {
    if (target > 0) std::printf("  (%s %g: %s)", comparison, target, met ? "met" : "MISSED");
    std::printf("\n");
    std::fflush(stdout);
}

std::ofstream json_row(const std::string& work) {
    std::ofstream file;
    if (const char* path = std::getenv("LARDER_BENCH_JSON")) file.open(path, std::ios::app);
    file << "{\"work\": " << internal::json_string(work);
    return file;
}

Cost cost_so_far() {
    constexpr double block_size = 512;
    Cost total;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
            total.cpu += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
        }
        total.disk_bytes += static_cast<double>(usage.ru_inblock) * block_size;
    }
    return total;
}

}  // namespace

Case::Case(std::string name, std::function<void()> run) {
    cases().emplace(std::move(name), std::move(run));
}

double percentile(std::vector<double> samples, double fraction) {
    require(!samples.empty(), "there are samples");
    std::ranges::sort(samples);
    const auto rank = static_cast<std::size_t>(fraction * static_cast<double>(samples.size()));
    return samples[std::min(rank, samples.size() - 1)];
}

Cost cost_of(const std::function<void()>& work) {
    const Cost before = cost_so_far();
    const double wall = seconds(work);
    const Cost after = cost_so_far();
    return {wall, after.cpu - before.cpu, after.disk_bytes - before.disk_bytes};
}

std::vector<Cost> interleaved_costs(int rounds, const std::vector<Contender>& contenders) {
    for (const Contender& contender : contenders) contender();
    std::vector<std::vector<Cost>> samples(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contenders.size(); ++index) samples[index].push_back(contenders[index]());
    }
    std::vector<Cost> medians(contenders.size());
    for (std::size_t index = 0; index < medians.size(); ++index) {
        for (const auto member : {&Cost::wall, &Cost::cpu, &Cost::disk_bytes}) {
            std::vector<double> values(samples[index].size());
            std::ranges::transform(samples[index], values.begin(), member);
            medians[index].*member = percentile(std::move(values), 0.5);
        }
    }
    return medians;
}

std::vector<double> interleaved_medians(int rounds, const std::vector<std::function<double()>>& contenders) {
    std::vector<Contender> costed;
    costed.reserve(contenders.size());
    for (const auto& contender : contenders) costed.emplace_back([&contender] { return Cost{contender()}; });
    std::vector<double> medians(contenders.size());
    std::ranges::transform(interleaved_costs(rounds, costed), medians.begin(), &Cost::wall);
    return medians;
}

void report_speedup(const std::string& work, double larder_seconds, const std::string& peer, double peer_seconds,
                    double target) {
    const double ratio = peer_seconds / larder_seconds;
    std::printf("%-58s %9s  %7.2fx %s, %s", work.c_str(), format_time(larder_seconds).c_str(), ratio, peer.c_str(),
                format_time(peer_seconds).c_str());
    finish_row("target", target, ratio >= target);
    json_row(work) << ", \"seconds\": " << larder_seconds << ", \"peer\": " << internal::json_string(peer)
                   << ", \"peer_seconds\": " << peer_seconds << ", \"target\": " << target << "}\n";
}

void report_at_most(const std::string& work, double value, const std::string& unit, double limit) {
    std::printf("%-58s %9.3f %s", work.c_str(), value, unit.c_str());
    finish_row("limit", limit, value <= limit);
    json_row(work) << ", \"value\": " << value << ", \"unit\": " << internal::json_string(unit)
                   << ", \"limit\": " << limit << "}\n";
}

void require(bool condition, const std::string& what) {
    if (condition) return;
    std::fprintf(stderr, "benchmark stopped; this does not hold: %s\n", what.c_str());
    std::exit(1);
}

std::string data_path(const std::string& relative) {
    const char* folder = std::getenv("LARDER_BENCH_DATA");
    require(folder != nullptr, "LARDER_BENCH_DATA is set, as ./dev bench does");
    return std::string{folder} + '/' + relative;
}

std::uint64_t sum_bytes(std::span<const std::byte> bytes) {
    std::uint64_t sum = 0;
    std::size_t at = 0;
    for (; at + sizeof sum <= bytes.size(); at += sizeof sum) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + at, sizeof word);
        sum += word;
    }
    for (; at < bytes.size(); ++at) sum += std::to_integer<std::uint64_t>(bytes[at]);
    return sum;
}

}  // namespace larder::bench

int main(int argc, char** argv) {
    for (const auto& [name, run] : larder::bench::cases()) {
        if (argc < 2 || name.find(argv[1]) != std::string::npos) run();
    }
}
