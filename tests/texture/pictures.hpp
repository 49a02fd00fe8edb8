#pragma once

#include "texture/cook.hpp"

#include <larder/ktx2.hpp>

#include <array>
#include <string>

namespace larder::test {

using Rgba = std::array<int, 4>;
using TextureSettings = internal::texture::Settings;

/// An uncompressed TGA, from the top, whose pixels are `colour(x, y)`. With three channels it has no alpha.
template <class Colour>
std::string tga_file(int width, int height, const Colour& colour, int channels = 4) {
    std::string file{"\0\0\2\0\0\0\0\0\0\0\0\0", 12};
    for (const int byte : {width, width >> 8, height, height >> 8, channels * 8, channels == 4 ? 0x28 : 0x20}) {
        file += static_cast<char>(byte);
    }
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Rgba pixel = colour(x, y);
            for (const int channel : {2, 1, 0}) file += static_cast<char>(pixel[channel]);
            if (channels == 4) file += static_cast<char>(pixel[3]);
        }
    }
    return file;
}

inline Result<internal::texture::CookedPicture> cook_file(std::string_view file, const TextureSettings& settings = {}) {
    return internal::texture::cook_picture(Bytes::copy_of(file), settings);
}

/// Aborts, saying why, if it cannot be cooked.
inline std::string ktx2_file(std::string_view file, const TextureSettings& settings = {}) {
    return std::string{cook_file(file, settings)->ktx2.text()};
}

inline Rgba pixel_at(const Bytes& rgba, std::size_t index) {
    const auto channel = [&](std::size_t offset) { return std::to_integer<int>(rgba.data()[index * 4 + offset]); };
    return {channel(0), channel(1), channel(2), channel(3)};
}

}  // namespace larder::test
