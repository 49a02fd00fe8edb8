#pragma once

#include <larder/integrations/sdl2.hpp>

#include <vector>

// Orthogonal Tiled maps in XML, read with pugixml. A map, its tilesets, its templates and their pictures are separate
// assets, so maps share them.
namespace tiled {

/// One tile, tile object or image layer.
struct Sprite {
    larder::Need<larder::sdl::Texture> image;
    SDL_Rect source{};
    SDL_FRect area{};
    SDL_FPoint pivot{};  ///< From the area's top left.
    float degrees = 0;
    bool flip_x = false;
    bool flip_y = false;
    float opacity = 1;
};

struct Map {
    int width = 0;  ///< In pixels.
    int height = 0;
    SDL_Color background{};
    std::vector<Sprite> sprites;  ///< The visible ones, from back to front.
};

/// Makes `.tmx` files load as a `Map`. Their pictures need a loader of `larder::sdl::Texture`.
void add_loaders(larder::Assets& assets);

void draw(SDL_Renderer* renderer, const Map& map);

}  // namespace tiled
