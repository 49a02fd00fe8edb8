#pragma once

#include <larder/assets/stream.hpp>
#include <larder/core/bytes.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

// What the SDL2 and SDL3 layers share. SDL's own header comes first.
namespace larder::sdl::detail {

template <auto Free>
struct FreeWith {
    template <class T>
    void operator()(T* object) const noexcept {
        Free(object);
    }
};

/// What failed, with SDL's reason, which it keeps for each thread.
inline Error last_error(const std::string& what) {
    return {ErrorCode::loader_failed, what + ": " + SDL_GetError()};
}

/// Takes over a buffer that SDL allocated.
inline Bytes adopt(void* buffer, std::size_t size) {
    return {{static_cast<const std::byte*>(buffer), size}, std::shared_ptr<void>{buffer, FreeWith<SDL_free>{}}};
}

/// Divides each colour of a 32-bit ARGB surface by its alpha. sRGB colours were multiplied as linear light.
inline void unpremultiply(SDL_Surface& image, bool srgb) {
    const auto to_linear = [](float v) { return v <= 0.04045F ? v / 12.92F : std::pow((v + 0.055F) / 1.055F, 2.4F); };
    const auto to_srgb = [](float v) { return v <= 0.0031308F ? v * 12.92F : 1.055F * std::pow(v, 1 / 2.4F) - 0.055F; };
    const std::size_t count = static_cast<std::size_t>(image.pitch / 4) * static_cast<std::size_t>(image.h);
    for (Uint32& pixel : std::span{static_cast<Uint32*>(image.pixels), count}) {
        const Uint32 alpha = pixel >> 24;
        if (alpha == 0 || alpha == 255) continue;
        const float scale = 255 / static_cast<float>(alpha);
        Uint32 straight = alpha << 24;
        for (const int shift : {0, 8, 16}) {
            const float stored = static_cast<float>((pixel >> shift) & 255) / 255;
            const float colour = srgb ? to_srgb(to_linear(stored) * scale) : stored * scale;
            straight |= static_cast<Uint32>(std::lround((std::min)(colour, 1.0F) * 255)) << shift;
        }
        pixel = straight;
    }
}

/// `origin` is 0, 1 or 2 for the start, the position or the end, in both versions of SDL.
inline Sint64 seek(Stream& stream, Sint64 offset, int origin) {
    if (origin < 0 || origin > 2) {
        SDL_SetError("unknown origin for a seek");
        return -1;
    }
    const auto size = static_cast<Sint64>(stream.size());
    const Sint64 origins[] = {0, static_cast<Sint64>(stream.position()), size};
    const Sint64 from = origins[origin];
    if (offset < -from) {
        SDL_SetError("cannot seek before the start");
        return -1;
    }
    stream.seek(static_cast<std::uint64_t>(from + (std::min)(offset, size - from)));
    return static_cast<Sint64>(stream.position());
}

/// Leaves a failure's message where `SDL_GetError` finds it.
inline Result<std::size_t> read(Stream& stream, void* into, std::size_t size) {
    Result<std::size_t> count = stream.read({static_cast<std::byte*>(into), size});
    if (!count) SDL_SetError("%s", count.error().message().c_str());
    return count;
}

}  // namespace larder::sdl::detail
