#include "tiled.hpp"

namespace tiled {

void draw(SDL_Renderer* renderer, const Map& map) {
    SDL_SetRenderDrawColor(renderer, map.background.r, map.background.g, map.background.b, 255);
    SDL_RenderClear(renderer);
    for (const Sprite& sprite : map.sprites) {
        SDL_Texture* texture = sprite.image->get();
        const int flip = (sprite.flip_x ? SDL_FLIP_HORIZONTAL : 0) | (sprite.flip_y ? SDL_FLIP_VERTICAL : 0);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureAlphaMod(texture, static_cast<Uint8>(std::clamp(sprite.opacity, 0.F, 1.F) * 255));
        SDL_RenderCopyExF(renderer, texture, &sprite.source, &sprite.area, sprite.degrees, &sprite.pivot,
                          static_cast<SDL_RendererFlip>(flip));
    }
}

}  // namespace tiled
