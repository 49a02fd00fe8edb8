#include "generate.hpp"
#include "tape.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace generate {

namespace {

/// Pitches are steps of the natural minor scale, so every note is in key.
struct Song {
    float beats_per_minute;
    int key;                    ///< The MIDI pitch of the bass's first step.
    std::array<int, 4> chords;  ///< The root of each bar.
    int bars;
    /// Four bars of eighths, played over the second half: a digit is a step and `-` holds it. None means no drums.
    std::string_view melody;

    float beat() const { return 60 / beats_per_minute; }
    float pitch(int step, int octave) const {
        constexpr std::array minor{0, 2, 3, 5, 7, 8, 10};
        const int semitones = key + minor[step % 7] + 12 * (step / 7 + octave);
        return static_cast<float>(semitones);
    }
};

/// With echoes that bounce from side to side.
void play_echoing(Tape& tape, const Song& song, float start, float seconds, float volume, const Voice& voice) {
    for (const float pan : {0.0F, -0.7F, 0.7F}) {
        tape.play(start, seconds, volume, pan, voice);
        start += song.beat() * 0.75F;
        volume *= 0.36F;
    }
}

void play_harmony(Tape& tape, const Song& song, float start, int root) {
    for (const int step : {0, 2, 4}) {
        for (const float side : {-1.0F, 1.0F}) {
            const float detuned = song.pitch(root + step, 1) + side * 0.07F;
            tape.play(start, song.beat() * 4.2F, 0.06F, side * 0.6F, saw(detuned, 0.3F, 2.2F, 0.35F));
        }
    }
    constexpr std::array arpeggio{0, 4, 7, 9, 7, 4, 2, 4};
    const int notes = song.melody.empty() ? 8 : 16;
    for (int note = 0; note < notes; ++note) {
        const float time = start + song.beat() * 4 * static_cast<float>(note) / static_cast<float>(notes);
        play_echoing(tape, song, time, 0.4F, 0.1F, saw(song.pitch(root + arpeggio[note % 8], 2), 0.004F, 0.1F, 9));
    }
}

void play_rhythm(Tape& tape, const Song& song, float start, int root) {
    for (int eighth = 0; eighth < 8; ++eighth) {
        const float time = start + song.beat() * static_cast<float>(eighth) / 2;
        const bool off_beat = eighth % 2 == 1;
        tape.play(time, song.beat() * 0.48F, 0.3F, 0, saw(song.pitch(root, off_beat ? 0 : -1), 0.005F, 0.25F, 3));
        if (off_beat) tape.play(time, 0.08F, 0.1F, 0.3F, hiss(1, 0.018F));
        if (!off_beat) tape.play(time, 0.25F, 0.65F, 0, sweep(170, 46, 0.025F, 0.08F));
        if (eighth % 4 != 2) continue;
        tape.play(time, 0.25F, 0.3F, 0, hiss(0.6F, 0.06F));
        tape.play(time, 0.15F, 0.2F, 0, sweep(260, 180, 0.02F, 0.04F));
    }
}

void play_melody(Tape& tape, const Song& song, float start) {
    const float eighth = song.beat() / 2;
    for (std::size_t note = 0; note < song.melody.size();) {
        const std::size_t next = std::min(song.melody.find_first_not_of('-', note + 1), song.melody.size());
        play_echoing(tape, song, start + eighth * static_cast<float>(note), eighth * static_cast<float>(next - note),
                     0.17F, saw(song.pitch(song.melody[note] - '0', 3), 0.012F, 0.9F, 0.7F));
        note = next;
    }
}

Tape perform(const Song& song) {
    const float bar_length = song.beat() * 4;
    Tape tape{bar_length * static_cast<float>(song.bars)};
    for (int bar = 0; bar < song.bars; ++bar) {
        const float start = bar_length * static_cast<float>(bar);
        play_harmony(tape, song, start, song.chords[bar % 4]);
        if (song.melody.empty()) continue;
        play_rhythm(tape, song, start, song.chords[bar % 4]);
        if (bar % 4 == 0 && bar >= song.bars / 2) play_melody(tape, song, start);
    }
    return tape;
}

}  // namespace

void record_music(const std::filesystem::path& content) {
    perform({84, 45, {0, 5, 2, 6}, 4, ""}).save_ogg(content / "music/menu.ogg");
    perform({132, 45, {0, 5, 2, 6}, 16, "4--2-47-7--5-45-4--2-46-6--3-21-"}).save_ogg(content / "music/cobalt.ogg");
    perform({148, 43, {0, 3, 5, 4}, 16, "7-74-79-7--5-35-5-57-97-8--6-4--"}).save_ogg(content / "music/ember.ogg");
}

}  // namespace generate
