#pragma once

#include <filesystem>
#include <functional>
#include <vector>

namespace generate {

/// The sample at so many seconds after a note starts. It is called in order, so it may keep state.
using Voice = std::function<float(float seconds)>;

/// A loop of stereo audio: what runs past the end is heard at the start.
class Tape {
public:
    static constexpr int rate = 32000;

    explicit Tape(float seconds);

    /// `pan` is from -1 for left to 1 for right.
    void play(float start, float seconds, float volume, float pan, const Voice& voice);

    /// Both bring the loudest sample to just under full scale. The WAV is mono, at half the rate.
    void save_wav(const std::filesystem::path& file) const;
    void save_ogg(const std::filesystem::path& file) const;

private:
    float gain() const;

    std::vector<float> left_;
    std::vector<float> right_;
};

/// A sine whose pitch falls or rises from `from` towards `to` hertz, and that dies away.
Voice sweep(float from, float to, float glide, float decay);

/// Noise that dies away. `brightness` is from 0 for a rumble to 1 for a hiss.
Voice hiss(float brightness, float decay);

/// A sawtooth of a MIDI pitch, built from its harmonics so that it cannot alias. Higher ones fade by `mellowing`.
Voice saw(float pitch, float attack, float decay, float mellowing);

}  // namespace generate
