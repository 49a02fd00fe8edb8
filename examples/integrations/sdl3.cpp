// Loads a texture, a sound and a stream for SDL3, with no window. Usage: sdl3_example demo/content
#include <larder/content.hpp>
#include <larder/integrations/sdl3.hpp>

#include <chrono>
#include <cstdio>

using namespace std::chrono_literals;

namespace {

larder::Result<void> show(SDL_Renderer* renderer, const char* folder) {
    larder::Assets assets;
    if (auto mounted = assets.mount(larder::open_folder(folder)); !mounted) return mounted.error();
    larder::sdl::add_texture_loader(assets, "*.png", renderer, SDL_LoadPNG_IO);
    larder::sdl::add_sound_loader(assets, "*.wav");

    const auto ship = assets.load<larder::sdl::Texture>("ships/player.png");
    do {
        assets.update({.budget = 2ms});
        SDL_RenderClear(renderer);
        if (ship.ready()) SDL_RenderTexture(renderer, ship->get(), nullptr, nullptr);
        SDL_RenderPresent(renderer);
    } while (ship.pending());
    if (ship.failed()) return ship.error();

    const auto zap = assets.load<larder::sdl::Sound>("sounds/zap.wav");
    if (auto loaded = assets.wait(zap); !loaded) return loaded;
    SDL_AudioStream* voice = SDL_CreateAudioStream(&zap->spec, &zap->spec);
    SDL_PutAudioStreamData(voice, zap->samples.data(), static_cast<int>(zap->samples.size()));
    SDL_DestroyAudioStream(voice);

    SDL_IOStream* music = larder::sdl::open_io(assets.open_stream("music/menu.ogg"));
    if (music == nullptr) return larder::Error{larder::ErrorCode::io, SDL_GetError()};
    std::printf("A ship %d pixels wide, a sound at %d Hz, and %d bytes of music\n", ship->width(), zap->spec.freq,
                static_cast<int>(SDL_GetIOSize(music)));
    SDL_CloseIO(music);
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    SDL_Surface* canvas = SDL_CreateSurface(208, 160, SDL_PIXELFORMAT_ARGB8888);
    SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(canvas);
    const larder::Result<void> shown = show(renderer, argv[1]);
    SDL_DestroyRenderer(renderer);
    SDL_DestroySurface(canvas);
    SDL_Quit();
    if (!shown) std::fprintf(stderr, "%s\n", shown.error().message().c_str());
    return shown ? 0 : 1;
}
