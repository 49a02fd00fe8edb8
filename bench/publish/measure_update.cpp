// Takes an update in a process of its own, so that its peak memory is the update's alone. Linux only.
// Prints the resident KiB that it added at its peak, and the seconds of CPU.
#include <larder/curl.hpp>
#include <larder/live.hpp>

#include <ctime>
#include <fstream>
#include <iostream>
#include <string>

namespace {

long kib_of(const std::string& field) {
    std::ifstream status{"/proc/self/status"};
    std::string word;
    while (status >> word && word != field) {
    }
    long kib = 0;
    status >> kib;
    return kib;
}

larder::Result<void> update(const larder::LiveOptions& options) {
    const auto live = larder::open_live(options);
    if (!live) return live.error();
    const larder::Update download = (*live)->check();
    download.start();
    return download.wait();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 5) {
        std::cerr << "usage: measure_update URL SHIPPED UPDATES KEY\n";
        return 2;
    }
    const auto http = larder::curl_http();
    const long before = kib_of("VmRSS:");
    // With nothing mapped, what becomes resident is the heap and a little code.
    const larder::Result<void> updated = update({.shipped = argv[2],
                                                 .updates = argv[3],
                                                 .url = argv[1],
                                                 .keys = {argv[4]},
                                                 .http = http,
                                                 .pack = {.access = larder::PackAccess::ranged}});
    if (!updated) {
        std::cerr << updated.error().message() << '\n';
        return 1;
    }
    std::cout << kib_of("VmHWM:") - before << ' ' << static_cast<double>(std::clock()) / CLOCKS_PER_SEC << '\n';
}
