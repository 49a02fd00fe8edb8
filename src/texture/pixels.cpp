#include "texture/pixels.hpp"

#include "texture/stb.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace larder::internal::texture {
namespace {

/// Converts between sRGB and linear light in integers, so that no maths library's last bit can reach a result.
class SrgbCurve {
public:
    SrgbCurve() {
        for (std::size_t value = 0; value < light_.size(); ++value) {
            light_[value] = light_at(static_cast<double>(value));
            if (value < halfway_.size()) halfway_[value] = light_at(static_cast<double>(value) + 0.5);
        }
    }

    std::uint8_t multiply(std::uint8_t colour, std::uint8_t alpha) const {
        const std::uint32_t light = light_[colour] * alpha / 255;
        return static_cast<std::uint8_t>(std::ranges::upper_bound(halfway_, light) - halfway_.begin());
    }

private:
    static std::uint32_t light_at(double value) {
        const double level = value / 255;
        const double light = level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
        return static_cast<std::uint32_t>(std::lround(light * (1 << 20)));
    }

    std::array<std::uint32_t, 256> light_{};
    std::array<std::uint32_t, 255> halfway_{};  ///< Between each value and the next.
};

void copy_tile(const Picture& picture, std::size_t left, std::size_t top, std::array<std::uint8_t, 64>& tile) {
    const std::size_t width = picture.size.width, height = picture.size.height;
    for (std::size_t row = 0; row < 4; ++row) {
        const std::uint8_t* line = picture.pixels.get() + std::min(top + row, height - 1) * width * 4;
        for (std::size_t column = 0; column < 4; ++column) {
            std::memcpy(&tile[(row * 4 + column) * 4], line + std::min(left + column, width - 1) * 4, 4);
        }
    }
}

}  // namespace

bool is_opaque(const Picture& picture) {
    const std::span<const std::uint8_t> bytes = picture.bytes();
    for (std::size_t alpha = 3; alpha < bytes.size(); alpha += 4) {
        if (bytes[alpha] != 255) return false;
    }
    return true;
}

void premultiply(Picture& picture, bool srgb) {
    static const SrgbCurve curve;
    const std::span<std::uint8_t> bytes = picture.bytes();
    for (std::size_t pixel = 0; pixel < bytes.size(); pixel += 4) {
        const std::uint8_t alpha = bytes[pixel + 3];
        if (alpha == 255) continue;
        for (std::uint8_t& colour : bytes.subspan(pixel, 3)) {
            colour = srgb ? curve.multiply(colour, alpha) : static_cast<std::uint8_t>((colour * alpha + 127) / 255);
        }
    }
}

void compress(const Picture& picture, bool with_alpha, std::span<std::byte> blocks) {
    alignas(std::uint32_t) std::array<std::uint8_t, 64> tile{};
    std::byte* block = blocks.data();
    for (std::size_t top = 0; top < picture.size.height; top += 4) {
        for (std::size_t left = 0; left < picture.size.width; left += 4, block += with_alpha ? 16 : 8) {
            copy_tile(picture, left, top, tile);
            stb::compress_block(tile, with_alpha, block);
        }
    }
}

}  // namespace larder::internal::texture
