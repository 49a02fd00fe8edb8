#pragma once

#include <larder/core/result.hpp>

#include <SDL.h>

#include <filesystem>
#include <memory>

namespace demo {

/// A renderer the size of the field, on a window or in memory.
class Screen {
public:
    /// Fails if there is no display.
    static larder::Result<Screen> open_window();
    static larder::Result<Screen> open_in_memory();

    SDL_Renderer* renderer() const { return renderer_.get(); }
    bool has_window() const { return window_ != nullptr; }

    /// Writes what has been drawn to a screen in memory as a PNG.
    larder::Result<void> save(const std::filesystem::path& file) const;

private:
    Screen() = default;

    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> pixels_{nullptr, SDL_FreeSurface};
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{nullptr, SDL_DestroyRenderer};
};

}  // namespace demo
