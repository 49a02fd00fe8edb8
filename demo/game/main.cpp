// Afterglow: a small shoot-'em-up that shows Larder in a whole game. game.cpp and actor.cpp are the parts to copy.
#include "game.hpp"
#include "play.hpp"
#include "screen.hpp"
#include "text_file.hpp"

#include <larder/content.hpp>
#include <larder/texture.hpp>
#include <larder/zip.hpp>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

namespace demo {
namespace {

constexpr const char* usage = R"(usage: larder_demo [OPTION...]

  --loose [FOLDER]      Play from the content folder, and reload files as they are saved
  --live FOLDER         Play FOLDER/shipped.pack, and update it from FOLDER/site; update.sh prepares these
  --autopilot           Play by itself in the window. With --live it then waits for a patch that changes the ship
  --mod ZIP             The mod that M switches on; the default is corsair.zip, beside the program
  --headless            Play by itself with no window, as it does when there is no display
  --screenshots FOLDER  Where it then saves its screenshots
  --rate N              Its steps to a second of game time, from 10 to 240; the default is 60
)";

struct Options {
    std::string loose;
    std::filesystem::path mod;
    std::filesystem::path live{};
    bool autopilot = false;
    bool headless = false;
    std::filesystem::path screenshots;
    int rate = 60;
};

std::filesystem::path program_folder() {
    const std::unique_ptr<char, void (*)(void*)> folder{SDL_GetBasePath(), SDL_free};
    return folder ? folder.get() : ".";
}

/// Cooks as the pack's build does, and shares its cache.
larder::FolderOptions loose_options() {
    larder::FolderOptions options{.hot_reload = true};
    options.cook = {.cookers = {larder::texture_cooker()}, .platform = "desktop", .cache = program_folder() / "cooked"};
    return options;
}

std::optional<Options> parse_options(int argc, char** argv) {
    Options options{
        .loose = {}, .mod = program_folder() / "corsair.zip", .screenshots = program_folder() / "screenshots"};
    for (int i = 1; i < argc; ++i) {
        const std::string_view option = argv[i];
        const bool has_value = i + 1 < argc && argv[i + 1][0] != '-';
        if (option == "--loose") {
            options.loose = has_value ? argv[++i] : DEMO_CONTENT;
        } else if (option == "--mod" && has_value) {
            options.mod = argv[++i];
        } else if (option == "--live" && has_value) {
            options.live = argv[++i];
        } else if (option == "--autopilot") {
            options.autopilot = true;
        } else if (option == "--headless") {
            options.headless = true;
        } else if (option == "--screenshots" && has_value) {
            options.screenshots = argv[++i];
        } else if (option == "--rate" && has_value) {
            options.rate = SDL_atoi(argv[++i]);
        } else {
            return std::nullopt;
        }
    }
    if (options.rate < 10 || options.rate > 240) return std::nullopt;
    return options;
}

larder::Result<void> play_to_the_end(Play& play, bool paced) {
    while (true) {
        const auto start = std::chrono::steady_clock::now();
        const larder::Result<bool> going = play.frame();
        if (!going) return going.error();
        if (!*going) return {};
        // In case there is no vertical sync.
        if (paced) std::this_thread::sleep_until(start + std::chrono::milliseconds{4});
    }
}

larder::Result<Screen> open_screen(const Options& options) {
    if (!options.headless) {
        larder::Result<Screen> window = Screen::open_window();
        if (window) return window;
        std::printf("Cannot open a window (%s), so the demo plays itself.\n", window.error().message().c_str());
        SDL_Quit();  // Gives Ctrl+C back to the terminal.
    }
    return Screen::open_in_memory();
}

larder::Result<void> start_game(Game& game, const Options& options) {
    larder::Result<std::shared_ptr<larder::Source>> content = nullptr;
    larder::Result<void> started;
    if (options.live.empty()) {
        content = options.loose.empty() ? larder::open_pack(program_folder() / "content.pack")
                                        : larder::open_folder(options.loose, loose_options());
        started = game.start(content);
    } else {
        // A real game has its keys in its code, and gives a URL and `larder::curl_http()`.
        const auto live = larder::open_live({.shipped = options.live / "shipped.pack",
                                             .updates = options.live / "player",
                                             .url = (options.live / "site").string(),
                                             .keys = {text_of(options.live / "keys/public.txt")}});
        if (!live) return live.error();
        (*live)->limit_rate(50'000);
        content = (*live)->source();
        started = game.start(*live);
    }
    if (!started) return started;
    return game.offer_mod(larder::scan_source(larder::open_zip(options.mod), {.bases = {*content}}));
}

larder::Result<void> run(const Options& options) {
    const larder::Result<Screen> screen = open_screen(options);
    if (!screen) return screen.error();
    Audio audio{screen->has_window()};
    Game game{screen->renderer(), audio};

    larder::Result<void> outcome = start_game(game, options);
    if (!outcome) return outcome;
    const bool in_window = screen->has_window();
    const SelfPlayOptions alone{.rate = options.rate,
                                .steps_per_frame = in_window ? 3 : 1,
                                .screenshots = options.screenshots,
                                .awaits_patch = options.autopilot && !options.live.empty()};
    outcome = in_window && !options.autopilot
                  ? play_to_the_end(*play_by_hand(game, *screen), true)
                  : play_to_the_end(*play_by_itself(game, *screen, audio, alone), in_window);
    if (outcome) return finish_and_check(game);
    game.finish();
    return outcome;
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
    if (argc == 2 && std::string_view{argv[1]} == "--help") return std::fputs(demo::usage, stdout) < 0 ? 1 : 0;
    const std::optional<demo::Options> options = demo::parse_options(argc, argv);
    if (!options) {
        std::fputs(demo::usage, stderr);
        return 2;
    }
    SDL_SetMainReady();
    const larder::Result<void> outcome = demo::run(*options);
    SDL_Quit();
    if (!outcome) std::fprintf(stderr, "larder_demo: %s\n", outcome.error().message().c_str());
    return outcome ? 0 : 1;
}
