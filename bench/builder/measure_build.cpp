// Packs a folder in a process of its own, so that its peak memory is the build's alone. Linux only.
// Prints the seconds, the peak resident KiB, the counts of assets and warnings, and the seconds of CPU.
#include <larder/builder.hpp>
#include <larder/texture.hpp>

#include <chrono>
#include <ctime>
#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cerr << "usage: measure_build CONTENT OUTPUT THREADS\n";
        return 2;
    }
    const auto start = std::chrono::steady_clock::now();
    larder::BuildOptions options{.threads = static_cast<unsigned>(std::stoul(argv[3])),
                                 .on_warning = [](const larder::Error&) {}};
    options.cook.cookers = {larder::texture_cooker()};
    const auto report = larder::build_pack(argv[1], argv[2], options);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    if (!report) {
        std::cerr << report.error().message() << '\n';
        return 1;
    }

    std::ifstream status{"/proc/self/status"};
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    if (!(status >> word)) return 1;
    std::cout << time.count() << ' ' << word << ' ' << report->assets << ' ' << report->warnings << ' '
              << static_cast<double>(std::clock()) / CLOCKS_PER_SEC << '\n';
}
