#pragma once

#include "decode_image.hpp"
#include "tiled.hpp"

#include <memory>

namespace tiled {

/// Loads maps and draws them in memory, with no window.
class Canvas {
public:
    /// What lies further right or down is cut off.
    static constexpr int size = 2560;

    Canvas() {
        larder::sdl::add_texture_loader(assets, "*.{png,jpg}", renderer_.get(), demo::decode_image);
        tiled::add_loaders(assets);
    }

    /// RGBA, with `size` pixels to a row. Valid until the next call.
    const SDL_Color* draw(const Map& map) {
        tiled::draw(renderer_.get(), map);
        SDL_RenderPresent(renderer_.get());
        return static_cast<const SDL_Color*>(pixels_->pixels);
    }

private:
    std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> pixels_{
        SDL_CreateRGBSurfaceWithFormat(0, size, size, 32, SDL_PIXELFORMAT_RGBA32), SDL_FreeSurface};
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{SDL_CreateSoftwareRenderer(pixels_.get()),
                                                                     SDL_DestroyRenderer};

public:
    larder::Assets assets;  ///< Last, so that its textures go before the renderer.
};

}  // namespace tiled
