#pragma once

#include <SDL.h>

namespace demo {

/// Decodes a PNG or JPEG, as SDL_image's `IMG_Load_RW` would. Any thread.
SDL_Surface* decode_image(SDL_RWops* file, int close);

}  // namespace demo
