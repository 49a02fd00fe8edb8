#pragma once

#include <SDL3/SDL.h>

#include <larder/integrations/detail/sdl_common.hpp>

// The calls that SDL3 spells its own way. sdl2_calls.hpp has the same names.
namespace larder::sdl::detail {

using Io = SDL_IOStream;
using CloseFlag = bool;
using Surface = std::unique_ptr<SDL_Surface, FreeWith<SDL_DestroySurface>>;

inline void free_thread_storage() {
    SDL_CleanupTLS();
}

inline Io* memory_io(const Bytes& bytes) {
    return SDL_IOFromConstMem(bytes.data(), bytes.size());
}

inline bool is_opaque(SDL_Surface* surface) {
    const SDL_PixelFormatDetails* format = SDL_GetPixelFormatDetails(surface->format);
    return format != nullptr && format->Amask == 0 && SDL_GetSurfacePalette(surface) == nullptr &&
           !SDL_SurfaceHasColorKey(surface) && format->bytes_per_pixel <= 4;
}

inline Surface to_argb(SDL_Surface* surface) {
    return Surface{SDL_ConvertSurface(surface, SDL_PIXELFORMAT_ARGB8888)};
}

/// A surface that only reads `pixels`, which must outlive it.
inline Surface view_rgba(const Bytes& pixels, int width, int height) {
    return Surface{
        SDL_CreateSurfaceFrom(width, height, SDL_PIXELFORMAT_RGBA32, const_cast<std::byte*>(pixels.data()), width * 4)};
}

inline SDL_BlendMode premultiplied_blend() {
    return SDL_BLENDMODE_BLEND_PREMULTIPLIED;
}

inline bool blends_premultiplied(SDL_Renderer* /*renderer*/) {
    return true;
}

inline bool draws_in_software(SDL_Renderer* renderer) {
    const char* name = SDL_GetRendererName(renderer);
    return name != nullptr && SDL_strcmp(name, SDL_SOFTWARE_RENDERER) == 0;
}

inline bool upload(SDL_Texture* texture, const SDL_Rect& area, const void* pixels, int pitch) {
    return SDL_UpdateTexture(texture, &area, pixels, pitch);
}

inline bool read_wav(Io* io, SDL_AudioSpec& spec, Uint8*& samples, Uint32& size) {
    return SDL_LoadWAV_IO(io, true, &spec, &samples, &size);
}

inline Result<Bytes> convert(const Bytes& samples, const SDL_AudioSpec& from, const SDL_AudioSpec& to) {
    if (samples.size() > SDL_MAX_SINT32) {
        return Error{ErrorCode::limit_exceeded, "the sound is too long for SDL to convert"};
    }
    Uint8* converted = nullptr;
    int size = 0;
    if (!SDL_ConvertAudioSamples(&from, reinterpret_cast<const Uint8*>(samples.data()),
                                 static_cast<int>(samples.size()), &to, &converted, &size)) {
        return last_error("cannot convert the sound");
    }
    return adopt(converted, static_cast<std::size_t>(size));
}

inline std::size_t SDLCALL read_bytes(void* stream, void* into, std::size_t size, SDL_IOStatus* status) {
    const Result<std::size_t> count = read(*static_cast<Stream*>(stream), into, size);
    if (!count) {
        *status = SDL_IO_STATUS_ERROR;
        return 0;
    }
    if (*count < size) *status = SDL_IO_STATUS_EOF;
    return *count;
}

inline Io* stream_io(Stream stream) {
    SDL_IOStreamInterface calls;
    SDL_INIT_INTERFACE(&calls);
    calls.size = [](void* self) { return static_cast<Sint64>(static_cast<Stream*>(self)->size()); };
    calls.seek = [](void* self, Sint64 offset, SDL_IOWhence origin) {
        return seek(*static_cast<Stream*>(self), offset, origin);
    };
    calls.read = read_bytes;
    calls.close = [](void* self) {
        delete static_cast<Stream*>(self);
        return true;
    };
    auto* owned = new Stream{std::move(stream)};
    Io* io = SDL_OpenIO(&calls, owned);
    if (io == nullptr) delete owned;
    return io;
}

}  // namespace larder::sdl::detail
