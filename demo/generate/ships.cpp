#include "canvas.hpp"
#include "generate.hpp"

// Ships face right, as an angle of zero does, except the enemies, which are drawn as they fly.
namespace generate {

namespace {

constexpr Colour pearl = rgb(0xe9f0fb);
constexpr Colour steel = rgb(0x8593b3);
constexpr Colour slate = rgb(0x4b5478);
constexpr Colour iron = rgb(0x272b45);
constexpr Colour crimson = rgb(0xe02d55);
constexpr Colour violet = rgb(0x7a4be0);
constexpr Colour copper = rgb(0xf08a2c);
constexpr Colour cyan_light = rgb(0x2fd8ff);
constexpr Colour pink_light = rgb(0xff3d9a);
constexpr Colour amber_light = rgb(0xffa726);

Canvas player() {
    Canvas ship{208, 160};
    ship.plate(mirrored(polygon({{-30, 40}, {44, 40}, {56, 43}, {44, 47}, {-30, 47}})), steel, 2);
    ship.plate(mirrored(polygon({{26, 10}, {-24, 58}, {-72, 72}, {-52, 40}, {-60, 10}})), pearl, 5);
    ship.plate(mirrored(polygon({{-8, 42}, {-24, 58}, {-72, 72}, {-58, 49}})), rgb(0x1f7bf0), 3);
    ship.plate(mirrored(polygon({{-74, 12}, {-10, 12}, {2, 19}, {-14, 30}, {-68, 30}, {-74, 26}})), slate, 4);
    ship.plate(hull({{98, 0}, {74, 8}, {20, 17}, {-36, 18}, {-66, 8}, {-66, 0}}), pearl, 8);
    ship.plate(hull({{-8, 0}, {-20, 6}, {-80, 3}, {-80, 0}}), copper, 3);
    ship.plate(hull({{58, 0}, {42, 8}, {12, 9}, {2, 0}}), rgb(0x1257b8), 7);
    ship.lamp(line({{16, -3}, {42, -3}}, 1.2F), cyan_light, 9);
    ship.lamp(mirrored(line({{-77, 16}, {-77, 25}}, 3)), cyan_light, 16);
    ship.lamp(mirrored(line({{-56, 22}, {-22, 22}}, 1)), cyan_light, 6);
    return ship;
}

Canvas dart() {
    Canvas ship{128, 112};
    ship.plate(mirrored(polygon({{36, 6}, {44, 30}, {14, 46}, {-50, 36}, {0, 28}, {4, 6}})), crimson, 6);
    ship.plate(mirrored(polygon({{40, 8}, {50, 22}, {22, 26}, {10, 8}})), iron, 3);
    ship.plate(hull({{-40, 0}, {-10, 14}, {30, 14}, {46, 0}}), steel, 9);
    ship.lamp(line({{-10, 0}, {6, 0}}, 4.5F), amber_light, 14);
    ship.lamp(mirrored(circle({49, 14}, 3)), pink_light, 12);
    return ship;
}

Canvas spinner() {
    Canvas ship{160, 160};
    ship.plate(radial(polygon({{16, -16}, {52, -24}, {72, -2}, {64, 34}, {54, 6}, {18, 14}}), 3), violet, 6);
    ship.plate(ring(28, 8), steel, 5);
    ship.plate(circle({}, 20), iron, 3);
    ship.lamp(radial(line({{42, -11}, {52, -13}, {62, -1}}, 1.5F), 3), pink_light, 8);
    ship.lamp(circle({}, 11), pink_light, 24);
    return ship;
}

Canvas gunship() {
    Canvas ship{240, 200};
    ship.plate(mirrored(polygon({{-96, 50}, {0, 48}, {0, 64}, {-96, 61}})), steel, 4);
    ship.plate(mirrored(polygon({{-24, 10}, {70, 10}, {84, 62}, {4, 62}})), iron, 4);
    ship.plate(mirrored(polygon({{-56, 56}, {-34, 38}, {74, 38}, {100, 58}, {92, 88}, {6, 80}})), slate, 8);
    ship.plate(mirrored(polygon({{-10, 64}, {84, 64}, {92, 88}, {6, 80}})), copper, 4);
    ship.plate(hull({{-104, 0}, {-70, 22}, {10, 32}, {78, 24}, {92, 0}}), steel, 12);
    ship.plate(hull({{0, 0}, {20, 15}, {74, 12}, {80, 0}}), copper, 6);
    ship.plate(circle({-36, 0}, 17), iron, 4);
    ship.lamp(circle({-36, 0}, 9), amber_light, 22);
    ship.lamp(mirrored(line({{-24, 51}, {62, 51}}, 1.5F)), amber_light, 9);
    ship.lamp(mirrored(circle({-98, 55}, 3.5F)), amber_light, 14);
    return ship;
}

Canvas warden() {
    Canvas ship{520, 480};
    ship.plate(mirrored(polygon({{60, 20}, {190, 30}, {170, 150}, {30, 160}})), iron, 6);
    for (const float y : {62.0F, 88.0F}) {
        ship.plate(mirrored(polygon({{-130 + y, y}, {120, y - 2}, {120, y + 13}, {-130 + y, y + 11}})), steel, 4);
        ship.lamp(mirrored(circle({-132 + y, y + 5.5F}, 4)), pink_light, 16);
    }
    ship.plate(mirrored(polygon({{250, 228}, {96, 214}, {20, 170}, {150, 140}})), crimson, 10);
    ship.plate(mirrored(polygon({{-246, 104}, {-120, 170}, {40, 198}, {176, 176}, {216, 120}, {110, 96}, {-10, 124}})),
               slate, 15);
    ship.plate(mirrored(polygon({{-246, 104}, {-120, 170}, {-44, 183}, {-84, 118}})), crimson, 11);
    ship.plate(mirrored(polygon({{64, 132}, {114, 116}, {186, 130}, {164, 162}, {78, 172}})), steel, 7);
    for (const float x : {98.0F, 116.0F, 134.0F, 152.0F}) ship.fill(mirrored(line({{x, 134}, {x - 6, 156}}, 3)), iron);
    ship.plate(mirrored(polygon({{120, 28}, {226, 32}, {232, 68}, {140, 82}})), slate, 8);
    ship.plate(hull({{-150, 0}, {-96, 38}, {-20, 56}, {60, 78}, {150, 56}, {210, 16}, {210, 0}}), steel, 16);
    ship.plate(hull({{60, 0}, {84, 36}, {150, 28}, {244, 0}}), crimson, 13);
    ship.plate(hull({{-128, 0}, {-90, 20}, {-50, 24}, {-50, 0}}), iron, 5);
    ship.plate(radial(polygon({{40, -13}, {62, -9}, {62, 9}, {40, 13}}), 8), slate, 4);
    ship.plate(circle({}, 46), iron, 8);
    ship.lamp(ring(34, 1.5F), pink_light, 10);
    ship.lamp(circle({}, 21), pink_light, 52);
    ship.lamp(line({{-106, 0}, {-72, 0}}, 3), amber_light, 14);
    ship.lamp(mirrored(line({{-52, 142}, {2, 150}, {44, 150}}, 2.5F)), pink_light, 14);
    ship.lamp(mirrored(line({{233, 38}, {236, 62}}, 4)), amber_light, 20);
    return ship;
}

Canvas crown() {
    Canvas ship{440, 440};
    ship.plate(radial(polygon({{60, -9}, {150, -6}, {150, 6}, {60, 9}}), 12), iron, 3);
    ship.plate(ring(128, 15), slate, 8);
    ship.plate(radial(polygon({{100, 0}, {132, -30}, {160, -24}, {212, 0}, {160, 24}, {132, 30}}), 6), pearl, 13);
    ship.plate(radial(polygon({{124, 0}, {146, -11}, {182, 0}, {146, 11}}), 6), violet, 6);
    ship.plate(ring(70, 15), steel, 9);
    ship.plate(radial(polygon({{50, -13}, {94, -8}, {94, 8}, {50, 13}}), 6), violet, 5);
    ship.plate(circle({}, 54), iron, 8);
    ship.lamp(radial(circle(demo::heading(demo::tau / 12) * 128, 6), 6), cyan_light, 22);
    ship.lamp(ring(41, 1.5F), cyan_light, 10);
    ship.lamp(circle({}, 26), cyan_light, 60);
    return ship;
}

Canvas rock() {
    const auto height = [](Vec at) {
        const float radius = 58 + 17 * noise(at * 0.014F, 3, 3);
        return std::sqrt(std::max(radius * radius - dot(at, at), 0.0F)) * (1 + 0.11F * noise(at * 0.045F, 8, 3));
    };
    Canvas stone{144, 144};
    stone.shade([&](Vec at, Colour) {
        const float slope = height(at + Vec{0.6F, 0.8F}) - height(at - Vec{0.6F, 0.8F});
        const Colour lit = mix(rgb(0x0d1020), rgb(0xaab2c8), ramp(-1.6F, 4, slope));
        return Canvas::Paint{lit, ramp(0, 12, height(at))};
    });
    return stone;
}

}  // namespace

void draw_ships(const std::filesystem::path& content) {
    player().save(content / "ships/player.png");
    dart().save(content / "ships/dart.png");
    spinner().save(content / "ships/spinner.png");
    gunship().save(content / "ships/gunship.png");
    warden().save(content / "ships/warden.png");
    crown().save(content / "ships/crown.png");
    rock().save(content / "fx/rock.png");
}

}  // namespace generate
