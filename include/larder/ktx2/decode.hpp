#pragma once

#include <larder/core/result.hpp>
#include <larder/ktx2/texture.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace larder::ktx2 {

namespace detail {

using Pixel = std::array<std::uint8_t, 4>;
using Tile = std::array<Pixel, 16>;

/// The value `step` steps of `steps` along the way from one end to the other.
constexpr std::uint8_t blend(unsigned from, unsigned to, unsigned step, unsigned steps) noexcept {
    return static_cast<std::uint8_t>((from * (steps - step) + to * step) / steps);
}

constexpr Pixel expand_565(std::uint64_t colour) noexcept {
    const std::uint64_t red = colour >> 11, green = (colour >> 5) & 63, blue = colour & 31;
    return {static_cast<std::uint8_t>(red << 3 | red >> 2), static_cast<std::uint8_t>(green << 2 | green >> 4),
            static_cast<std::uint8_t>(blue << 3 | blue >> 2), 255};
}

/// Two colours, then two bits a pixel. In BC1 alone, colours in rising order choose a palette of three and black.
inline void decode_colours(const std::byte* block, bool is_bc1, Tile& tile) noexcept {
    const std::uint64_t first = little_endian(block, 2), second = little_endian(block + 2, 2);
    std::array<Pixel, 4> palette{expand_565(first), expand_565(second), Pixel{0, 0, 0, 255}, Pixel{0, 0, 0, 255}};
    const unsigned steps = is_bc1 && first <= second ? 2 : 3;
    for (unsigned step = 1; step < steps; ++step) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            palette[step + 1][channel] = blend(palette[0][channel], palette[1][channel], step, steps);
        }
    }
    const std::uint64_t choices = little_endian(block + 4, 4);
    for (std::size_t pixel = 0; pixel < tile.size(); ++pixel) tile[pixel] = palette[(choices >> (2 * pixel)) & 3];
}

/// Two alphas, then three bits a pixel. Alphas in rising order choose a palette of six, clear and opaque.
inline void decode_alphas(const std::byte* block, Tile& tile) noexcept {
    const auto first = std::to_integer<std::uint8_t>(block[0]), second = std::to_integer<std::uint8_t>(block[1]);
    std::array<std::uint8_t, 8> palette{first, second, 0, 0, 0, 0, 0, 255};
    const unsigned steps = first <= second ? 5 : 7;
    for (unsigned step = 1; step < steps; ++step) palette[step + 1] = blend(first, second, step, steps);
    const std::uint64_t choices = little_endian(block + 2, 6);
    for (std::size_t pixel = 0; pixel < tile.size(); ++pixel) tile[pixel][3] = palette[(choices >> (3 * pixel)) & 7];
}

inline void decode_blocks(const Level& level, bool is_bc1, std::byte* pixels) noexcept {
    const std::byte* block = level.bytes.data();
    const std::size_t width = level.width, height = level.height;
    Tile tile;
    for (std::size_t top = 0; top < height; top += 4) {
        for (std::size_t left = 0; left < width; left += 4, block += is_bc1 ? 8 : 16) {
            decode_colours(is_bc1 ? block : block + 8, is_bc1, tile);
            if (!is_bc1) decode_alphas(block, tile);
            const std::size_t columns = (std::min)(width - left, std::size_t{4});
            for (std::size_t row = 0; row < 4 && top + row < height; ++row) {
                std::memcpy(pixels + ((top + row) * width + left) * 4, &tile[row * 4], columns * 4);
            }
        }
    }
}

}  // namespace detail

/// A level's first image as `rgba8`, for a renderer that lacks its format. Gives a view if it is that already, and
/// otherwise decodes it into a buffer from `memory`. A format with no name in `Format` is `unsupported`. Any thread.
inline Result<Bytes> decode(Format format, const Level& level, std::pmr::memory_resource* memory = nullptr) {
    const std::optional<detail::Block> block = detail::block_of(format);
    if (!block) {
        return Error{ErrorCode::unsupported, "only RGBA8, BC1 and BC3 can be decoded, and this is VkFormat " +
                                                 std::to_string(static_cast<std::uint32_t>(format))};
    }
    const std::uint64_t pixel_count = std::uint64_t{level.width} * level.height;
    if (pixel_count > (1U << 28)) return Error{ErrorCode::limit_exceeded, "the pixels would take more than 1 GiB"};
    if (level.bytes.size() < block->bytes_for(level.width, level.height)) {
        return Error{ErrorCode::invalid_argument, "the level has too few bytes for its size"};
    }
    const auto size = static_cast<std::size_t>(pixel_count * 4);
    if (block->width == 1) return level.bytes.slice(0, size);
    ByteBuffer pixels{size, memory};
    detail::decode_blocks(level, block->bytes == 8, pixels.data());
    return std::move(pixels).freeze();
}

}  // namespace larder::ktx2
