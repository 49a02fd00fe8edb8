#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>

namespace larder::internal::texture {

struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    std::uint64_t area() const noexcept { return std::uint64_t{width} * height; }

    friend bool operator==(Size, Size) = default;
};

/// Red, green, blue and alpha, a byte each, in rows from the top.
struct Picture {
    struct Free {
        void operator()(void* memory) const noexcept { std::free(memory); }
    };

    Size size;
    std::unique_ptr<std::uint8_t, Free> pixels;  ///< Null if it could not be made.

    std::span<std::uint8_t> bytes() const noexcept { return {pixels.get(), static_cast<std::size_t>(size.area() * 4)}; }
};

}  // namespace larder::internal::texture
