#pragma once

// Textures, sounds and streams for SDL2. The interface is in sdl.hpp, and is the same for SDL3.
#include <SDL.h>

#include <larder/integrations/sdl.hpp>
