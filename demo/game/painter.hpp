#pragma once

#include "actor.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace demo {

struct Lettering {
    float height = 20;
    SDL_Color colour{255, 255, 255, 255};
    float anchor = 0.5F;  ///< The part of the text's width that is left of its position.
};

/// Draws actors, text and boxes.
class Painter {
public:
    explicit Painter(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// Clears the screen and draws every actor.
    void actors(const World& world);

    /// In capitals. Draws nothing without a font.
    void text(const larder::sdl::Texture* font, std::string_view words, Vec at, const Lettering& style) const;

    void box(const SDL_FRect& area, SDL_Color colour) const;

private:
    struct Placed {
        const Actor* actor;
        const Sprite* sprite;
    };

    void draw(const Actor& actor, const Sprite& sprite) const;

    SDL_Renderer* renderer_;
    std::array<std::vector<Placed>, layer_count> layers_;
};

}  // namespace demo
