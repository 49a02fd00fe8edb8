#pragma once

#include "music.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <span>

namespace demo {

/// Mixes one piece of music and a few sounds, on SDL's audio thread.
class Audio {
public:
    /// Without a device, nothing plays unless `mix` is called.
    explicit Audio(bool open_device);
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;
    ~Audio();

    /// What the mixer makes, and what sounds must be converted to.
    static SDL_AudioSpec format();

    /// `place` is from 0 for the left to 1 for the right. The sound plays to its end even if its asset is freed.
    void play(const larder::sdl::Sound& sound, float place);

    /// Replaces the music. Null stops it.
    void play(std::unique_ptr<Music> music);

    /// Stops everything, and so lets go of every file.
    void stop();

    void mix(std::span<float> samples);

    /// How much music has been mixed that was not silence.
    double music_seconds() const;

private:
    struct Playing {
        larder::Bytes rest;
        std::array<float, 2> volume{};
    };

    SDL_AudioDeviceID device_ = 0;
    std::unique_ptr<Music> music_;
    std::array<Playing, 16> playing_;
    std::atomic<std::size_t> music_samples_ = 0;
};

}  // namespace demo
