#include "actor.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <limits>
#include <string_view>

namespace demo {

namespace {

using larder::Component;

constexpr float never = std::numeric_limits<float>::infinity();

float read_angle(const Component& from, std::string_view name) {
    return from.get(name, 0.F) * tau / 360;
}

Vec read_offset(const Component& from) {
    return {from.get("x", 0.F), from.get("y", 0.F)};
}

SDL_Color read_colour(const Component& from, std::string_view name, SDL_Color fallback) {
    std::string text = from.get(name, "");
    if (text.empty()) return fallback;
    if (text.size() == 7) text += "ff";
    Uint32 rgba = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 9 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgba, 16).ptr != end) {
        from.reject(name, "a colour such as #ff8000 or #ff800080");
    }
    const auto channel = [&](unsigned shift) { return static_cast<Uint8>(rgba >> shift); };
    return {channel(24), channel(16), channel(8), channel(0)};
}

Role read_role(const Component& body) {
    constexpr std::array<std::string_view, 6> names{"scenery", "player", "enemy", "boss", "player_shot", "enemy_shot"};
    const auto index = std::ranges::find(names, body.get("role", "scenery")) - names.begin();
    if (index < std::ssize(names)) return static_cast<Role>(index);
    body.reject("role", "scenery, player, enemy, boss, player_shot or enemy_shot");
    return Role::scenery;
}

Sprite read_sprite(const Component& from) {
    const float scale = from.get("scale", 0.5F);  // The pictures have two pixels to a unit.
    const SDL_Color tint = read_colour(from, "tint", {255, 255, 255, 255});
    const int layer = from.get("layer", 3);
    if (layer < 0 || layer >= layer_count) from.reject("layer", "a layer from 0 to 6");
    return {.image = from.need<larder::sdl::Texture>("image"),
            .offset = read_offset(from),
            .scale = {scale * from.get("stretch", 1.F), scale},
            .grow = from.get("grow", 1.F),
            .tint = tint,
            .end_tint = read_colour(from, "end_tint", tint),
            .spin = read_angle(from, "spin"),
            .upright = from.get("upright", false),
            .additive = from.get("additive", false),
            .layer = layer};
}

Emitter read_emitter(const Component& from) {
    const float start = from.get("start", 0.F);
    const float every = from.get("every", 0.F);
    if (every != 0 && every < 0.001F) from.reject("every", "at least 0.001 seconds");
    // With no period it fires once.
    return {.prefab = from.address("prefab"),
            .sound = from.need<larder::sdl::Sound>("sound"),
            .offset = read_offset(from),
            .area = {from.get("width", 0.F), from.get("height", 0.F)},
            .start = start,
            .stop = every == 0 ? start : from.get("stop", never),
            .every = every == 0 ? 1 : every,
            .count = from.get("count", 1),
            .angle = read_angle(from, "angle"),
            .spread = read_angle(from, "spread"),
            .turn = read_angle(from, "turn"),
            .scatter = read_angle(from, "scatter"),
            .variety = from.get("variety", 0.F),
            .aimed = from.get("aimed", false)};
}

}  // namespace

Kind ActorAdapter::prepare(const larder::Prefab& prefab) {
    const Component& body = prefab.component("Body");
    const Component& hull = prefab.component("Hull");
    Kind kind{.role = read_role(body),
              .position = read_offset(body),
              .angle = read_angle(body, "angle"),
              .speed = body.get("speed", 0.F),
              .drag = body.get("drag", 0.F),
              .sway = body.get("sway", 0.F),
              .park_x = body.get("park_x", -never),
              .radius = body.get("radius", 0.F),
              .lifetime = std::chrono::duration<float>{prefab.pool().lifetime.nanoseconds()}.count(),
              .health = hull.get("health", 1),
              .score = hull.get("score", 0),
              .remains = hull.address("remains"),
              .sprites = {},
              .emitters = {}};
    for (const larder::PrefabNode& node : prefab.nodes()) {
        if (const Component& sprite = node.component("Sprite")) kind.sprites.push_back(read_sprite(sprite));
        if (const Component& emitter = node.component("Emitter")) kind.emitters.push_back(read_emitter(emitter));
    }
    return kind;
}

Actor ActorAdapter::create(const Kind& kind) {
    return {.kind = &kind,
            .position = kind.position,
            .velocity = heading(kind.angle) * kind.speed,
            .angle = kind.angle,
            .health = kind.health};
}

}  // namespace demo
