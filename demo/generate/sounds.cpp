#include "generate.hpp"
#include "tape.hpp"

namespace generate {

namespace {

Tape zap() {
    Tape tape{0.1F};
    tape.play(0, 0.1F, 1, 0, sweep(1900, 420, 0.025F, 0.03F));
    return tape;
}

Tape explosion(float seconds) {
    Tape tape{seconds};
    tape.play(0, seconds, 1, 0, hiss(0.02F / seconds, seconds / 4));
    tape.play(0, seconds, 0.4F, 0, hiss(0.5F, seconds / 14));
    tape.play(0, seconds, 0.9F, 0, sweep(170, 38, seconds / 9, seconds / 4));
    return tape;
}

Tape hurt() {
    Tape tape{0.35F};
    tape.play(0, 0.35F, 1, 0, sweep(760, 90, 0.1F, 0.13F));
    tape.play(0, 0.35F, 0.8F, 0, sweep(800, 99, 0.1F, 0.13F));
    tape.play(0, 0.2F, 0.5F, 0, hiss(0.3F, 0.05F));
    return tape;
}

}  // namespace

void record_sounds(const std::filesystem::path& content) {
    zap().save_wav(content / "sounds/zap.wav");
    explosion(0.45F).save_wav(content / "sounds/pop.wav");
    explosion(1.2F).save_wav(content / "sounds/boom.wav");
    hurt().save_wav(content / "sounds/hurt.wav");
}

}  // namespace generate
