#include "variant_tour.hpp"

#include <algorithm>

namespace demo {

namespace {

/// The pictures of the ship in the menu that have loaded; zero anywhere else.
std::size_t sprites_in_menu(const Game& game) {
    const Actor* ship = game.phase() == Game::Phase::menu ? game.battle().player() : nullptr;
    if (ship == nullptr) return 0;
    const auto has_picture = [](const Sprite& sprite) { return sprite.image.get() != nullptr; };
    return static_cast<std::size_t>(std::ranges::count_if(ship->kind->sprites, has_picture));
}

}  // namespace

larder::Result<void> VariantTour::step(const Game& game, int levels_won, Controls& controls) {
    const std::size_t sprites = sprites_in_menu(game);
    const bool in_english = game.say("start") == english_;
    const char* awaited = nullptr;
    switch (stage_) {
        case Stage::untouched:
            if (sprites == 0 || !controls.confirm) break;
            english_ = game.say("start");
            own_sprites_ = sprites;
            controls.toggle_language = controls.toggle_mod = true;
            stage_ = Stage::awaiting_both;
            [[fallthrough]];
        case Stage::awaiting_both:
            awaited = "German and the mod's ship";
            if (!in_english && sprites > own_sprites_) stage_ = Stage::both_on;
            break;
        case Stage::both_on:
            controls.toggle_language = levels_won == 1 && game.phase() == Game::Phase::playing;
            if (controls.toggle_language) stage_ = Stage::awaiting_english;
            break;
        case Stage::awaiting_english:
            awaited = "English";
            if (in_english) stage_ = Stage::mod_alone;
            break;
        case Stage::mod_alone:
            controls.toggle_mod = sprites > 0;
            if (controls.toggle_mod) stage_ = Stage::awaiting_own_ship;
            break;
        case Stage::awaiting_own_ship:
            awaited = "the game's own ship";
            if (sprites == own_sprites_) stage_ = Stage::finished;
            break;
        case Stage::finished:
            break;
    }
    constexpr int most_steps = 10'000;
    steps_waited_ = awaited != nullptr ? steps_waited_ + 1 : 0;
    if (awaited != nullptr) controls.confirm = false;
    if (steps_waited_ < most_steps) return {};
    return larder::Error{larder::ErrorCode::timed_out, std::string{"waited in vain for "} + awaited, "self-play"};
}

}  // namespace demo
