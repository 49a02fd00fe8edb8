#include "decode_image.hpp"

#include <stb_image.h>

#include <memory>

namespace demo {

SDL_Surface* decode_image(SDL_RWops* file, int close) {
    std::size_t size = 0;
    const std::unique_ptr<void, void (*)(void*)> bytes{SDL_LoadFile_RW(file, &size, close), SDL_free};
    if (!bytes) return nullptr;
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<void, void (*)(void*)> rgba{
        stbi_load_from_memory(static_cast<stbi_uc*>(bytes.get()), static_cast<int>(size), &width, &height, &channels,
                              4),
        stbi_image_free};
    if (!rgba) {
        SDL_SetError("%s", stbi_failure_reason());
        return nullptr;
    }
    const Uint32 format = channels % 2 == 0 ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888;
    SDL_Surface* image = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format);
    if (image == nullptr) return nullptr;
    SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGBA32, rgba.get(), width * 4, format, image->pixels,
                      image->pitch);
    return image;
}

}  // namespace demo
