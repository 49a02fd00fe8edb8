#include "autopilot.hpp"

#include <algorithm>

namespace demo {

Vec autopilot(const World& world, const Actor& player) {
    constexpr float wariness = 70;
    Vec goal{300, field.y / 2};
    float nearest = field.x;
    Vec dodge;
    world.for_each([&](const Actor& actor) {
        const Role role = actor.kind->role;
        if (role != Role::enemy && role != Role::boss && role != Role::enemy_shot) return;
        const float ahead = actor.position.x - player.position.x;
        if (role != Role::enemy_shot && ahead > 120 && ahead < nearest) {
            nearest = ahead;
            goal.y = actor.position.y;
        }
        const Vec away = player.position - (actor.position + actor.velocity * 0.12F);
        const float distance = std::max(length(away), 1.F);
        const float danger = 1 - (distance - actor.kind->radius) / wariness;
        if (danger > 0) dodge += away * (4 * danger * danger / distance);
    });
    // The pull grows with the distance and the dodge does not, so no wall of shots can keep it in a corner.
    const Vec wish = dodge * (2 / std::max(length(dodge), 2.F)) + (goal - player.position) * (1 / 60.F);
    return wish * (1 / std::max(length(wish), 1.F));
}

}  // namespace demo
