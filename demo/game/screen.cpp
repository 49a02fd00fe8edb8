#include "screen.hpp"

#include "vec.hpp"

#include <stb_image_write.h>

#include <string_view>
#include <system_error>
#include <vector>

namespace demo {

namespace {

constexpr int screen_width = static_cast<int>(field.x);
constexpr int screen_height = static_cast<int>(field.y);

larder::Error sdl_error() {
    return {larder::ErrorCode::io, SDL_GetError()};
}

/// Where Linux has none, asking SDL makes Wayland's library print an error.
bool may_have_display() {
    return std::string_view{SDL_GetPlatform()} != "Linux" || SDL_getenv("DISPLAY") != nullptr ||
           SDL_getenv("WAYLAND_DISPLAY") != nullptr || SDL_getenv("SDL_VIDEODRIVER") != nullptr;
}

}  // namespace

larder::Result<Screen> Screen::open_window() {
    const larder::Error no_display{larder::ErrorCode::not_found, "there is no display"};
    if (!may_have_display()) return no_display;
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return sdl_error();
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy" || driver == "evdev") return no_display;
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    Screen screen;
    screen.window_.reset(SDL_CreateWindow("Afterglow, a Larder demo", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          screen_width, screen_height,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!screen.window_) return sdl_error();
    screen.renderer_.reset(SDL_CreateRenderer(screen.window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
    if (!screen.renderer_) return sdl_error();
    SDL_RenderSetLogicalSize(screen.renderer(), screen_width, screen_height);
    return screen;
}

larder::Result<Screen> Screen::open_in_memory() {
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    Screen screen;
    screen.pixels_.reset(SDL_CreateRGBSurfaceWithFormat(0, screen_width, screen_height, 32, SDL_PIXELFORMAT_RGB888));
    if (screen.pixels_) screen.renderer_.reset(SDL_CreateSoftwareRenderer(screen.pixels_.get()));
    if (!screen.renderer_) return sdl_error();
    return screen;
}

larder::Result<void> Screen::save(const std::filesystem::path& file) const {
    constexpr int pitch = screen_width * 3;
    std::vector<unsigned char> rgb(std::size_t{pitch} * screen_height);
    if (SDL_RenderReadPixels(renderer(), nullptr, SDL_PIXELFORMAT_RGB24, rgb.data(), pitch) != 0) return sdl_error();
    std::error_code shows_when_writing;
    std::filesystem::create_directories(file.parent_path(), shows_when_writing);
    if (stbi_write_png(file.string().c_str(), screen_width, screen_height, 3, rgb.data(), pitch) != 0) return {};
    return larder::Error{larder::ErrorCode::io, "cannot write the screenshot", file.string()};
}

}  // namespace demo
