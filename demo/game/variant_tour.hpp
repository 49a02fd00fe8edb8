#pragma once

#include "game.hpp"

#include <string>

namespace demo {

/// The autopilot's use of L and M: both on in the first menu, German off in the second level, and the mod off in the
/// last menu. After each press it waits until the game shows the change.
class VariantTour {
public:
    /// Presses keys in `controls`, and holds back the start while it waits. Fails if a change does not come.
    larder::Result<void> step(const Game& game, int levels_won, Controls& controls);

    bool shows_both() const { return stage_ == Stage::both_on; }
    bool finished() const { return stage_ == Stage::finished; }
    bool waiting() const { return steps_waited_ > 0; }

private:
    enum class Stage { untouched, awaiting_both, both_on, awaiting_english, mod_alone, awaiting_own_ship, finished };

    Stage stage_ = Stage::untouched;
    std::string english_;
    std::size_t own_sprites_ = 0;
    int steps_waited_ = 0;
};

}  // namespace demo
