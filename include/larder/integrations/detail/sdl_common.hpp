#pragma once

#include <larder/assets/stream.hpp>
#include <larder/core/bytes.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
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
