#pragma once

#include "game.hpp"
#include "screen.hpp"

#include <filesystem>

namespace demo {

/// Plays from the menu through every level and back, at `rate` steps to a second of game time and as fast as it can.
/// Saves screenshots in `folder`, and prints frame times and pool statistics.
larder::Result<void> self_play(Game& game, const Screen& screen, Audio& audio, int rate,
                               const std::filesystem::path& folder);

}  // namespace demo
