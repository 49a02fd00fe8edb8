#include "play.hpp"

#include "overlay.hpp"
#include "view.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <utility>

namespace demo {
namespace {

Vec read_steering() {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const auto either = [&](SDL_Scancode arrow, SDL_Scancode letter) {
        return held[arrow] + held[letter] > 0 ? 1.F : 0;
    };
    const Vec wish{either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
                   either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - either(SDL_SCANCODE_UP, SDL_SCANCODE_W)};
    return wish * (((SDL_GetModState() & KMOD_SHIFT) != 0 ? 0.45F : 1) / std::max(length(wish), 1.F));
}

class PlayByHand final : public Play {
public:
    PlayByHand(Game& game, SDL_Renderer* renderer)
        : game_(game), renderer_(renderer), painter_(renderer), overlay_(renderer) {}

    larder::Result<bool> frame() override {
        const bool typing = inspecting_ && overlay_.wants_keyboard();
        Controls controls{.steering = typing ? Vec{} : read_steering()};
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (inspecting_) overlay_.handle(event);
            const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : 0;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
            if (key == SDLK_F1) inspecting_ = !inspecting_;
            if (!typing && (key == SDLK_SPACE || key == SDLK_RETURN)) controls.confirm = true;
            if (!typing && key == SDLK_r) controls.restart = true;
            if (!typing && key == SDLK_l) controls.toggle_language = true;
            if (!typing && key == SDLK_m) controls.toggle_mod = true;
        }
        const Clock::time_point now = Clock::now();
        const float seconds = std::min(std::chrono::duration<float>{now - std::exchange(last_, now)}.count(), 0.1F);

        game_.stream();
        if (auto played = game_.play(seconds, controls); !played) return played.error();
        draw_game(painter_, game_);
        if (inspecting_) {
            overlay_.update(game_, seconds);
            overlay_.draw();
        }
        SDL_RenderPresent(renderer_);
        return true;
    }

private:
    using Clock = std::chrono::steady_clock;

    Game& game_;
    SDL_Renderer* renderer_;
    Painter painter_;
    Overlay overlay_;
    bool inspecting_ = false;
    Clock::time_point last_ = Clock::now();
};

}  // namespace

std::unique_ptr<Play> play_by_hand(Game& game, const Screen& screen) {
    return std::make_unique<PlayByHand>(game, screen.renderer());
}

larder::Result<void> finish_and_check(Game& game) {
    game.finish();
    const larder::Assets& assets = game.assets();
    const larder::AssetStats stats = assets.stats();
    const auto open = std::ranges::count_if(assets.snapshot().bundles, [](auto& bundle) { return bundle.info.open; });
    std::printf("Loaded %ju assets. At the end, %zu are resident and %td bundles are open.\n",
                std::uintmax_t{stats.loaded}, stats.resident, open);
    if (stats.resident == 0 && stats.resident_bytes == 0 && open == 0) return {};
    return larder::Error{larder::ErrorCode::loader_failed, "something is still held"};
}

}  // namespace demo
