#pragma once

#include <SDL.h>

#include <larder/integrations/detail/sdl_common.hpp>

// The calls that SDL2 spells its own way. sdl3_calls.hpp has the same names.
namespace larder::sdl::detail {

using Io = SDL_RWops;
using CloseFlag = int;
using Surface = std::unique_ptr<SDL_Surface, FreeWith<SDL_FreeSurface>>;

inline void free_thread_storage() {
    SDL_TLSCleanup();
}

inline Io* memory_io(const Bytes& bytes) {
    return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

inline bool is_opaque(SDL_Surface* surface) {
    const SDL_PixelFormat& format = *surface->format;
    return format.Amask == 0 && format.palette == nullptr && SDL_HasColorKey(surface) == SDL_FALSE;
}

inline Surface to_argb(SDL_Surface* surface) {
    return Surface{SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0)};
}

/// A surface that only reads `pixels`, which must outlive it.
inline Surface view_rgba(const Bytes& pixels, int width, int height) {
    return Surface{SDL_CreateRGBSurfaceWithFormatFrom(const_cast<std::byte*>(pixels.data()), width, height, 32,
                                                      width * 4, SDL_PIXELFORMAT_RGBA32)};
}

inline SDL_BlendMode premultiplied_blend() {
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                      SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

/// SDL2 tells only by refusing the mode, as its software renderer does.
inline bool blends_premultiplied(SDL_Renderer* renderer) {
    SDL_BlendMode mode = SDL_BLENDMODE_NONE;
    if (SDL_GetRenderDrawBlendMode(renderer, &mode) != 0) return false;
    const bool accepted = SDL_SetRenderDrawBlendMode(renderer, premultiplied_blend()) == 0;
    SDL_SetRenderDrawBlendMode(renderer, mode);
    return accepted;
}

inline bool draws_in_software(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

inline bool upload(SDL_Texture* texture, const SDL_Rect& area, const void* pixels, int pitch) {
    return SDL_UpdateTexture(texture, &area, pixels, pitch) == 0;
}

inline bool read_wav(Io* io, SDL_AudioSpec& spec, Uint8*& samples, Uint32& size) {
    return SDL_LoadWAV_RW(io, 1, &spec, &samples, &size) != nullptr;
}

inline Result<Bytes> convert(const Bytes& samples, const SDL_AudioSpec& from, const SDL_AudioSpec& to) {
    SDL_AudioCVT plan{};
    if (SDL_BuildAudioCVT(&plan, from.format, from.channels, from.freq, to.format, to.channels, to.freq) < 0) {
        return last_error("cannot convert the sound");
    }
    const std::uint64_t room = std::uint64_t{samples.size()} * static_cast<std::uint64_t>(plan.len_mult);
    if (room > SDL_MAX_SINT32) return Error{ErrorCode::limit_exceeded, "the sound is too long for SDL to convert"};
    ByteBuffer work{static_cast<std::size_t>(room)};
    std::copy(samples.begin(), samples.end(), work.data());
    plan.buf = reinterpret_cast<Uint8*>(work.data());
    plan.len = static_cast<int>(samples.size());
    if (SDL_ConvertAudio(&plan) < 0) return last_error("cannot convert the sound");
    // A copy, because the working buffer can be many times larger than the result.
    return Bytes::copy_of({reinterpret_cast<const char*>(work.data()), static_cast<std::size_t>(plan.len_cvt)});
}

inline Stream& stream_of(Io* io) {
    return *static_cast<Stream*>(io->hidden.unknown.data1);
}

inline std::size_t SDLCALL read_items(Io* io, void* into, std::size_t item_size, std::size_t items) {
    if (item_size == 0) return 0;
    Stream& stream = stream_of(io);
    const std::uint64_t whole = std::min<std::uint64_t>(items, (stream.size() - stream.position()) / item_size);
    const Result<std::size_t> count = read(stream, into, static_cast<std::size_t>(whole) * item_size);
    return count ? *count / item_size : 0;
}

inline Io* stream_io(Stream stream) {
    auto owned = std::make_unique<Stream>(std::move(stream));
    Io* io = SDL_AllocRW();
    if (io == nullptr) return nullptr;
    io->hidden.unknown.data1 = owned.release();
    io->size = [](Io* self) { return static_cast<Sint64>(stream_of(self).size()); };
    io->seek = [](Io* self, Sint64 offset, int origin) { return seek(stream_of(self), offset, origin); };
    io->read = read_items;
    io->write = [](Io*, const void*, std::size_t, std::size_t) -> std::size_t {
        SDL_SetError("assets are read-only");
        return 0;
    };
    io->close = [](Io* self) {
        delete &stream_of(self);
        SDL_FreeRW(self);
        return 0;
    };
    return io;
}

}  // namespace larder::sdl::detail
