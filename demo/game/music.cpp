#include "music.hpp"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#include <cstdio>
#include <utility>

namespace demo {

void Music::Close::operator()(stb_vorbis* decoder) const {
    stb_vorbis_close(decoder);
}

void Music::Close::operator()(SDL_AudioStream* converter) const {
    SDL_FreeAudioStream(converter);
}

Music::Music(larder::Stream file, const SDL_AudioSpec& output) : file_(std::move(file)), output_(output) {}

void Music::render(std::span<float> samples) {
    const int size = static_cast<int>(samples.size_bytes());
    while (!broken_ && (!converter_ || SDL_AudioStreamAvailable(converter_.get()) < size)) {
        const larder::Result<void> progress = decoder_ ? decode_some() : start();
        broken_ = !progress;
        if (broken_) std::fprintf(stderr, "cannot play the music: %s\n", progress.error().message().c_str());
    }
    if (!broken_) SDL_AudioStreamGet(converter_.get(), samples.data(), size);
}

larder::Result<void> Music::start() {
    file_.seek(0);
    unread_.clear();
    heard_ = false;
    int used = 0;
    for (int problem = VORBIS_need_more_data; !decoder_;) {
        const larder::Result<std::size_t> more = read_more();
        if (!more) return more.error();
        if (*more == 0 || problem != VORBIS_need_more_data) {
            return larder::Error{larder::ErrorCode::wrong_format, "it is not Ogg Vorbis"};
        }
        decoder_.reset(
            stb_vorbis_open_pushdata(unread_.data(), static_cast<int>(unread_.size()), &used, &problem, nullptr));
    }
    unread_.erase(unread_.begin(), unread_.begin() + used);
    if (converter_) return {};

    const stb_vorbis_info info = stb_vorbis_get_info(decoder_.get());
    converter_.reset(SDL_NewAudioStream(AUDIO_F32SYS, static_cast<Uint8>(info.channels),
                                        static_cast<int>(info.sample_rate), output_.format, output_.channels,
                                        output_.freq));
    if (!converter_) return larder::Error{larder::ErrorCode::unsupported, SDL_GetError()};
    return {};
}

larder::Result<void> Music::decode_some() {
    int channels = 0;
    int frames = 0;
    float** planes = nullptr;
    const int used = stb_vorbis_decode_frame_pushdata(decoder_.get(), unread_.data(), static_cast<int>(unread_.size()),
                                                      &channels, &planes, &frames);
    if (used == 0) {
        const larder::Result<std::size_t> more = read_more();
        if (!more) return more.error();
        if (*more > 0) return {};
        if (!heard_) return larder::Error{larder::ErrorCode::corrupt, "it has no samples"};
        decoder_.reset();  // The next call starts again.
        return {};
    }
    unread_.erase(unread_.begin(), unread_.begin() + used);
    if (frames == 0) return {};

    heard_ = true;
    interleaved_.clear();
    for (int frame = 0; frame < frames; ++frame) {
        for (int channel = 0; channel < channels; ++channel) interleaved_.push_back(planes[channel][frame]);
    }
    SDL_AudioStreamPut(converter_.get(), interleaved_.data(), static_cast<int>(std::span{interleaved_}.size_bytes()));
    return {};
}

larder::Result<std::size_t> Music::read_more() {
    const std::size_t kept = unread_.size();
    unread_.resize(kept + 4096);
    larder::Result<std::size_t> count = file_.read(std::as_writable_bytes(std::span{unread_}.subspan(kept)));
    unread_.resize(kept + (count ? *count : 0));
    return count;
}

}  // namespace demo
