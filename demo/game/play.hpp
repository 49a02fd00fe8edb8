#pragma once

#include "game.hpp"
#include "screen.hpp"

#include <filesystem>
#include <memory>

namespace demo {

/// A way to play the game. It goes a frame at a time, because a browser keeps the loop to itself.
class Play {
public:
    virtual ~Play() = default;

    /// False once the play is over.
    virtual larder::Result<bool> frame() = 0;
};

/// With the keyboard, in real time.
std::unique_ptr<Play> play_by_hand(Game& game, const Screen& screen);

struct SelfPlayOptions {
    int rate = 60;                        ///< Steps to a second of game time.
    int steps_per_frame = 1;              ///< In a window, where each frame is drawn.
    std::filesystem::path screenshots{};  ///< Where a screen in memory saves them.
    bool awaits_patch = false;            ///< In the last menu, it waits for an update that changes the ship.
};

/// From the menu through every level and back. Prints frame times and pool statistics at the end.
std::unique_ptr<Play> play_by_itself(Game& game, const Screen& screen, Audio& audio, SelfPlayOptions options);

/// Ends the game, and fails if that leaves anything resident or open.
larder::Result<void> finish_and_check(Game& game);

}  // namespace demo
