#include "painter.hpp"

#include "battle.hpp"

#include <algorithm>

namespace demo {

namespace {

SDL_Color blend(SDL_Color from, SDL_Color to, float amount) {
    const auto channel = [&](float a, float b) { return static_cast<Uint8>(a + (b - a) * amount); };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

void set_tint(SDL_Texture* texture, SDL_Color tint) {
    SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(texture, tint.a);
}

}  // namespace

void Painter::actors(const World& world) {
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);
    // The world goes pool by pool, so the sprites of one texture come together and SDL batches them.
    world.for_each([&](const Actor& actor) {
        for (const Sprite& sprite : actor.kind->sprites) layers_[sprite.layer].push_back({&actor, &sprite});
    });
    for (std::vector<Placed>& layer : layers_) {
        for (const Placed& placed : layer) draw(*placed.actor, *placed.sprite);
        layer.clear();
    }
}

void Painter::draw(const Actor& actor, const Sprite& sprite) const {
    // Looked up in every frame, so that a reloaded picture shows at once.
    const larder::sdl::Texture* image = sprite.image.get();
    if (image == nullptr) return;

    const float life = actor.age < actor.kind->lifetime ? actor.age / actor.kind->lifetime : 1;
    const float size = actor.size * (1 + (sprite.grow - 1) * life * (2 - life));
    const Vec extent{static_cast<float>(image->width()) * sprite.scale.x * size,
                     static_cast<float>(image->height()) * sprite.scale.y * size};
    const Vec corner = actor.position + rotated(sprite.offset, actor.angle) - extent * 0.5F;
    const SDL_FRect area{corner.x, corner.y, extent.x, extent.y};
    const float degrees = ((sprite.upright ? 0 : actor.angle) + sprite.spin * actor.age) * 360 / tau;

    SDL_Color tint = blend(sprite.tint, sprite.end_tint, life);
    const bool recovering = actor.kind->role == Role::player && actor.since_hit < Battle::mercy_seconds;
    if (recovering && std::sin(actor.since_hit * 30) < 0) tint.a /= 2;
    const auto copy = [&](SDL_BlendMode mode, SDL_Color colour) {
        SDL_SetTextureBlendMode(image->get(), mode);
        set_tint(image->get(), colour);
        SDL_RenderCopyExF(renderer_, image->get(), nullptr, &area, degrees, nullptr, SDL_FLIP_NONE);
    };
    copy(sprite.additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND, tint);
    if (actor.since_hit < 0.05F && !sprite.additive) copy(SDL_BLENDMODE_ADD, {255, 255, 255, 90});
}

void Painter::text(const larder::sdl::Texture* font, std::string_view words, Vec at, const Lettering& style) const {
    if (font == nullptr) return;
    // The sheet has ASCII from space to underscore, 16 to a row.
    const int cell_width = font->width() / 16;
    const int cell_height = font->height() / 4;
    const float advance = style.height * 0.75F;
    SDL_FRect area{at.x - advance * static_cast<float>(words.size()) * style.anchor, at.y - style.height / 2, advance,
                   style.height};
    set_tint(font->get(), style.colour);
    for (const char letter : words) {
        const int index = std::clamp(SDL_toupper(static_cast<unsigned char>(letter)) - ' ', 0, 63);
        const SDL_Rect cell{index % 16 * cell_width, index / 16 * cell_height, cell_width, cell_height};
        SDL_RenderCopyF(renderer_, font->get(), &cell, &area);
        area.x += advance;
    }
}

void Painter::box(const SDL_FRect& area, SDL_Color colour) const {
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectF(renderer_, &area);
}

}  // namespace demo
