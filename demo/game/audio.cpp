#include "audio.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace demo {

Audio::Audio(bool open_device) {
    if (!open_device) return;
    SDL_AudioSpec wanted = format();
    wanted.userdata = this;
    wanted.callback = [](void* self, Uint8* bytes, int size) {
        static_cast<Audio*>(self)->mix({reinterpret_cast<float*>(bytes), size / sizeof(float)});
    };
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (device_ == 0) std::fprintf(stderr, "Playing without sound: %s\n", SDL_GetError());
    SDL_PauseAudioDevice(device_, 0);
}

Audio::~Audio() {
    SDL_CloseAudioDevice(device_);
}

SDL_AudioSpec Audio::format() {
    SDL_AudioSpec spec{};
    spec.freq = 32000;
    spec.format = AUDIO_F32SYS;
    spec.channels = 2;
    spec.samples = 512;
    return spec;
}

void Audio::play(const larder::sdl::Sound& sound, float place) {
    const float right = std::clamp(place, 0.F, 1.F);
    SDL_LockAudioDevice(device_);
    Playing& nearest_its_end = *std::ranges::min_element(playing_, {}, [](Playing& one) { return one.rest.size(); });
    nearest_its_end = {sound.samples, {0.24F - 0.14F * right, 0.1F + 0.14F * right}};
    SDL_UnlockAudioDevice(device_);
}

void Audio::play(std::unique_ptr<Music> music) {
    SDL_LockAudioDevice(device_);
    std::swap(music_, music);
    SDL_UnlockAudioDevice(device_);
}

void Audio::stop() {
    play(nullptr);
    SDL_LockAudioDevice(device_);
    playing_ = {};
    SDL_UnlockAudioDevice(device_);
}

void Audio::mix(std::span<float> samples) {
    std::ranges::fill(samples, 0.F);
    if (music_) music_->render(samples);
    if (std::ranges::any_of(samples, [](float sample) { return sample != 0; })) music_samples_ += samples.size();
    for (float& sample : samples) sample *= 0.5F;

    for (Playing& sound : playing_) {
        const auto* next = reinterpret_cast<const float*>(sound.rest.data());
        const std::size_t count = std::min(samples.size(), sound.rest.size() / sizeof(float));
        for (std::size_t i = 0; i < count; ++i) samples[i] += next[i] * sound.volume[i % 2];
        sound.rest = sound.rest.slice(count * sizeof(float));
    }
    for (float& sample : samples) sample = std::clamp(sample, -1.F, 1.F);
}

double Audio::music_seconds() const {
    return static_cast<double>(music_samples_) / (format().freq * format().channels);
}

}  // namespace demo
