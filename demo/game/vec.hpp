#pragma once

#include <cmath>
#include <numbers>

namespace demo {

inline constexpr float tau = 2 * std::numbers::pi_v<float>;

struct Vec {
    float x = 0;
    float y = 0;

    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator*(Vec a, float k) { return {a.x * k, a.y * k}; }
    Vec& operator+=(Vec other) { return *this = *this + other; }
};

/// The size of the playing field, in the units of every position.
inline constexpr Vec field{1280, 720};

inline float dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}
inline float length(Vec a) {
    return std::sqrt(dot(a, a));
}
inline float angle_of(Vec a) {
    return std::atan2(a.y, a.x);
}
inline Vec heading(float angle) {
    return {std::cos(angle), std::sin(angle)};
}
inline Vec rotated(Vec a, float angle) {
    const Vec turn = heading(angle);
    return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

}  // namespace demo
