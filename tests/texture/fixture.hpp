#pragma once

#include "core/platform/files.hpp"
#include "texture/pictures.hpp"

namespace larder::test {

/// The pictures in fixtures/ are 13 × 7, were mostly saved by ImageMagick, and show this as far as their format can.
/// The KTX2 files there are frozen products of `rgba.png` and `rgb.png`, with mips.
inline Rgba fixture_pixel(int x, int y) {
    return {x * 20, y * 40, 250 - x * 9 - y * 11, 255 - x * y * 3};
}

inline std::string fixture(const std::string& name) {
    return std::string{internal::read_file(TEXTURE_FIXTURES "/" + name)->text()};
}

}  // namespace larder::test
