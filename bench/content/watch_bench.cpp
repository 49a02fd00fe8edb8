#include "core/platform/files.hpp"
#include "harness.hpp"

#include <larder/assets.hpp>
#include <larder/content.hpp>

#include <algorithm>
#include <ctime>
#include <thread>

namespace larder::bench {
namespace {

using namespace std::chrono_literals;

constexpr int watched_files = 200'000;
constexpr int files_per_folder = 200;

void save(const std::string& path, const std::string& text) {
    require(static_cast<bool>(internal::write_file(path, std::as_bytes(std::span{text}))), "writing " + path);
}

std::string make_watched_folder() {
    std::string folder = data_path("watched");
    std::filesystem::remove_all(internal::to_native(folder));
    for (int file = 0; file < watched_files; ++file) {
        const std::string inner = folder + "/" + std::to_string(file / files_per_folder);
        if (file % files_per_folder == 0) require(static_cast<bool>(internal::create_folders(inner)), inner);
        save(inner + "/" + std::to_string(file) + ".png", "");
    }
    return folder;
}

/// Of every thread.
double process_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// Runs frames until `done`, and gives the seconds that took.
template <class Done>
double frames_until(Assets& assets, const Done& done) {
    return seconds([&] {
        for (int frame = 0; !done(); ++frame) {
            require(frame < 10'000, "the change arriving");
            std::this_thread::sleep_for(4ms);
            assets.update({.budget = 1ms});
        }
    });
}

void measure_watching(const std::string& folder, const std::string& label, FolderOptions options, bool has_limits) {
    Assets assets{{.log = [](LogLevel, std::string_view) {}}};
    options.hot_reload = true;
    require(static_cast<bool>(assets.mount(open_folder(folder, std::move(options)))), "mounting " + folder);
    const Handle<std::string> file = assets.load<std::string>("0/0.png");
    require(static_cast<bool>(assets.wait(file)), "the first load");

    const double before = process_seconds();
    const double idled = seconds([] { std::this_thread::sleep_for(5s); });
    report_at_most(label + ", idle", (process_seconds() - before) / idled * 100, "% of a core", has_limits ? 1 : 0);

    std::vector<double> saves;
    std::vector<double> additions;
    const int rounds = has_limits ? 7 : 1;
    const double busy_from = process_seconds();
    for (int round = 0; round < rounds; ++round) {
        // Saves fall at different points between two looks at the folder.
        std::this_thread::sleep_for(round * 15ms);
        const std::uint32_t version = file.version();
        save(folder + "/0/0.png", label + std::to_string(round));
        saves.push_back(frames_until(assets, [&] { return file.version() != version; }));

        const std::string added = "1/" + label + std::to_string(round) + ".txt";
        save(folder + "/" + added, "new");
        additions.push_back(frames_until(assets, [&] { return assets.exists(added); }));
    }
    const double limit = has_limits ? 500 : 0;
    report_at_most(label + ", longest from save to reload", std::ranges::max(saves) * 1000, "ms", limit);
    report_at_most(label + ", longest until a new file is there", std::ranges::max(additions) * 1000, "ms", limit);
    report_at_most(label + ", CPU time for a change", (process_seconds() - busy_from) / (2 * rounds) * 1000, "ms");
}

const Case watch_case{"content/watch", [] {
                          const std::string folder = make_watched_folder();
                          measure_watching(folder, "200,000 files watched", {}, true);
                          measure_watching(folder, "200,000 files polled", {.always_poll = true}, false);
                          std::filesystem::remove_all(internal::to_native(folder));
                      }};

}  // namespace
}  // namespace larder::bench
