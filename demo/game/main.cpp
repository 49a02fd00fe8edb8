// Afterglow: a small shoot-'em-up that shows Larder in a whole game. game.cpp and actor.cpp are the parts to copy.
#include "game.hpp"
#include "overlay.hpp"
#include "screen.hpp"
#include "self_play.hpp"
#include "view.hpp"

#include <larder/content.hpp>
#include <larder/texture.hpp>

#include <algorithm>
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
  --headless            Play by itself with no window, as it does when there is no display
  --screenshots FOLDER  Where it then saves its screenshots
  --rate N              Its steps to a second of game time, from 10 to 240; the default is 60
)";

struct Options {
    std::string loose;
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
    Options options{.loose = {}, .screenshots = program_folder() / "screenshots"};
    for (int i = 1; i < argc; ++i) {
        const std::string_view option = argv[i];
        const bool has_value = i + 1 < argc && argv[i + 1][0] != '-';
        if (option == "--loose") {
            options.loose = has_value ? argv[++i] : DEMO_CONTENT;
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

Vec read_steering() {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const auto either = [&](SDL_Scancode arrow, SDL_Scancode letter) {
        return held[arrow] + held[letter] > 0 ? 1.F : 0;
    };
    const Vec wish{either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
                   either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - either(SDL_SCANCODE_UP, SDL_SCANCODE_W)};
    return wish * (((SDL_GetModState() & KMOD_SHIFT) != 0 ? 0.45F : 1) / std::max(length(wish), 1.F));
}

larder::Result<void> play_in_window(Game& game, const Screen& screen) {
    using Clock = std::chrono::steady_clock;
    Painter painter{screen.renderer()};
    Overlay overlay{screen.renderer()};
    bool inspecting = false;

    for (Clock::time_point last = Clock::now();;) {
        const bool typing = inspecting && overlay.wants_keyboard();
        Controls controls{.steering = typing ? Vec{} : read_steering()};
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (inspecting) overlay.handle(event);
            const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : 0;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return {};
            if (key == SDLK_F1) inspecting = !inspecting;
            if (!typing && (key == SDLK_SPACE || key == SDLK_RETURN)) controls.confirm = true;
            if (!typing && key == SDLK_r) controls.restart = true;
        }
        const Clock::time_point now = Clock::now();
        const float seconds = std::min(std::chrono::duration<float>{now - last}.count(), 0.1F);
        last = now;

        game.stream();
        if (auto played = game.play(seconds, controls); !played) return played;
        draw_game(painter, game);
        if (inspecting) {
            overlay.update(game, seconds);
            overlay.draw();
        }
        SDL_RenderPresent(screen.renderer());
        std::this_thread::sleep_until(now + std::chrono::milliseconds{4});  // In case there is no vertical sync.
    }
}

larder::Result<void> check_nothing_is_left(const larder::Assets& assets) {
    const larder::AssetStats stats = assets.stats();
    const auto open = std::ranges::count_if(assets.snapshot().bundles, [](auto& bundle) { return bundle.info.open; });
    std::printf("Loaded %ju assets. At the end, %zu are resident and %td bundles are open.\n",
                std::uintmax_t{stats.loaded}, stats.resident, open);
    if (stats.resident == 0 && stats.resident_bytes == 0 && open == 0) return {};
    return larder::Error{larder::ErrorCode::loader_failed, "something is still held"};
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

larder::Result<void> run(const Options& options) {
    const larder::Result<Screen> screen = open_screen(options);
    if (!screen) return screen.error();
    Audio audio{screen->has_window()};
    Game game{screen->renderer(), audio};

    // The only line that knows where the content comes from.
    larder::Result<void> outcome =
        game.start(options.loose.empty() ? larder::open_pack(program_folder() / "content.pack")
                                         : larder::open_folder(options.loose, loose_options()));
    if (!outcome) return outcome;
    outcome = screen->has_window() ? play_in_window(game, *screen)
                                   : self_play(game, *screen, audio, options.rate, options.screenshots);
    game.finish();
    return outcome ? check_nothing_is_left(game.assets()) : outcome;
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
