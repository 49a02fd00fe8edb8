#pragma once

#if !defined(SDL_MAJOR_VERSION)
#error "include <larder/integrations/sdl2.hpp> or <larder/integrations/sdl3.hpp>"
#elif SDL_MAJOR_VERSION == 2
#include <larder/integrations/detail/sdl2_calls.hpp>
#else
#include <larder/integrations/detail/sdl3_calls.hpp>
#endif

#include <larder/assets.hpp>
#include <larder/integrations/detail/sdl_warm_heap.hpp>
#include <larder/ktx2.hpp>

#include <functional>
#include <optional>
#include <string_view>
#include <utility>

namespace larder::sdl {

/// `SDL_RWops` in SDL2, and `SDL_IOStream` in SDL3.
using Io = detail::Io;

/// Owns an `SDL_Texture`. Use it on the renderer's thread.
class Texture {
public:
    /// Takes ownership of `texture`.
    Texture(SDL_Texture* texture, int width, int height) noexcept : texture_(texture), width_(width), height_(height) {}

    SDL_Texture* get() const noexcept { return texture_.get(); }
    int width() const noexcept { return width_; }
    int height() const noexcept { return height_; }

private:
    std::unique_ptr<SDL_Texture, detail::FreeWith<SDL_DestroyTexture>> texture_;
    int width_;
    int height_;
};

/// Decoded audio. Any thread may keep and read a copy, which shares the samples.
struct Sound {
    SDL_AudioSpec spec{};
    Bytes samples{};
};

/// Reads an image and closes the stream when the second argument says so. Gives null and sets SDL's error if it
/// fails. `IMG_Load_RW`, `IMG_Load_IO`, `SDL_LoadBMP_RW` and `SDL_LoadPNG_IO` all fit. Called on several workers.
using ImageDecoder = std::function<SDL_Surface*(Io*, detail::CloseFlag)>;

struct SoundOptions {
    /// The format, channels and rate to convert to on the worker: usually the device's. Empty keeps the file's own.
    std::optional<SDL_AudioSpec> convert_to{};
};

namespace detail {

struct TextureUpload {
    Surface pixels;
    SDL_BlendMode blend = SDL_BLENDMODE_BLEND;
    std::optional<Texture> texture{};
    int rows_done = 0;
    HeapWarmer warmer{};
};

/// SDL keeps an error buffer for each thread, and frees it only for the threads that it made.
inline void free_storage_when_this_thread_ends() {
    struct ThreadStorage {
        ~ThreadStorage() { free_thread_storage(); }
    };
    [[maybe_unused]] thread_local const ThreadStorage storage;
}

inline Result<Io*> open_file(const DecodeContext& file) {
    free_storage_when_this_thread_ends();
    if (file.bytes().empty()) return Error{ErrorCode::corrupt, "the file is empty"};
    if (file.bytes().size() > SDL_MAX_SINT32) return Error{ErrorCode::limit_exceeded, "the file is 2 GiB or more"};
    Io* io = memory_io(file.bytes());
    if (io == nullptr) return last_error("cannot open the file");
    return io;
}

inline Result<TextureUpload> decode_uncooked(const DecodeContext& file, const ImageDecoder& decode) {
    if (!decode) return Error{ErrorCode::wrong_format, "the picture is not cooked, and the loader has no decoder"};
    const Result<Io*> io = open_file(file);
    if (!io) return io.error();
    const Surface image{decode(*io, CloseFlag{1})};
    if (!image) return last_error("cannot decode the image");
    Surface pixels = to_argb(image.get());
    if (!pixels) return last_error("cannot convert the image");
    return TextureUpload{std::move(pixels), is_opaque(image.get()) ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND};
}

/// SDL's renderers take neither blocks nor mips, so this gives the largest level's pixels.
inline Result<TextureUpload> decode_cooked(const DecodeContext& file, bool renderer_blends_premultiplied) {
    free_storage_when_this_thread_ends();
    const Result<ktx2::Texture> cooked = ktx2::read(file.bytes());
    if (!cooked) return cooked.error();
    const Result<Bytes> rgba = ktx2::decode(cooked->format, cooked->levels.front(), file.memory());
    if (!rgba) return rgba.error();
    const Surface image = view_rgba(*rgba, static_cast<int>(cooked->width), static_cast<int>(cooked->height));
    TextureUpload work{image ? to_argb(image.get()) : nullptr};
    if (!work.pixels) return last_error("cannot convert the image");
    if (cooked->swizzle.ends_with('1')) {
        work.blend = SDL_BLENDMODE_NONE;
    } else if (cooked->premultiplied && renderer_blends_premultiplied && !cooked->srgb) {
        work.blend = premultiplied_blend();
    } else if (cooked->premultiplied) {
        unpremultiply(*work.pixels, cooked->srgb);
    }
    return work;
}

inline Step<Texture> upload_texture(TextureUpload& work, FinishContext& frame, SDL_Renderer* renderer) {
    const SDL_Surface& image = *work.pixels;
    if (!work.texture) {
        const std::size_t bytes = static_cast<std::size_t>(image.pitch) * static_cast<std::size_t>(image.h);
        if (draws_in_software(renderer) && !work.warmer.warm(bytes, frame)) return again;
        SDL_Texture* made =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, image.w, image.h);
        if (made == nullptr) return last_error("cannot create the texture");
        SDL_SetTextureBlendMode(made, work.blend);
        work.texture.emplace(made, image.w, image.h);
    }
    constexpr int slice_bytes = 256 << 10;
    const int slice_rows = (std::max)(1, slice_bytes / image.pitch);
    while (true) {
        const SDL_Rect slice{0, work.rows_done, image.w, (std::min)(slice_rows, image.h - work.rows_done)};
        const auto* rows = static_cast<const std::byte*>(image.pixels) + std::ptrdiff_t{slice.y} * image.pitch;
        if (!upload(work.texture->get(), slice, rows, image.pitch)) return last_error("cannot upload the texture");
        work.rows_done += slice.h;
        if (work.rows_done == image.h) break;
        if (frame.time_left().count() <= 0) return again;
    }
    free_on_worker(std::move(work.pixels));
    return std::move(*work.texture);
}

inline Result<Sound> decode_sound(DecodeContext& file, const SoundOptions& options) {
    const Result<Io*> io = open_file(file);
    if (!io) return io.error();
    Sound sound;
    Uint8* samples = nullptr;
    Uint32 size = 0;
    if (!read_wav(*io, sound.spec, samples, size)) return last_error("cannot decode the sound");
    sound.samples = adopt(samples, size);
    if (options.convert_to) {
        if (size > 0) {
            Result<Bytes> converted = convert(sound.samples, sound.spec, *options.convert_to);
            if (!converted) return converted.error();
            sound.samples = std::move(*converted);
        }
        sound.spec = *options.convert_to;
    }
    file.set_cost(sound.samples.size());
    return sound;
}

}  // namespace detail

/// Makes the files that match load as a `Texture`: decoded on a worker, then uploaded in `update`, in slices that
/// keep to its budget. `decode` is only for pictures that are not cooked. The owner of `assets` must be the renderer's
/// thread, and the renderer must outlive `assets` and every pinned texture. Owner thread.
inline void add_texture_loader(Assets& assets, std::string_view glob, SDL_Renderer* renderer,
                               ImageDecoder decode = {}) {
    assets.add_loader<Texture>(
        glob,
        [decode = std::move(decode), premultiplied = detail::blends_premultiplied(renderer)](DecodeContext& file) {
            auto work = ktx2::is_ktx2(file.bytes()) ? detail::decode_cooked(file, premultiplied)
                                                    : detail::decode_uncooked(file, decode);
            if (work) file.set_cost(static_cast<std::uint64_t>(work->pixels->pitch) * work->pixels->h);
            return work;
        },
        [renderer](detail::TextureUpload& work, FinishContext& frame) {
            return detail::upload_texture(work, frame, renderer);
        });
}

/// Makes the WAV files that match load as a `Sound`, wholly on a worker. Owner thread.
inline void add_sound_loader(Assets& assets, std::string_view glob, const SoundOptions& options = {}) {
    assets.add_loader<Sound>(glob, [options](DecodeContext& file) { return detail::decode_sound(file, options); });
}

/// An asset as SDL's own read-only stream, for music and video: `open_io(assets.open_stream("theme.ogg"))`. The caller
/// closes it, and it may outlive `Assets`. As SDL's functions do, it gives null and sets `SDL_GetError` on failure.
/// Its reads block, on one thread at a time.
[[nodiscard]] inline Io* open_io(Result<Stream> stream) {
    if (stream) return detail::stream_io(std::move(*stream));
    SDL_SetError("%s", stream.error().message().c_str());
    return nullptr;
}

}  // namespace larder::sdl
