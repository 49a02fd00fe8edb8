#pragma once

#include "actor.hpp"
#include "audio.hpp"

#include <random>
#include <vector>

namespace demo {

/// The rules: how actors move, fire and collide.
class Battle {
public:
    enum class Outcome { undecided, won, lost };

    /// How long the player cannot be hit again.
    static constexpr float mercy_seconds = 2;

    Battle(World& world, Audio& audio) : world_(world), audio_(audio) {}

    /// Call when a scene becomes active.
    void begin(larder::PoolId player);

    /// `steering` is at most one unit long.
    void step(float seconds, Vec steering);

    Outcome outcome() const { return outcome_; }
    const Actor* player() const { return world_.get(player_); }
    const Actor* boss() const { return world_.get(boss_); }

    int score = 0;
    bool player_can_lose = true;

private:
    void steer(float seconds, Vec steering);
    void emit(const Actor& source, const Emitter& emitter, float age_before);
    void fire(const Actor& source, const Emitter& emitter, float at_age);
    bool strikes_enemy(const Actor& shot, Vec from);
    bool strikes_player(const Actor& threat);
    void destroy(const Actor& actor, larder::PoolId id);
    void win();
    float random(float low, float high) { return std::uniform_real_distribution<float>{low, high}(dice_); }

    World& world_;
    Audio& audio_;
    std::minstd_rand dice_;
    Outcome outcome_ = Outcome::undecided;
    // Ids, not pointers: an actor may be gone by the time that it is next looked at.
    larder::PoolId player_;
    larder::PoolId boss_;
    std::vector<larder::PoolId> enemies_;
    std::vector<larder::PoolId> enemies_seen_;
};

}  // namespace demo
