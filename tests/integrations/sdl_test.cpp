#define SDL_MAIN_HANDLED
#if LARDER_TEST_SDL == 2
#include <larder/integrations/sdl2.hpp>
#else
#include <larder/integrations/sdl3.hpp>
#endif

#include "integrations/memory_files.hpp"
#include "support/results.hpp"
#include "texture/pictures.hpp"

#include <array>
#include <atomic>
#include <cstring>
#include <thread>

namespace larder::test {
namespace {

using namespace std::chrono_literals;
using sdl::detail::Surface;

constexpr int canvas_size = 512;

#if LARDER_TEST_SDL == 2
constexpr auto load_bmp = SDL_LoadBMP_RW;
constexpr SDL_AudioFormat float_samples = AUDIO_F32SYS;
Surface new_canvas() {
    return Surface{SDL_CreateRGBSurfaceWithFormat(0, canvas_size, canvas_size, 32, SDL_PIXELFORMAT_ARGB8888)};
}
void copy_to_canvas(SDL_Renderer* renderer, SDL_Texture* texture) {
    SDL_RenderCopy(renderer, texture, nullptr, nullptr);
}
void make_transparent(SDL_Surface* surface) {
    SDL_SetColorKey(surface, SDL_TRUE, 0);
}
std::size_t io_read(sdl::Io* io, void* into, std::size_t size) {
    return SDL_RWread(io, into, 1, size);
}
constexpr auto io_seek = SDL_RWseek;
constexpr auto io_size = SDL_RWsize;
constexpr auto io_close = SDL_RWclose;
constexpr int from_start = RW_SEEK_SET, from_here = RW_SEEK_CUR, from_end = RW_SEEK_END;
#else
constexpr auto load_bmp = SDL_LoadBMP_IO;
constexpr SDL_AudioFormat float_samples = SDL_AUDIO_F32;
Surface new_canvas() {
    return Surface{SDL_CreateSurface(canvas_size, canvas_size, SDL_PIXELFORMAT_ARGB8888)};
}
void copy_to_canvas(SDL_Renderer* renderer, SDL_Texture* texture) {
    SDL_RenderTexture(renderer, texture, nullptr, nullptr);
}
void make_transparent(SDL_Surface* surface) {
    SDL_SetSurfaceColorKey(surface, true, 0);
}
std::size_t io_read(sdl::Io* io, void* into, std::size_t size) {
    return SDL_ReadIO(io, into, size);
}
constexpr auto io_seek = SDL_SeekIO;
constexpr auto io_size = SDL_GetIOSize;
constexpr auto io_close = SDL_CloseIO;
constexpr SDL_IOWhence from_start = SDL_IO_SEEK_SET, from_here = SDL_IO_SEEK_CUR, from_end = SDL_IO_SEEK_END;
#endif

std::string little_endian(std::size_t size, std::initializer_list<std::size_t> numbers) {
    std::string bytes;
    for (const std::size_t number : numbers) {
        for (std::size_t byte = 0; byte < size; ++byte) bytes += static_cast<char>(number >> (8 * byte));
    }
    return bytes;
}

/// A 24-bit square in which each pixel's colour is the number of its row, from the top.
std::string numbered_rows_bmp(std::size_t size) {
    std::string rows;
    for (std::size_t row = size; row-- > 0;) {
        for (std::size_t x = 0; x < size; ++x) rows += little_endian(3, {row});
    }
    return "BM" + little_endian(4, {54 + rows.size(), 0, 54, 40, size, size}) + little_endian(2, {1, 24}) +
           little_endian(4, {0, 0, 0, 0, 0, 0}) + rows;
}

/// 16-bit mono at 8 kHz, with every sample at half of full scale.
std::string constant_wav(std::size_t frames) {
    std::string samples;
    for (std::size_t frame = 0; frame < frames; ++frame) samples += little_endian(2, {16384});
    return "RIFF" + little_endian(4, {36 + samples.size()}) + "WAVEfmt " + little_endian(4, {16}) +
           little_endian(2, {1, 1}) + little_endian(4, {8000, 16000}) + little_endian(2, {2, 16}) + "data" +
           little_endian(4, {samples.size()}) + samples;
}

class SdlTest : public ::testing::Test {
protected:
    static void TearDownTestSuite() { SDL_Quit(); }

    Assets& start(AssetsOptions options = {.workers = 1}, sdl::ImageDecoder decode = load_bmp) {
        options.log = [](LogLevel, std::string_view) {};
        assets.emplace(std::move(options));
        EXPECT_TRUE(succeeded(assets->mount(memory_files({{"rows.bmp", numbered_rows_bmp(canvas_size)},
                                                          {"text.bmp", "not an image at all"},
                                                          {"empty.bmp", ""},
                                                          {"tone.wav", constant_wav(800)},
                                                          {"silence.wav", constant_wav(0)},
                                                          {"text.wav", "not a sound at all"},
                                                          {"digits.txt", "0123456789"},
                                                          {std::string{MemoryFiles::unreadable}, "lost"}}))));
        sdl::add_texture_loader(*assets, "*.bmp", renderer.get(), std::move(decode));
        return *assets;
    }

    /// The colour down the canvas's middle, after drawing the texture over magenta.
    std::vector<Uint32> draw(const sdl::Texture& texture) const {
        SDL_SetRenderDrawColor(renderer.get(), 255, 0, 255, 255);
        SDL_RenderClear(renderer.get());
        copy_to_canvas(renderer.get(), texture.get());
        SDL_RenderPresent(renderer.get());
        std::vector<Uint32> column(canvas_size);
        const auto* pixels = static_cast<const Uint32*>(canvas->pixels);
        for (int row = 0; row < canvas_size; ++row) column[row] = pixels[row * canvas_size + 256] & 0xffffffU;
        return column;
    }

    void expect_every_row(const sdl::Texture& texture) const {
        const std::vector<Uint32> column = draw(texture);
        for (Uint32 row = 0; row < canvas_size; ++row) ASSERT_EQ(column[row], row);
    }

    Surface canvas = new_canvas();
    std::unique_ptr<SDL_Renderer, sdl::detail::FreeWith<SDL_DestroyRenderer>> renderer{
        SDL_CreateSoftwareRenderer(canvas.get())};
    std::optional<Assets> assets;
};

/// Every look at this clock costs a whole budget.
AssetsOptions always_out_of_time() {
    return {.workers = 0, .clock = [now = std::make_shared<std::atomic<int>>()] { return ++*now * 1ms; }};
}

TEST_F(SdlTest, ATextureIsDecodedOnAWorkerAndDrawsItsPixels) {
    std::thread::id decoder;
    start({.workers = 1}, [&decoder](sdl::Io* io, bool close) {
        decoder = std::this_thread::get_id();
        return load_bmp(io, close);
    });
    const auto texture = assets->load<sdl::Texture>("rows.bmp");
    while (texture.pending()) assets->update();

    ASSERT_TRUE(texture.ready()) << texture.error().message();
    EXPECT_NE(decoder, std::this_thread::get_id());
    EXPECT_EQ(texture->width(), canvas_size);
    EXPECT_EQ(texture->height(), canvas_size);
    EXPECT_EQ(assets->stats().resident_bytes, std::uint64_t{4} * canvas_size * canvas_size);
    expect_every_row(*texture);
}

/// With that clock, the updates that touch a texture's memory before it is made: 1 MiB and a page, 64 KiB at a time.
#if defined(__GLIBC__) && defined(__LP64__)
constexpr int warming_updates = 17;
#else
constexpr int warming_updates = 0;
#endif

TEST_F(SdlTest, ALargeUploadSpreadsOverFrames) {
    const auto texture = start(always_out_of_time()).load<sdl::Texture>("rows.bmp");
    int updates = 0;
    for (; texture.pending(); ++updates) assets->update({.budget = 1ms});

    EXPECT_GE(updates, warming_updates + 4) << "1 MiB goes up in slices of 256 KiB";
    expect_every_row(*texture);
}

TEST_F(SdlTest, WithNoBudgetAnUploadTakesOneUpdate) {
    const auto texture = start({.workers = 0}).load<sdl::Texture>("rows.bmp");
    assets->update();
    EXPECT_TRUE(texture.ready());
}

TEST_F(SdlTest, DroppingAHalfUploadedTextureLeavesNothing) {
    auto texture = start(always_out_of_time()).load<sdl::Texture>("rows.bmp");
    for (int frame = 0; frame < warming_updates + 3; ++frame) assets->update({.budget = 1ms});
    ASSERT_TRUE(texture.pending());
    ASSERT_GT(assets->stats().decoded_bytes, 0U);

    texture.release();
    assets->update();
    EXPECT_EQ(assets->stats().decoded_bytes, 0U);
    EXPECT_EQ(assets->stats().resident, 0U);
}

#if LARDER_TEST_SDL == 2  // SDL3 does not count its allocations by default.
TEST_F(SdlTest, DroppingATextureAtAnyStepGivesSdlItsMemoryBack) {
    start(always_out_of_time());
    const auto drop_after = [&](int updates) {
        auto texture = assets->load<sdl::Texture>("rows.bmp");
        for (int frame = 0; frame < updates; ++frame) assets->update({.budget = 1ms});
        texture.release();
        assets->collect();
        return SDL_GetNumAllocations();
    };
    // SDL keeps a few blocks from its first texture on.
    const int at_rest = drop_after(100);
    for (int updates = 1; updates < warming_updates + 8; updates += 3)
        EXPECT_EQ(drop_after(updates), at_rest) << updates;
}
#endif

TEST_F(SdlTest, AColourKeyShowsWhatIsBehind) {
    start({}, [](sdl::Io* io, bool close) {
        SDL_Surface* image = load_bmp(io, close);
        make_transparent(image);
        return image;
    });
    const auto texture = assets->load<sdl::Texture>("rows.bmp");
    ASSERT_TRUE(succeeded(assets->wait(texture)));
    EXPECT_EQ(draw(*texture)[0], 0xff00ffU);
    EXPECT_EQ(draw(*texture)[200], 200U);
}

class SdlCookedTest : public SdlTest {
protected:
    /// The loader has no decoder, as in a game that ships only cooked pictures.
    Handle<sdl::Texture> load(std::string file) {
        assets.emplace(AssetsOptions{.log = [](LogLevel, std::string_view) {}});
        EXPECT_TRUE(succeeded(assets->mount(memory_files({{"picture.png", std::move(file)}}))));
        sdl::add_texture_loader(*assets, "*.png", renderer.get());
        auto texture = assets->load<sdl::Texture>("picture.png");
        static_cast<void>(assets->wait(texture));
        return texture;
    }
};

TEST_F(SdlCookedTest, ItDrawsAsItsSourceDoes) {
    const auto texture = load(ktx2_file(numbered_rows_bmp(canvas_size), {.mips = true}));
    ASSERT_TRUE(texture.ready()) << texture.error().message();
    expect_every_row(*texture);
    EXPECT_EQ(assets->stats().resident_bytes, std::uint64_t{4} * canvas_size * canvas_size);
    SDL_BlendMode blend = SDL_BLENDMODE_BLEND;
    SDL_GetTextureBlendMode(texture->get(), &blend);
    EXPECT_EQ(blend, SDL_BLENDMODE_NONE);
}

TEST_F(SdlCookedTest, EverySettingBlendsToTheSameColour) {
    const std::string source = tga_file(7, 5, [](int /*x*/, int /*y*/) { return Rgba{41, 200, 123, 128}; });
    for (int choice = 0; choice < 8; ++choice) {
        const auto texture = load(
            ktx2_file(source, {.bc = (choice & 1) != 0, .srgb = (choice & 2) != 0, .premultiply = (choice & 4) != 0}));
        ASSERT_TRUE(texture.ready()) << texture.error().message();
        EXPECT_EQ(texture->width(), 7);
        const Uint32 over_magenta = draw(*texture)[100];
        EXPECT_NEAR(over_magenta >> 16, 148, 3) << choice;
        EXPECT_NEAR((over_magenta >> 8) & 255, 100, 3) << choice;
        EXPECT_NEAR(over_magenta & 255, 189, 3) << choice;
    }
}

TEST_F(SdlCookedTest, ADamagedOrUncookedPictureFailsWithTheCause) {
    const std::string source = numbered_rows_bmp(8);
    EXPECT_EQ(load(source).error().message(), "picture.png: the picture is not cooked, and the loader has no decoder");
    EXPECT_EQ(load(ktx2_file(source).substr(0, 300)).error().message(),
              "picture.png: the KTX2 file is damaged: level 0 lies past its end");
}

TEST_F(SdlTest, BadFilesFailWithTheirNameAndTheCause) {
    sdl::add_sound_loader(start(), "*.wav");
    EXPECT_TRUE(failed_with(assets->wait(assets->load<sdl::Texture>("text.bmp")), ErrorCode::loader_failed,
                            "text.bmp: cannot decode the image: File is not a Windows BMP file"));
    EXPECT_TRUE(failed_with(assets->wait(assets->load<sdl::Texture>("empty.bmp")), ErrorCode::corrupt,
                            "empty.bmp: the file is empty"));
    EXPECT_TRUE(failed_with(assets->wait(assets->load<sdl::Sound>("text.wav")), ErrorCode::loader_failed,
                            "text.wav: cannot decode the sound"));
}

TEST_F(SdlTest, ARendererThatRefusesFailsTheTexture) {
    sdl::add_texture_loader(start(), "*.bmp", nullptr, load_bmp);
    EXPECT_TRUE(failed_with(assets->wait(assets->load<sdl::Texture>("rows.bmp")), ErrorCode::loader_failed,
                            "rows.bmp: cannot create the texture"));
}

TEST_F(SdlTest, ASoundKeepsItsOwnFormatAndOutlivesItsAsset) {
    sdl::add_sound_loader(start(), "*.wav");
    auto handle = assets->load<sdl::Sound>("tone.wav");
    ASSERT_TRUE(succeeded(assets->wait(handle)));
    const sdl::Sound sound = *handle;
    handle.release();
    assets.reset();

    EXPECT_EQ(sound.spec.freq, 8000);
    EXPECT_EQ(sound.spec.channels, 1);
    EXPECT_EQ(sound.samples.text(), constant_wav(800).substr(44));
}

TEST_F(SdlTest, ASoundIsConvertedToTheDevicesFormat) {
    SDL_AudioSpec device{};
    device.format = float_samples;
    device.channels = 2;
    device.freq = 16000;
    sdl::add_sound_loader(start(), "*.wav", {.convert_to = device});
    const auto sound = assets->load<sdl::Sound>("tone.wav");
    ASSERT_TRUE(succeeded(assets->wait(sound)));

    EXPECT_EQ(sound->spec.freq, 16000);
    ASSERT_EQ(sound->samples.size(), sizeof(float) * 2 * 1600);
    EXPECT_EQ(assets->stats().resident_bytes, sound->samples.size());
    float middle = 0;
    std::memcpy(&middle, sound->samples.data() + sound->samples.size() / 2, sizeof middle);
    EXPECT_NEAR(middle, 0.5, 0.02);

    const auto silence = assets->load<sdl::Sound>("silence.wav");
    ASSERT_TRUE(succeeded(assets->wait(silence)));
    EXPECT_TRUE(silence->samples.empty());
}

TEST_F(SdlTest, AStreamReadsAndSeeksAfterAssetsIsGone) {
    sdl::Io* io = sdl::open_io(start().open_stream("digits.txt"));
    ASSERT_NE(io, nullptr);
    assets.reset();
    const auto next = [io](std::size_t size) {
        std::string text(size, '?');
        return text.substr(0, io_read(io, text.data(), size));
    };

    EXPECT_EQ(io_size(io), 10);
    EXPECT_EQ(next(3), "012");
    EXPECT_EQ(io_seek(io, 2, from_here), 5);
    EXPECT_EQ(next(2), "56");
    EXPECT_EQ(io_seek(io, -2, from_end), 8);
    EXPECT_EQ(next(5), "89");
    EXPECT_EQ(next(5), "");
    EXPECT_EQ(io_seek(io, SDL_MAX_SINT64, from_here), 10);
    EXPECT_EQ(io_seek(io, 1, from_start), 1);
    EXPECT_EQ(io_seek(io, -2, from_here), -1);
    EXPECT_EQ(next(1), "1");
    io_close(io);
}

TEST_F(SdlTest, SdlsOwnDecodersReadFromAStream) {
    const Surface image{load_bmp(sdl::open_io(start().open_stream("rows.bmp")), true)};
    ASSERT_NE(image, nullptr) << SDL_GetError();
    EXPECT_EQ(image->h, canvas_size);
}

TEST_F(SdlTest, AStreamsFailuresBecomeSdlsError) {
    EXPECT_EQ(sdl::open_io(start().open_stream("absent.ogg")), nullptr);
    EXPECT_NE(std::strstr(SDL_GetError(), "absent.ogg"), nullptr) << SDL_GetError();

    sdl::Io* io = sdl::open_io(assets->open_stream(MemoryFiles::unreadable));
    ASSERT_NE(io, nullptr) << SDL_GetError();
    std::array<char, 4> into{};
    EXPECT_EQ(io_read(io, into.data(), into.size()), 0U);
    EXPECT_STREQ(SDL_GetError(), "unreadable.bin: the disk is gone");
    io_close(io);
}

}  // namespace
}  // namespace larder::test
