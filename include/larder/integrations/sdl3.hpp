#pragma once

// Textures, sounds and streams for SDL3. The interface is in sdl.hpp, and is the same for SDL2.
#include <SDL3/SDL.h>

#include <larder/integrations/sdl.hpp>
