#pragma once

#include "texture/picture.hpp"

namespace larder::internal::texture {

bool is_opaque(const Picture& picture);

/// Multiplies each colour by its alpha. With `srgb` that is done to linear light, which is what a GPU will blend.
void premultiply(Picture& picture, bool srgb);

/// Writes BC3 `with_alpha`, and otherwise BC1. Blocks that overhang the picture repeat its edge.
void compress(const Picture& picture, bool with_alpha, std::span<std::byte> blocks);

}  // namespace larder::internal::texture
