// Stands in for libFuzzer in ordinary builds: runs a target on its seeds, then on a fixed series of mutations of them.
#include "core/platform/files.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace {

using Input = std::vector<std::uint8_t>;

std::vector<Input> read_seeds(const std::string& folder) {
    using namespace larder::internal;
    std::vector<Input> seeds;
    const auto entries = list_folder(folder);
    if (!entries) return seeds;
    for (const FolderEntry& entry : *entries) {
        if (const auto bytes = read_file(join_path(folder, entry.name))) {
            seeds.emplace_back(bytes->text().begin(), bytes->text().end());
        }
    }
    std::sort(seeds.begin(), seeds.end());
    return seeds;
}

void mutate(Input& input, const Input& donor, std::mt19937& random) {
    constexpr std::array<std::uint8_t, 4> extremes{0x00, 0x7f, 0x80, 0xff};
    const auto below = [&](std::size_t limit) { return static_cast<std::ptrdiff_t>(random() % limit); };
    if (input.empty()) input.push_back(0);
    const auto place = input.begin() + below(input.size());
    const std::ptrdiff_t length = std::min(1 + below(8), input.end() - place);
    switch (below(6)) {
        case 0:
            *place ^= static_cast<std::uint8_t>(1U << below(8));
            break;
        case 1:
            *place = static_cast<std::uint8_t>(random());
            break;
        case 2:
            std::fill_n(place, length, extremes[random() % extremes.size()]);
            break;
        case 3:
            input.erase(place, place + length);
            break;
        case 4:
            input.erase(place, input.end());
            break;
        default: {
            const auto start = donor.begin() + below(donor.size() + 1);
            input.insert(place, start, start + std::min(1 + below(64), donor.end() - start));
        }
    }
}

// Copies the input to a buffer of its exact size, so that AddressSanitizer sees a read past the end.
void run(const Input& input) {
    const Input exact{input.begin(), input.end()};
    LLVMFuzzerTestOneInput(exact.data(), exact.size());
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<Input> seeds = argc == 3 ? read_seeds(argv[1]) : std::vector<Input>{};
    if (seeds.empty()) {
        std::fprintf(stderr, "usage: %s FOLDER_OF_SEEDS RUNS\n", argv[0]);
        return 2;
    }
    for (const Input& seed : seeds) run(seed);
    std::mt19937 random{1};
    for (long runs = std::strtol(argv[2], nullptr, 10); runs > 0; --runs) {
        Input input = seeds[random() % seeds.size()];
        for (auto steps = 1 + random() % 4; steps > 0; --steps) mutate(input, seeds[random() % seeds.size()], random);
        run(input);
    }
}
