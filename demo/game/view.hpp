#pragma once

#include "game.hpp"
#include "painter.hpp"

namespace demo {

/// Draws the field, and over it the menu, the gauges or the loading bar.
void draw_game(Painter& painter, const Game& game);

}  // namespace demo
