#include "battle.hpp"

#include <algorithm>
#include <chrono>

namespace demo {

namespace {

void move(Actor& actor, float seconds) {
    const Kind& kind = *actor.kind;
    actor.age += seconds;
    actor.since_hit += seconds;
    if (kind.drag > 0) actor.velocity = actor.velocity * std::exp(-kind.drag * seconds);
    Vec velocity = actor.velocity;
    velocity.x = std::max(velocity.x, (kind.park_x - actor.position.x) * 1.5F);
    if (kind.sway != 0) velocity.y += kind.sway * std::cos(actor.age * 1.3F);
    actor.position += velocity * seconds;
}

bool has_left_the_field(const Actor& actor) {
    const float margin = 60 + actor.kind->radius * 2;
    const auto gone = [&](float at, float speed, float size) {
        return (at < -margin && speed < 0) || (at > size + margin && speed > 0);
    };
    return gone(actor.position.x, actor.velocity.x, field.x) || gone(actor.position.y, actor.velocity.y, field.y);
}

/// The whole path counts, so that a fast shot cannot jump over a ship.
float distance_to_path(Vec point, Vec from, Vec to) {
    const Vec path = to - from;
    const float along = std::clamp(dot(point - from, path) / std::max(dot(path, path), 1e-6F), 0.F, 1.F);
    return length(point - (from + path * along));
}

}  // namespace

void Battle::begin(larder::PoolId player) {
    player_ = player;
    outcome_ = Outcome::undecided;
    dice_.seed();
}

void Battle::step(float seconds, Vec steering) {
    steer(seconds, steering);
    std::swap(enemies_, enemies_seen_);
    enemies_seen_.clear();

    // The loop may spawn and despawn as it goes.
    world_.for_each([&](Actor& actor, larder::PoolId id) {
        const Vec from = actor.position;
        const float age_before = actor.age;
        move(actor, seconds);
        for (const Emitter& emitter : actor.kind->emitters) emit(actor, emitter, age_before);

        const Role role = actor.kind->role;
        if (role == Role::boss) boss_ = id;
        if (role == Role::enemy || role == Role::boss) {
            enemies_seen_.push_back(id);
            strikes_player(actor);
        }
        if (actor.health <= 0 || (role == Role::player_shot && strikes_enemy(actor, from)) ||
            (role == Role::enemy_shot && strikes_player(actor))) {
            destroy(actor, id);
        } else if (has_left_the_field(actor)) {
            world_.despawn(id);
        }
    });
    world_.advance(std::chrono::duration<float>{seconds});  // Despawns whatever has outlived its prefab's lifetime.
}

void Battle::steer(float seconds, Vec steering) {
    Actor* ship = world_.get(player_);
    if (ship == nullptr) return;
    constexpr float top_speed = 430;
    constexpr float edge = 30;
    const float response = 1 - std::exp(-16 * seconds);
    ship->velocity += (steering * top_speed - ship->velocity) * response;
    ship->position = {std::clamp(ship->position.x, edge, field.x - edge),
                      std::clamp(ship->position.y, edge, field.y - edge)};
    ship->angle = ship->velocity.y / top_speed * 0.09F;
}

void Battle::emit(const Actor& source, const Emitter& emitter, float age_before) {
    // Counting volleys from the age keeps the rate the same at any frame rate, with no timer to store.
    const auto volleys_by = [&](float age) {
        if (age <= emitter.start) return 0;
        return 1 + static_cast<int>((std::min(age, emitter.stop) - emitter.start) / emitter.every);
    };
    for (int volley = volleys_by(age_before), end = volleys_by(source.age); volley < end; ++volley) {
        fire(source, emitter, emitter.start + static_cast<float>(volley) * emitter.every);
    }
}

void Battle::fire(const Actor& source, const Emitter& emitter, float at_age) {
    const Vec muzzle = source.position + rotated(emitter.offset, source.angle);
    const Actor* target = emitter.aimed ? player() : nullptr;
    const float middle = (target != nullptr ? angle_of(target->position - muzzle) : source.angle) + emitter.angle +
                         emitter.turn * at_age;
    if (emitter.sound) audio_.play(*emitter.sound, muzzle.x / field.x);

    for (int index = 0; index < emitter.count; ++index) {
        const larder::Spawn<Actor> spawned = world_.spawn(emitter.prefab);
        if (!spawned) return;  // Its pool is full.
        Actor& actor = *spawned;
        const float place = (static_cast<float>(index) + 0.5F) / static_cast<float>(emitter.count) - 0.5F;
        const float share = 1 - random(0, emitter.variety);
        actor.angle = middle + emitter.spread * place + emitter.scatter * random(-0.5F, 0.5F);
        actor.velocity = heading(actor.angle) * (actor.kind->speed * share);
        actor.size = share;
        actor.position = muzzle + Vec{emitter.area.x * random(-0.5F, 0.5F), emitter.area.y * random(-0.5F, 0.5F)} +
                         actor.velocity * (source.age - at_age);
    }
}

bool Battle::strikes_enemy(const Actor& shot, Vec from) {
    for (const larder::PoolId id : enemies_) {
        Actor* enemy = world_.get(id);
        if (enemy == nullptr || enemy->position.x > field.x) continue;
        if (distance_to_path(enemy->position, from, shot.position) > enemy->kind->radius + shot.kind->radius) continue;
        --enemy->health;
        enemy->since_hit = 0;
        return true;
    }
    return false;
}

bool Battle::strikes_player(const Actor& threat) {
    Actor* ship = world_.get(player_);
    if (ship == nullptr || ship->since_hit < mercy_seconds || outcome_ != Outcome::undecided) return false;
    if (length(ship->position - threat.position) > ship->kind->radius + threat.kind->radius) return false;
    if (player_can_lose || ship->health > 1) --ship->health;
    ship->since_hit = 0;
    if (const auto flash = world_.spawn("fx/shield.prefab")) flash->position = ship->position;
    return true;
}

void Battle::destroy(const Actor& actor, larder::PoolId id) {
    const Kind& kind = *actor.kind;
    score += kind.score;
    if (!kind.remains.empty()) {
        if (const auto remains = world_.spawn(kind.remains)) remains->position = actor.position;
    }
    if (outcome_ == Outcome::undecided && kind.role == Role::player) outcome_ = Outcome::lost;
    if (outcome_ == Outcome::undecided && kind.role == Role::boss) win();
    world_.despawn(id);
}

void Battle::win() {
    outcome_ = Outcome::won;
    world_.for_each([](Actor& actor) {
        if (actor.kind->role == Role::enemy || actor.kind->role == Role::enemy_shot) actor.health = 0;
    });
}

}  // namespace demo
