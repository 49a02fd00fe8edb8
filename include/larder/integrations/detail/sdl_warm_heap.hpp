#pragma once

#include <larder/assets/loader.hpp>
#include <larder/integrations/detail/sdl_common.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>

namespace larder::sdl::detail {

/// SDL's software renderer allocates and clears a texture in one call, and on pages that are new to the process most
/// of that is page faults. This takes those faults ahead, within the budget, in a block of the texture's size. Freed
/// just before the texture is made, that block is the one that glibc gives to SDL.
class HeapWarmer {
public:
    /// Call with the same size until it gives true, and then make the texture at once.
    bool warm(std::size_t bytes, const FinishContext& frame) {
        const std::size_t size = bytes + page;  // SDL asks for a little more, to align the pixels.
        if (!block_) {
            const bool has_budget = frame.time_left() != (std::chrono::nanoseconds::max)();
            if (!has_budget || bytes <= smallest || size > largest) return true;
            // glibc maps a large block by itself, and unmaps it when it is freed, until one of that size has been.
            SDL_free(SDL_malloc(size));
            block_.reset(static_cast<std::byte*>(SDL_malloc(size)));
            if (!block_) return true;
        }
        while (touched_ < size) {
            const std::size_t end = (std::min)(size, touched_ + slice);
            for (; touched_ < end; touched_ += page) block_.get()[touched_] = {};
            if (frame.time_left().count() <= 0) return false;
        }
        block_.reset();
        return true;
    }

private:
    static constexpr std::size_t page = 4096;
    static constexpr std::size_t slice = 16 * page;
    static constexpr std::size_t smallest = 64 * page;
    // A larger block may go back to the system when it is freed, and warming it would be wasted.
#if defined(__GLIBC__) && defined(__LP64__)
    static constexpr std::size_t largest = std::size_t{31} << 20U;
#else
    static constexpr std::size_t largest = 0;
#endif

    std::unique_ptr<std::byte, FreeWith<SDL_free>> block_;
    std::size_t touched_ = 0;
};

}  // namespace larder::sdl::detail
