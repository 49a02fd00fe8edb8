#include "canvas.hpp"
#include "generate.hpp"

// Shots have their own colours. Particles are white, and their prefabs tint them.
namespace generate {

namespace {

Canvas orb(Colour colour) {
    Canvas shot{64, 64};
    shot.glow(circle({}, 6), colour, 26, 0.9F);
    shot.fill(circle({}, 11.5F), colour);
    shot.glow(circle({}, 6.5F), white, 6);
    return shot;
}

Canvas needle(Colour colour) {
    Canvas shot{96, 48};
    const Shape body = hull({{28, 0}, {20, 5.5F}, {8, 6.5F}, {-30, 0}});
    shot.glow(body, colour, 17, 0.75F);
    shot.glow([&](Vec at) { return body(at) + 3.2F; }, white, 4);
    return shot;
}

Canvas soft_light() {
    Canvas light{96, 96};
    light.glow(circle({}, 2), white, 46);
    return light;
}

Canvas shock_wave() {
    Canvas wave{160, 160};
    wave.shade([](Vec at, Colour) {
        const float part = length(at) / 78;
        return Canvas::Paint{white, std::pow(part, 9.0F) * ramp(1, 0.95F, part)};
    });
    return wave;
}

Canvas flame() {
    Canvas puff{80, 80};
    puff.shade([](Vec at, Colour) {
        const float density = ramp(38, 0, length(at)) * (0.75F + 0.9F * noise(at * 0.06F, 5, 3));
        return Canvas::Paint{white, ramp(0, 1.1F, density)};
    });
    return puff;
}

}  // namespace

void draw_effects(const std::filesystem::path& content) {
    orb(rgb(0xff2f92)).save(content / "shots/rose.png");
    orb(rgb(0x25c4ff)).save(content / "shots/ice.png");
    needle(rgb(0xffa01e)).save(content / "shots/amber.png");
    needle(rgb(0x35ffc0)).save(content / "shots/bolt.png");
    needle(white).save(content / "fx/spark.png");
    soft_light().save(content / "fx/glow.png");
    shock_wave().save(content / "fx/ring.png");
    flame().save(content / "fx/flame.png");
}

}  // namespace generate
