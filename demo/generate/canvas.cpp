#include "canvas.hpp"

#include <png.h>
#include <stb_image_write.h>
#include <stb_perlin.h>

#include <algorithm>
#include <stdexcept>

namespace generate {

namespace {

float distance_to_segment(Vec point, Vec from, Vec to) {
    const Vec along = to - from;
    const float part = std::clamp(dot(point - from, along) / std::max(dot(along, along), 1e-6F), 0.0F, 1.0F);
    return length(point - from - along * part);
}

float coverage(float distance) {
    return std::clamp(0.5F - distance, 0.0F, 1.0F);
}

/// Fewer levels make a much smaller PNG.
unsigned char to_byte(float value, float levels) {
    return static_cast<unsigned char>(std::round(std::clamp(value, 0.0F, 1.0F) * levels) * 255 / levels);
}

}  // namespace

Colour mix(Colour from, Colour to, float amount) {
    return from * (1 - amount) + to * amount;
}

float ramp(float from, float to, float value) {
    const float part = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return part * part * (3 - 2 * part);
}

float noise(Vec at, float seed, int octaves) {
    return stb_perlin_fbm_noise3(at.x, at.y, seed + 0.37F, 2.03F, 0.54F, octaves);
}

Shape circle(Vec centre, float radius) {
    return [=](Vec at) { return length(at - centre) - radius; };
}

Shape ring(float radius, float half_width) {
    return [=](Vec at) { return std::abs(length(at) - radius) - half_width; };
}

Shape line(std::vector<Vec> points, float half_width) {
    return [points = std::move(points), half_width](Vec at) {
        float nearest = 1e9F;
        for (std::size_t i = 1; i < points.size(); ++i) {
            nearest = std::min(nearest, distance_to_segment(at, points[i - 1], points[i]));
        }
        return nearest - half_width;
    };
}

Shape polygon(std::vector<Vec> corners) {
    corners.push_back(corners.front());
    return [corners, edge = line(corners, 0)](Vec at) {
        bool inside = false;
        for (std::size_t i = 1; i < corners.size(); ++i) {
            const Vec a = corners[i - 1];
            const Vec b = corners[i];
            if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)) inside = !inside;
        }
        return inside ? -edge(at) : edge(at);
    };
}

Shape mirrored(Shape half) {
    return [half = std::move(half)](Vec at) { return half({at.x, std::abs(at.y)}); };
}

Shape hull(std::vector<Vec> lower_half) {
    for (std::size_t i = lower_half.size() - 2; i > 0; --i) lower_half.push_back({lower_half[i].x, -lower_half[i].y});
    return polygon(std::move(lower_half));
}

Shape radial(Shape one, int copies) {
    return [one = std::move(one), step = demo::tau / static_cast<float>(copies)](Vec at) {
        const float nearest = std::floor(angle_of(at) / step) * step;
        return std::min(one(rotated(at, -nearest)), one(rotated(at, -nearest - step)));
    };
}

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, Paint{{}, 0}) {}

void Canvas::shade(const std::function<Paint(Vec, Colour)>& paint) {
    auto pixel = pixels_.begin();
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x, ++pixel) {
            const Vec at = Vec{static_cast<float>(2 * x + 1 - width_), static_cast<float>(2 * y + 1 - height_)} * 0.5F;
            const Paint over = paint(at, pixel->colour);
            *pixel = {mix(pixel->colour, over.colour, over.alpha), pixel->alpha + (1 - pixel->alpha) * over.alpha};
        }
    }
}

void Canvas::fill(const Shape& shape, Colour colour, float alpha) {
    shade([&](Vec at, Colour) { return Paint{colour, coverage(shape(at)) * alpha}; });
}

void Canvas::glow(const Shape& shape, Colour colour, float reach, float alpha) {
    shade([&](Vec at, Colour) {
        const float near = std::clamp(1 - shape(at) / reach, 0.0F, 1.0F);
        return Paint{colour, near * near * near * alpha};
    });
}

void Canvas::lamp(const Shape& shape, Colour colour, float reach) {
    glow(shape, colour, reach, 0.85F);
    shade([&](Vec at, Colour) {
        const float distance = shape(at);
        return Paint{mix(colour, white, ramp(1, -std::max(reach / 5, 1.5F), distance)), coverage(distance)};
    });
}

void Canvas::plate(const Shape& shape, Colour colour, float bevel) {
    constexpr Colour shadow = rgb(0x04050c);
    constexpr Vec to_light{-0.45F, -0.89F};
    glow([&](Vec at) { return shape(at + to_light * 2); }, shadow, 7, 0.6F);
    fill([&](Vec at) { return shape(at) - 1.3F; }, shadow);
    shade([&](Vec at, Colour) {
        const float distance = shape(at);
        if (distance > 1) return Paint{{}, 0};
        const float facing = (shape(at + to_light * 0.6F) - shape(at - to_light * 0.6F)) / 1.2F;
        const float slope = coverage(-distance - bevel);
        const float sheen = 0.5F * dot(at, to_light) / static_cast<float>(height_);
        const Colour lit = colour * (0.88F + sheen + 0.42F * facing * slope);
        return Paint{mix(lit, white, 0.55F * ramp(-2.4F, -0.6F, distance) * ramp(0, 1, facing)), coverage(distance)};
    });
}

void Canvas::save(const std::filesystem::path& file) const {
    const bool jpeg = file.extension() == ".jpg";
    std::vector<unsigned char> bytes;
    for (const auto& [colour, alpha] : pixels_) {
        const unsigned char opacity = to_byte(alpha, 85);
        const Colour straight = opacity > 0 ? colour * (1 / alpha) : Colour{};
        for (const float part : {straight.r, straight.g, straight.b}) bytes.push_back(to_byte(part, jpeg ? 255 : 51));
        bytes.push_back(opacity);
    }
    std::filesystem::create_directories(file.parent_path());
    const std::string name = file.string();
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = width_;
    png.height = height_;
    png.format = PNG_FORMAT_RGBA;
    const int saved = jpeg ? stbi_write_jpg(name.c_str(), width_, height_, 4, bytes.data(), 90)
                           : png_image_write_to_file(&png, name.c_str(), 0, bytes.data(), 0, nullptr);
    if (saved == 0) throw std::runtime_error{"cannot write " + name};
}

}  // namespace generate
