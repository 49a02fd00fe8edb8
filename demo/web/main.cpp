// Afterglow in a browser. Arguments: none to play by hand, or the autopilot's rate and its steps to a frame.
#include "../game/play.hpp"
#include "../game/text_file.hpp"
#include "corsair_mod.hpp"

#include <larder/browser.hpp>
#include <larder/live.hpp>

#include <emscripten.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <optional>
#include <utility>

namespace demo {
namespace {

struct Session {
    Session(Screen window, const std::optional<SelfPlayOptions>& autopilot)
        : screen(std::move(window)),
          audio(!autopilot),
          game(screen.renderer(), audio),
          play(autopilot ? play_by_itself(game, screen, audio, *autopilot) : play_by_hand(game, screen)) {}

    Screen screen;
    Audio audio;
    Game game;
    std::unique_ptr<Play> play;
};

std::optional<Session> session;

void end_session(larder::Result<void> outcome) {
    emscripten_cancel_main_loop();
    if (session) {
        session->play.reset();
        if (outcome) outcome = finish_and_check(session->game);
    }
    if (outcome) {
        std::puts("The game is over. Reload the page to play again.");
    } else {
        std::fprintf(stderr, "%s\n", outcome.error().message().c_str());
    }
}

void run_frame() {
    const larder::Result<bool> going = session->play->frame();
    if (!going) return end_session(going.error());
    if (!*going) end_session({});
}

larder::Result<void> start_session(const std::optional<SelfPlayOptions>& autopilot) {
    larder::Result<Screen> screen = Screen::open_window();
    if (!screen) return screen.error();
    session.emplace(*std::move(screen), autopilot);
    const std::string site = emscripten_run_script_string("new URL('content', location).href");
    const auto live = larder::open_live({.shipped = "/shipped.pack",
                                         .updates = "/afterglow/updates",
                                         .url = site,
                                         .keys = {text_of("/public.txt")},
                                         .http = larder::browser_http(),
                                         .background = false});
    if (!live) return live.error();
    if (auto started = session->game.start(*live); !started) return started;
    return session->game.offer_mod(larder::open_pack_in_memory(corsair_mod()));
}

void begin(const std::optional<SelfPlayOptions>& autopilot) {
    // The loop comes first, since SDL sets its pace as it makes the renderer.
    emscripten_set_main_loop(&run_frame, 0, false);
    const larder::Result<void> started = start_session(autopilot);
    if (!started) return end_session(started);
    std::puts("Ready");
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
    std::optional<demo::SelfPlayOptions> autopilot;
    if (argc == 3) {
        autopilot = {.rate = std::clamp(SDL_atoi(argv[1]), 10, 240),
                     .steps_per_frame = std::clamp(SDL_atoi(argv[2]), 1, 100)};
    }
    larder::keep_across_visits("/afterglow", [autopilot](const larder::Result<void>& kept) {
        if (!kept) std::printf("%s\n", kept.error().message().c_str());
        demo::begin(autopilot);
    });
}
