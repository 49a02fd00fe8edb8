#include "harness.hpp"

#include "core/text.hpp"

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

std::vector<double> interleaved_medians(int rounds, const std::vector<std::function<double()>>& contenders) {
    for (const auto& contender : contenders) contender();
    std::vector<std::vector<double>> samples(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contenders.size(); ++index) samples[index].push_back(contenders[index]());
    }
    std::vector<double> medians;
    medians.reserve(samples.size());
    for (auto& taken : samples) medians.push_back(percentile(std::move(taken), 0.5));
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
