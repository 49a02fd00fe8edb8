#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace larder::internal::texture {

/// What is wrong with a PNG's chunks, if anything. stb checks no checksum, and would cook a flipped bit.
std::optional<std::string> find_png_damage(std::string_view file);

/// What is wrong with a JPEG's Huffman tables, if anything. Older releases of stb overrun a buffer on a long one.
std::optional<std::string> find_jpeg_damage(std::string_view file);

}  // namespace larder::internal::texture
