#include "tape.hpp"

#include "../game/vec.hpp"

#include <vorbis/vorbisenc.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <random>

namespace generate {

namespace {

using demo::tau;

std::size_t to_frames(float seconds) {
    return static_cast<std::size_t>(seconds * Tape::rate);
}

std::ofstream create(const std::filesystem::path& file) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream out{file, std::ios::binary};
    if (!out) throw std::runtime_error{"cannot write " + file.string()};
    out.exceptions(std::ios::failbit | std::ios::badbit);
    return out;
}

void put_numbers(std::ostream& out, int size, std::initializer_list<std::size_t> numbers) {
    for (const std::size_t number : numbers) {
        for (int byte = 0; byte < size; ++byte) out.put(static_cast<char>(number >> (8 * byte)));
    }
}

class OggWriter {
public:
    explicit OggWriter(const std::filesystem::path& file) : out_(create(file)) {
        constexpr float quality = -0.05F;
        vorbis_info_init(&info_);
        if (vorbis_encode_init_vbr(&info_, 2, Tape::rate, quality) != 0)
            throw std::runtime_error{"cannot start Vorbis"};
        vorbis_analysis_init(&encoder_, &info_);
        vorbis_block_init(&encoder_, &block_);
        ogg_stream_init(&stream_, 1);

        vorbis_comment comment{};
        ogg_packet headers[3];
        vorbis_analysis_headerout(&encoder_, &comment, &headers[0], &headers[1], &headers[2]);
        for (ogg_packet& header : headers) ogg_stream_packetin(&stream_, &header);
        write_pages(ogg_stream_flush);
    }
    OggWriter(const OggWriter&) = delete;
    OggWriter& operator=(const OggWriter&) = delete;
    ~OggWriter() {
        ogg_stream_clear(&stream_);
        vorbis_block_clear(&block_);
        vorbis_dsp_clear(&encoder_);
        vorbis_info_clear(&info_);
    }

    /// No frames end the file.
    void write(const float* left, const float* right, int frames, float gain) {
        float** channels = vorbis_analysis_buffer(&encoder_, frames);
        for (int i = 0; i < frames; ++i) {
            channels[0][i] = left[i] * gain;
            channels[1][i] = right[i] * gain;
        }
        vorbis_analysis_wrote(&encoder_, frames);
        while (vorbis_analysis_blockout(&encoder_, &block_) == 1) {
            ogg_packet packet;
            vorbis_analysis(&block_, &packet);
            ogg_stream_packetin(&stream_, &packet);
            write_pages(ogg_stream_pageout);
        }
    }

private:
    void write_pages(int (*next_page)(ogg_stream_state*, ogg_page*)) {
        for (ogg_page page; next_page(&stream_, &page) != 0;) {
            out_.write(reinterpret_cast<const char*>(page.header), page.header_len);
            out_.write(reinterpret_cast<const char*>(page.body), page.body_len);
        }
    }

    std::ofstream out_;
    vorbis_info info_{};
    vorbis_dsp_state encoder_{};
    vorbis_block block_{};
    ogg_stream_state stream_{};
};

}  // namespace

Tape::Tape(float seconds) : left_(to_frames(seconds)), right_(left_.size()) {}

void Tape::play(float start, float seconds, float volume, float pan, const Voice& voice) {
    constexpr float fade_out = 0.02F;
    for (std::size_t i = 0; i < to_frames(seconds); ++i) {
        const float time = static_cast<float>(i) / rate;
        const float sample = voice(time) * volume * std::min((seconds - time) / fade_out, 1.0F);
        const std::size_t frame = (to_frames(start) + i) % left_.size();
        left_[frame] += sample * (1 - pan);
        right_[frame] += sample * (1 + pan);
    }
}

float Tape::gain() const {
    float peak = 0;
    for (std::size_t i = 0; i < left_.size(); ++i) peak = std::max({peak, std::abs(left_[i]), std::abs(right_[i])});
    return 0.85F / peak;
}

void Tape::save_wav(const std::filesystem::path& file) const {
    const std::size_t frames = left_.size() / 2;
    std::ofstream out = create(file);
    put_numbers(out << "RIFF", 4, {36 + 2 * frames});
    put_numbers(out << "WAVEfmt ", 4, {16});
    put_numbers(out, 2, {1, 1});
    put_numbers(out, 4, {rate / 2, rate});
    put_numbers(out, 2, {2, 16});
    put_numbers(out << "data", 4, {2 * frames});
    const float scale = gain() * 32767 / 2;
    for (std::size_t i = 0; i < frames; ++i) {
        const auto sample = static_cast<std::int16_t>((left_[2 * i] + left_[2 * i + 1]) * scale);
        put_numbers(out, 2, {static_cast<std::uint16_t>(sample)});
    }
}

void Tape::save_ogg(const std::filesystem::path& file) const {
    constexpr std::size_t piece = 4096;
    const float scale = gain();
    OggWriter writer{file};
    for (std::size_t i = 0; i < left_.size(); i += piece) {
        writer.write(&left_[i], &right_[i], static_cast<int>(std::min(piece, left_.size() - i)), scale);
    }
    writer.write(nullptr, nullptr, 0, scale);
}

Voice sweep(float from, float to, float glide, float decay) {
    return [=](float time) {
        const float cycles = to * time + (from - to) * glide * (1 - std::exp(-time / glide));
        return std::sin(tau * cycles) * std::exp(-time / decay);
    };
}

Voice hiss(float brightness, float decay) {
    return [=, random = std::minstd_rand{}, smooth = 0.0F](float time) mutable {
        smooth += brightness * (static_cast<float>(random() % 2001) / 1000 - 1 - smooth);
        return smooth / std::sqrt(brightness) * std::exp(-time / decay);
    };
}

Voice saw(float pitch, float attack, float decay, float mellowing) {
    const float hertz = 440 * std::exp2((pitch - 69) / 12);
    const int harmonics = std::min(14, static_cast<int>(7000 / hertz));
    return [=](float time) {
        const float falloff = std::exp(-0.12F - time * mellowing);
        float sum = 0;
        float weight = 1;
        for (int harmonic = 1; harmonic <= harmonics; ++harmonic) {
            const auto multiple = static_cast<float>(harmonic);
            sum += weight * std::sin(tau * hertz * multiple * time) / multiple;
            weight *= falloff;
        }
        return sum * std::min(time / attack, 1.0F) * std::exp(-time / decay);
    };
}

}  // namespace generate
