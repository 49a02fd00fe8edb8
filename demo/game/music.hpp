#pragma once

#include <larder/integrations/sdl2.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

struct stb_vorbis;

namespace demo {

/// Plays an Ogg Vorbis file in a loop, reading a little at a time. One thread at a time.
class Music {
public:
    /// Reads nothing yet.
    Music(larder::Stream file, const SDL_AudioSpec& output);

    /// Writes the next samples. A file that cannot be decoded is reported once, and then writes none.
    void render(std::span<float> samples);

private:
    struct Close {
        void operator()(stb_vorbis* decoder) const;
        void operator()(SDL_AudioStream* converter) const;
    };

    larder::Result<void> start();
    larder::Result<void> decode_some();
    larder::Result<std::size_t> read_more();

    larder::Stream file_;
    SDL_AudioSpec output_;
    std::vector<unsigned char> unread_;
    std::vector<float> interleaved_;
    std::unique_ptr<stb_vorbis, Close> decoder_;
    std::unique_ptr<SDL_AudioStream, Close> converter_;
    bool heard_ = false;  ///< Since the start of this time through the file.
    bool broken_ = false;
};

}  // namespace demo
