#include "canvas.hpp"
#include "generate.hpp"

#include <algorithm>
#include <random>

namespace generate {

namespace {

struct Nebula {
    Colour space;
    Colour cloud;
    Colour heart;
    Colour fringe;
    float seed;
    float tilt;  ///< Of the band that it lies along.
};

struct Planet {
    Vec centre;
    float radius;
    Colour dark_band;
    Colour light_band;
    Colour air;
    Vec sun;       ///< Towards the light, across the picture.
    float facing;  ///< How far the light is in front of the planet; negative makes a crescent.
};

constexpr int sky_width = 1440;
constexpr int sky_height = 720;

void paint_nebula(Canvas& sky, const Nebula& nebula) {
    sky.shade([&](Vec at, Colour) {
        const Vec place = at * 0.0019F;
        const Vec swirl{noise(place, nebula.seed + 1, 4), noise(place, nebula.seed + 2, 4)};
        const float band = ramp(470, 0, std::abs(rotated(at, nebula.tilt).y + 60 + swirl.x * 190));
        const float gas = band * (0.62F + 0.75F * noise(place * 1.5F + swirl * 0.55F, nebula.seed, 7));
        const float dust = ramp(-0.05F, 0.6F, noise(place * 2.6F + swirl * 0.5F, nebula.seed + 3, 6));
        const Colour light = nebula.cloud * ramp(-0.15F, 0.95F, gas) + nebula.heart * ramp(0.45F, 1.35F, gas) +
                             nebula.fringe * ramp(-0.3F, 0.9F, swirl.y + at.x * 0.0004F) * (0.35F + gas);
        return Canvas::Paint{nebula.space + light * (1 - 0.72F * dust)};
    });
}

/// At most one star in each cell of a grid.
void paint_stars(Canvas& sky, float cell, float size, float brightness) {
    sky.shade([&](Vec at, Colour under) {
        const Vec corner{std::floor(at.x / cell), std::floor(at.y / cell)};
        const auto seed = static_cast<std::uint32_t>((corner.x + 500) * 1000 + corner.y + 500);
        std::minstd_rand random{(seed * seed * 2654435761U) >> 3U};
        const auto next = [&] { return static_cast<float>(random() % 1000) / 1000; };
        const Vec star = (corner + Vec{0.15F + 0.7F * next(), 0.15F + 0.7F * next()}) * cell;
        const float distance = length(at - star) / size;
        const float shine = std::exp(-distance * distance) + 0.12F * ramp(7, 0, distance) / (1 + distance);
        const float strength = std::pow(next(), 3.0F) * brightness;
        return Canvas::Paint{under + mix(rgb(0xa8c8ff), rgb(0xffe6cc), next()) * (shine * strength)};
    });
}

void paint_planet(Canvas& sky, const Planet& planet) {
    sky.shade([&](Vec at, Colour under) {
        const Vec surface = (at - planet.centre) * (1 / planet.radius);
        const float out = length(surface);
        const float sunward = ramp(-0.55F, 1, dot(surface, planet.sun) / std::max(out, 0.01F));
        const float halo = 0.7F * std::exp((1 - out) * 55) + 0.3F * std::exp((1 - out) * 7);
        const Colour around = under + planet.air * (std::min(halo, 1.0F) * sunward);
        if (out > 1.01F) return Canvas::Paint{around};

        const float depth = std::sqrt(std::max(1 - out * out, 0.0F));
        const Vec tilted = rotated(surface, 0.32F);
        const float latitude = tilted.y - 0.22F * depth + 0.035F * noise(tilted * (6 / (1 + depth)), 11, 6);
        const Colour ground =
            mix(planet.dark_band, planet.light_band, ramp(-0.7F, 0.7F, noise({tilted.x * 0.4F, latitude * 6}, 12, 5)));
        const float day = ramp(-0.25F, 0.95F, dot(surface, planet.sun) + depth * planet.facing);
        const Colour globe = ground * (0.06F + 0.9F * day) + planet.air * (std::pow(1 - depth, 3.5F) * sunward);
        return Canvas::Paint{mix(around, globe, ramp(0.8F, -0.8F, (out - 1) * planet.radius))};
    });
}

void paint_rings(Canvas& sky, const Planet& planet) {
    sky.shade([&](Vec at, Colour) {
        const Vec tilted = rotated(at - planet.centre, 0.32F) * (1 / planet.radius);
        const float orbit = length(Vec{tilted.x, tilted.y / 0.22F});
        const float hidden = tilted.y < 0 ? ramp(1.004F, 0.996F, length(tilted)) : 0;
        const float grooves = ramp(-0.6F, 0.5F, noise({orbit * 7, 0.5F}, 14, 3));
        const float density = ramp(1.28F, 1.36F, orbit) * ramp(2.15F, 1.9F, orbit) * grooves;
        return Canvas::Paint{planet.light_band * (0.22F + 0.7F * ramp(1.1F, -1.4F, tilted.x)),
                             0.7F * density * (1 - hidden)};
    });
}

void paint_sun(Canvas& sky, Vec centre, Colour colour) {
    sky.shade([&](Vec at, Colour under) {
        const Vec away = at - centre;
        const float streak = std::exp(-std::abs(away.y) / 3.5F - std::abs(away.x) / 210);
        return Canvas::Paint{under + colour * (2.6F * std::exp(-length(away) / 24) +
                                               0.45F * std::exp(-length(away) / 140) + 0.8F * streak)};
    });
}

Canvas starfield(const Nebula& nebula) {
    Canvas sky{sky_width, sky_height};
    paint_nebula(sky, nebula);
    paint_stars(sky, 17, 0.7F, 0.6F);
    paint_stars(sky, 90, 1.2F, 1.6F);
    return sky;
}

Canvas cobalt_sky() {
    Canvas sky = starfield({rgb(0x040617), rgb(0x0c2c66), rgb(0x1f9fb0), rgb(0x38125c), 21, 0.3F});
    const Planet giant{{-270, 215}, 235, rgb(0x1a3f8f), rgb(0x8fd0ee), rgb(0x4fb4ff), {-0.5F, -0.86F}, 0.12F};
    paint_planet(sky, giant);
    paint_rings(sky, giant);
    paint_planet(sky, {{-20, -235}, 26, rgb(0x4c5580), rgb(0xb4bede), rgb(0x39508a), {-0.8F, -0.6F}, 0.2F});
    return sky;
}

Canvas ember_sky() {
    Canvas sky = starfield({rgb(0x0b0414), rgb(0x4f0f3c), rgb(0xc25a1e), rgb(0x1f1258), 40, -0.25F});
    const Planet giant{{-260, 760}, 640, rgb(0x40101e), rgb(0xc2583a), rgb(0xff7a45), {0.2F, -0.98F}, -0.95F};
    paint_planet(sky, giant);
    paint_sun(sky, giant.centre + giant.sun * (giant.radius + 2), rgb(0xffb070));
    return sky;
}

}  // namespace

void draw_skies(const std::filesystem::path& content) {
    cobalt_sky().save(content / "skies/cobalt.jpg");
    ember_sky().save(content / "skies/ember.jpg");
}

}  // namespace generate
