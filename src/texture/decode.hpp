#pragma once

#include "texture/stb.hpp"

#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>

namespace larder::internal::texture {

inline constexpr std::uint32_t longest_side = 32768;
inline constexpr std::uint64_t most_pixels = std::uint64_t{16384} * 16384;

struct SourcePicture {
    stb::Header header;
    Picture picture;
};

/// Decodes a PNG, JPEG, TGA or BMP, which it tells by content. One that is past a limit is refused from its header.
Result<SourcePicture> decode_picture(const Bytes& file);

}  // namespace larder::internal::texture
