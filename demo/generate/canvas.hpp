#pragma once

#include "../game/vec.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

// A small painter. A shape is its signed distance in pixels, negative inside, which gives smooth edges, bevels and
// glows from one description.
namespace generate {

using demo::Vec;

struct Colour {
    float r = 0;
    float g = 0;
    float b = 0;

    friend Colour operator+(Colour a, Colour c) { return {a.r + c.r, a.g + c.g, a.b + c.b}; }
    friend Colour operator*(Colour a, float k) { return {a.r * k, a.g * k, a.b * k}; }
};

constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<float>(hex >> 16U) / 255, static_cast<float>((hex >> 8U) & 255U) / 255,
            static_cast<float>(hex & 255U) / 255};
}
inline constexpr Colour white = rgb(0xffffff);

Colour mix(Colour from, Colour to, float amount);

/// Eases from 0 at `from` to 1 at `to`, which may be in either order.
float ramp(float from, float to, float value);

/// Fractal noise, roughly from -1 to 1.
float noise(Vec at, float seed, int octaves);

using Shape = std::function<float(Vec)>;

Shape circle(Vec centre, float radius);
Shape ring(float radius, float half_width);
Shape line(std::vector<Vec> points, float half_width);
Shape polygon(std::vector<Vec> corners);
/// With its reflection in the horizontal axis. Describe the half below the axis.
Shape mirrored(Shape half);
/// A polygon from its lower half, which starts and ends on the axis.
Shape hull(std::vector<Vec> lower_half);
/// Repeated around the origin. Describe the copy on the positive x axis.
Shape radial(Shape one, int copies);

/// The origin is the centre, and y points down.
class Canvas {
public:
    Canvas(int width, int height);

    struct Paint {
        Colour colour;
        float alpha = 1;
    };
    /// Paints over every pixel. The second argument is the colour that is there, times its alpha.
    void shade(const std::function<Paint(Vec, Colour)>& paint);

    void fill(const Shape& shape, Colour colour, float alpha = 1);
    void glow(const Shape& shape, Colour colour, float reach, float alpha = 1);
    /// A glow with a white-hot centre.
    void lamp(const Shape& shape, Colour colour, float reach);
    /// Bevelled metal, lit from the upper left, with a shadow on what is under it.
    void plate(const Shape& shape, Colour colour, float bevel);

    /// PNG or JPEG, by the extension.
    void save(const std::filesystem::path& file) const;

private:
    int width_;
    int height_;
    std::vector<Paint> pixels_;  ///< Colours are premultiplied.
};

}  // namespace generate
