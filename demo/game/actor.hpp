#pragma once

#include "vec.hpp"

#include <larder/integrations/sdl2.hpp>
#include <larder/scene.hpp>

#include <string>
#include <vector>

// Everything on the field is an actor: ships, shots, sparks, the sky, and the unseen sources of enemy waves.
// Angles are degrees in the files and radians here.
namespace demo {

inline constexpr int layer_count = 7;

struct Sprite {
    larder::Need<larder::sdl::Texture> image;
    Vec offset;
    Vec scale;
    float grow = 1;  ///< What the scale is multiplied by at the end of the actor's life.
    SDL_Color tint{};
    SDL_Color end_tint{};
    float spin = 0;  ///< Each second.
    bool upright = false;
    bool additive = false;
    int layer = 0;
};

/// Spawns volleys of another prefab. It serves as a gun, an exhaust, an explosion and a wave of enemies.
struct Emitter {
    std::string prefab;
    larder::Need<larder::sdl::Sound> sound;
    Vec offset;
    Vec area;  ///< Each is placed at random within this box.
    float start = 0;
    float stop = 0;
    float every = 0;
    int count = 1;
    float angle = 0;    ///< From the actor's own, or with `aimed` from the line to the player.
    float spread = 0;   ///< Shared evenly by a volley.
    float turn = 0;     ///< Each second.
    float scatter = 0;  ///< At random.
    float variety = 0;  ///< The part of its speed and size that each may lose at random.
    bool aimed = false;
};

enum class Role { scenery, player, enemy, boss, player_shot, enemy_shot };

/// What a prefab says. Its actors share one copy.
struct Kind {
    Role role = Role::scenery;
    Vec position;
    float angle = 0;
    float speed = 0;
    float drag = 0;
    float sway = 0;    ///< The greatest speed of its weaving up and down.
    float park_x = 0;  ///< Coming from the right, it slows to a stop here.
    float radius = 0;
    float lifetime = 0;
    int health = 0;
    int score = 0;
    std::string remains;  ///< The prefab that it leaves when it is destroyed.
    std::vector<Sprite> sprites;
    std::vector<Emitter> emitters;
};

struct Actor {
    const Kind* kind = nullptr;
    Vec position;
    Vec velocity;
    float angle = 0;
    float size = 1;
    float age = 0;
    float since_hit = 60;
    int health = 0;
};

/// Tells the world how to make actors from prefabs. Only `prepare` reads JSON, once for each prefab.
struct ActorAdapter {
    static Kind prepare(const larder::Prefab& prefab);
    static Actor create(const Kind& kind);
    static void reset(Actor& actor, const Kind& kind) { actor = create(kind); }
};

using World = larder::World<ActorAdapter>;

}  // namespace demo
