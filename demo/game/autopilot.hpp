#pragma once

#include "actor.hpp"

namespace demo {

/// Steering that dodges what is near and lines up with the nearest enemy.
Vec autopilot(const World& world, const Actor& player);

}  // namespace demo
