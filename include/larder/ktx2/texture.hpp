#pragma once

#include <larder/core/bytes.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace larder::ktx2 {

/// A `VkFormat`. Those that the `texture` cooker writes have names here, and any other keeps its number.
enum class Format : std::uint32_t {
    rgba8 = 37,  ///< Red, green, blue and alpha, a byte each.
    rgba8_srgb = 43,
    bc1 = 131,  ///< DXT1 with no alpha: 8 bytes for 4 × 4 pixels.
    bc1_srgb = 132,
    bc3 = 137,  ///< DXT5: 16 bytes for 4 × 4 pixels.
    bc3_srgb = 138,
};

/// One size of the picture. Its rows run from the top, with no padding.
struct Level {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Bytes bytes{};  ///< A view that keeps the file alive. Holds each layer's faces, and each face's slices, in turn.
};

/// What a KTX2 file holds. Any thread may keep and read a copy, which shares the file's bytes.
struct Texture {
    Format format{};
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<Level> levels{};   ///< Largest first. `read` gives at least one.
    bool srgb = false;             ///< The colours are sRGB, for the GPU to make linear.
    bool premultiplied = false;    ///< The colours have been multiplied by alpha.
    std::string swizzle = "rgba";  ///< Where each channel comes from. "rgb1" is a picture that never had alpha.
    std::uint32_t depth = 1;       ///< The slices of a 3D texture's largest level.
    std::uint32_t layers = 1;
    std::uint32_t faces = 1;  ///< Six in a cube map.
};

namespace detail {

/// The unit in which a format stores pixels.
struct Block {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::uint32_t depth = 1;
    std::uint32_t bytes = 0;

    constexpr std::uint64_t bytes_for(std::uint64_t columns, std::uint64_t rows) const noexcept {
        return ((columns + width - 1) / width) * ((rows + height - 1) / height) * bytes;
    }

    friend constexpr bool operator==(const Block&, const Block&) noexcept = default;
};

/// Empty for a format with no name here.
constexpr std::optional<Block> block_of(Format format) noexcept {
    switch (format) {
        case Format::rgba8:
        case Format::rgba8_srgb:
            return Block{1, 1, 1, 4};
        case Format::bc1:
        case Format::bc1_srgb:
            return Block{4, 4, 1, 8};
        case Format::bc3:
        case Format::bc3_srgb:
            return Block{4, 4, 1, 16};
    }
    return std::nullopt;
}

constexpr std::uint64_t little_endian(const std::byte* bytes, std::size_t count) noexcept {
    std::uint64_t number = 0;
    for (std::size_t index = 0; index < count; ++index) {
        number |= std::to_integer<std::uint64_t>(bytes[index]) << (8 * index);
    }
    return number;
}

}  // namespace detail

}  // namespace larder::ktx2
