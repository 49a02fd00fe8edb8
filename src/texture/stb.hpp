#pragma once

#include "texture/picture.hpp"

#include <array>
#include <optional>
#include <string_view>

// All that Larder asks of stb. Its functions are static in stb.cpp, so a game's own copy cannot clash with them.
namespace larder::internal::texture::stb {

struct Header {
    Size size;
    bool has_alpha = false;
    bool has_16_bits = false;
};

/// `file` must be under 2 GiB.
std::optional<Header> read_header(std::span<const std::byte> file);

struct Decoded {
    Picture picture;
    std::string_view failure;  ///< stb's own words, if there are no pixels.
    bool read_past_end = false;
    bool wanted_too_much = false;
};

/// Refuses any one allocation over `largest_allocation`, so that a small file cannot inflate without end.
Decoded decode(std::span<const std::byte> file, std::uint64_t largest_allocation);

enum class Filter { box, mitchell };

/// Weights each colour by its alpha, so hidden colours do not bleed. With `srgb`, it mixes linear light.
Picture resize(const Picture& picture, Size size, Filter filter, bool srgb);

/// 1 for stb_image_resize, or 2 for its successor, which may round differently.
std::uint32_t resizer_generation() noexcept;

/// Writes 4 × 4 pixels as 16 bytes of BC3 `with_alpha`, and otherwise as 8 of BC1.
void compress_block(const std::array<std::uint8_t, 64>& pixels, bool with_alpha, std::byte* block);

}  // namespace larder::internal::texture::stb
