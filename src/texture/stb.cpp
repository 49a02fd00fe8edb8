#include "texture/stb.hpp"

#include <algorithm>
#include <cstring>

namespace {

/// stb gives its allocator no context.
struct AllocationLimit {
    std::uint64_t bytes = 0;
    bool reached = false;

    bool allows(std::size_t size) {
        reached = reached || size > bytes;
        return size <= bytes;
    }
};
thread_local AllocationLimit allocation_limit;

}  // namespace

// Zeroed, because a damaged JPEG can leave pixels unwritten.
#define STBI_MALLOC(size) (allocation_limit.allows(size) ? std::calloc(1, size) : nullptr)
#define STBI_REALLOC(memory, size) (allocation_limit.allows(size) ? std::realloc(memory, size) : nullptr)
#define STBI_FREE(memory) std::free(memory)
// A damaged file can trip these, and a debug build must refuse it as a release build does.
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

#define STBIR_ASSERT(condition) static_cast<void>(0)
#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#if __has_include(<stb_image_resize.h>)
#define LARDER_STB_RESIZER 1
#include <stb_image_resize.h>
#else
#define LARDER_STB_RESIZER 2
#include <stb_image_resize2.h>
#endif

namespace larder::internal::texture::stb {
namespace {

/// stb reads zeros past a file's end and says nothing. Feeding it through callbacks shows when it does.
struct Feed {
    std::span<const std::byte> rest;
    const char* look_ahead_buffer = nullptr;
    bool read_past_end = false;

    static int read(void* self, char* into, int wanted) {
        Feed& feed = *static_cast<Feed*>(self);
        // Its first read fills a buffer of its own, for which it asks more than it needs.
        if (feed.look_ahead_buffer == nullptr) feed.look_ahead_buffer = into;
        const auto size = static_cast<std::size_t>(std::max(wanted, 0));
        const std::size_t needed = into == feed.look_ahead_buffer ? 1 : size;
        if (feed.rest.size() < needed) feed.read_past_end = true;
        const std::size_t count = std::min(size, feed.rest.size());
        if (count > 0) std::memcpy(into, feed.rest.data(), count);
        feed.rest = feed.rest.subspan(count);
        return static_cast<int>(count);
    }

    static void skip(void* self, int count) {
        Feed& feed = *static_cast<Feed*>(self);
        feed.rest = feed.rest.subspan(std::min(static_cast<std::size_t>(count), feed.rest.size()));
    }

    static int at_end(void* self) { return static_cast<Feed*>(self)->rest.empty() ? 1 : 0; }
};

}  // namespace

std::optional<Header> read_header(std::span<const std::byte> file) {
    allocation_limit = {.bytes = 1 << 20};
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const auto size = static_cast<int>(file.size());
    int width = 0, height = 0, channels = 0;
    if (stbi_info_from_memory(bytes, size, &width, &height, &channels) == 0) return std::nullopt;
    // A BMP whose rows run from the top has a negative height.
    const auto length = [](std::int64_t side) { return static_cast<std::uint32_t>(side < 0 ? -side : side); };
    return Header{{length(width), length(height)}, channels % 2 == 0, stbi_is_16_bit_from_memory(bytes, size) != 0};
}

Decoded decode(std::span<const std::byte> file, std::uint64_t largest_allocation) {
    allocation_limit = {.bytes = largest_allocation};
    stbi__g_failure_reason = nullptr;
    Feed feed{file};
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};
    int width = 0, height = 0, channels = 0;
    Decoded decoded;
    decoded.picture.pixels.reset(stbi_load_from_callbacks(&callbacks, &feed, &width, &height, &channels, 4));
    decoded.picture.size = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    if (!decoded.picture.pixels && stbi_failure_reason() != nullptr) decoded.failure = stbi_failure_reason();
    decoded.read_past_end = feed.read_past_end;
    decoded.wanted_too_much = allocation_limit.reached;
    return decoded;
}

Picture resize(const Picture& picture, Size size, Filter filter, bool srgb) {
    Picture resized{size, {}};
    resized.pixels.reset(static_cast<std::uint8_t*>(std::malloc(static_cast<std::size_t>(size.area() * 4))));
    if (!resized.pixels) return resized;
    const auto from_width = static_cast<int>(picture.size.width), from_height = static_cast<int>(picture.size.height);
    const auto width = static_cast<int>(size.width), height = static_cast<int>(size.height);
    const stbir_filter kernel = filter == Filter::box ? STBIR_FILTER_BOX : STBIR_FILTER_MITCHELL;
#if LARDER_STB_RESIZER == 1
    const bool done = stbir_resize_uint8_generic(picture.pixels.get(), from_width, from_height, 0, resized.pixels.get(),
                                                 width, height, 0, 4, 3, 0, STBIR_EDGE_CLAMP, kernel,
                                                 srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr) != 0;
#else
    const bool done =
        stbir_resize(picture.pixels.get(), from_width, from_height, 0, resized.pixels.get(), width, height, 0,
                     STBIR_RGBA, srgb ? STBIR_TYPE_UINT8_SRGB : STBIR_TYPE_UINT8, STBIR_EDGE_CLAMP, kernel) != nullptr;
#endif
    if (!done) resized.pixels.reset();
    return resized;
}

std::uint32_t resizer_generation() noexcept {
    return LARDER_STB_RESIZER;
}

void compress_block(const std::array<std::uint8_t, 64>& pixels, bool with_alpha, std::byte* block) {
    stb_compress_dxt_block(reinterpret_cast<unsigned char*>(block), pixels.data(), with_alpha ? 1 : 0,
                           STB_DXT_HIGHQUAL);
}

}  // namespace larder::internal::texture::stb
