#include "support/results.hpp"
#include "texture/fixture.hpp"

#include <cmath>
#include <random>

namespace larder::test {
namespace {

ktx2::Texture cooked(std::string_view file, const TextureSettings& settings = {}) {
    return *ktx2::read(cook_file(file, settings)->ktx2);
}

Rgba opaque_fixture_pixel(int x, int y) {
    Rgba pixel = fixture_pixel(x, y);
    pixel[3] = 255;
    return pixel;
}

/// The largest difference in any channel between a level, decoded, and `expected(x, y)`.
template <class Colour>
int worst_error(const ktx2::Texture& texture, std::size_t number, const Colour& expected) {
    const ktx2::Level& level = texture.levels.at(number);
    const Bytes pixels = *ktx2::decode(texture.format, level);
    const auto width = static_cast<int>(level.width);
    int worst = 0;
    for (int index = 0; index < width * static_cast<int>(level.height); ++index) {
        const Rgba got = pixel_at(pixels, index), wanted = expected(index % width, index / width);
        for (int channel = 0; channel < 4; ++channel) worst = std::max(worst, std::abs(got[channel] - wanted[channel]));
    }
    return worst;
}

auto filled_with(Rgba colour) {
    return [colour](int /*x*/, int /*y*/) { return colour; };
}

/// The one pixel that two become.
Rgba average_of(Rgba left, Rgba right, TextureSettings settings) {
    settings.mips = true;
    const std::string file = tga_file(2, 1, [&](int x, int /*y*/) { return x == 0 ? left : right; });
    return pixel_at(cooked(file, settings).levels.at(1).bytes, 0);
}

TEST(TextureCooker, LosslessPixelsEqualTheSourcesInEveryFormat) {
    for (const char* name : {"rgba.png", "interlaced.png", "16_bits.png", "rle.tga", "rgba.bmp"}) {
        const ktx2::Texture texture = cooked(fixture(name));
        ASSERT_EQ(texture.format, ktx2::Format::rgba8) << name;
        ASSERT_EQ(texture.levels.size(), 1U) << name;
        ASSERT_EQ(texture.levels[0].bytes.size(), 13U * 7 * 4) << name;
        EXPECT_EQ(worst_error(texture, 0, fixture_pixel), 0) << name;
        EXPECT_EQ(texture.swizzle, "rgba") << name;
    }
    for (const char* name : {"rgb.png", "palette.png", "rgb.bmp", "top_down.bmp"}) {
        EXPECT_EQ(worst_error(cooked(fixture(name)), 0, opaque_fixture_pixel), 0) << name;
        EXPECT_EQ(cooked(fixture(name)).swizzle, "rgb1") << name;
    }
    for (const char* name : {"baseline.jpg", "progressive.jpg"}) {
        EXPECT_LE(worst_error(cooked(fixture(name)), 0, opaque_fixture_pixel), 4) << name;
    }
}

TEST(TextureCooker, AColourKeyAndAHiddenColourAreKept) {
    const ktx2::Texture keyed = cooked(fixture("colour_key.png"));
    EXPECT_EQ(keyed.swizzle, "rgba");
    EXPECT_EQ(pixel_at(keyed.levels[0].bytes, 0), (Rgba{0, 0, 250, 0}));
    EXPECT_EQ(pixel_at(keyed.levels[0].bytes, 1), opaque_fixture_pixel(1, 0));
}

TEST(TextureCooker, OnlyALossOfPrecisionThatWasNotAskedForIsAWarning) {
    EXPECT_EQ(cook_file(fixture("16_bits.png"))->warnings,
              std::vector<std::string>{"its 16 bits a channel are cut to 8"});
    EXPECT_TRUE(cook_file(fixture("16_bits.png"), {.bc = true})->warnings.empty());
    EXPECT_TRUE(cook_file(fixture("rgba.png"))->warnings.empty());
}

TEST(TextureCooker, BlocksDecodeToNearlyTheSource) {
    const auto solid = [](int x, int y) { return Rgba{x * 3, y * 5, 200 - x - y, 255}; };
    const ktx2::Texture bc1 = cooked(tga_file(67, 41, solid), {.bc = true});
    EXPECT_EQ(bc1.format, ktx2::Format::bc1);
    EXPECT_LE(worst_error(bc1, 0, solid), 10);

    const auto fading = [](int x, int y) { return Rgba{x * 3, y * 5, 200 - x - y, 255 - x * 2 - y}; };
    const ktx2::Texture bc3 = cooked(tga_file(67, 41, fading), {.bc = true});
    EXPECT_EQ(bc3.format, ktx2::Format::bc3);
    EXPECT_LE(worst_error(bc3, 0, fading), 10);

    const auto one_hole = [](int x, int y) { return Rgba{0, 0, 0, x == 66 && y == 40 ? 254 : 255}; };
    EXPECT_EQ(worst_error(cooked(tga_file(67, 41, one_hole), {.bc = true}), 0, one_hole), 0);
}

TEST(TextureCooker, MipsMixLightWhenSrgbAndNeverShowAHiddenColour) {
    const Rgba black{0, 0, 0, 255}, white{255, 255, 255, 255}, red{255, 0, 0, 255}, hidden_green{0, 255, 0, 0};
    EXPECT_NEAR(average_of(black, white, {})[0], 128, 1);
    EXPECT_NEAR(average_of(black, white, {.srgb = true})[0], 188, 1);
    EXPECT_EQ(average_of(red, hidden_green, {}), (Rgba{255, 0, 0, 128}));
    EXPECT_EQ(average_of(red, hidden_green, {.premultiply = true}), (Rgba{128, 0, 0, 128}));
    EXPECT_EQ(average_of(red, hidden_green, {.srgb = true, .premultiply = true}), (Rgba{188, 0, 0, 128}));
}

TEST(TextureCooker, PremultiplyingRoundsEveryColourAndAlphaToTheNearest) {
    const std::string file = tga_file(256, 256, [](int x, int y) { return Rgba{x, x, x, y}; });
    const auto plain = [](int x, int y) {
        const auto colour = static_cast<int>(std::lround(x * y / 255.0));
        return Rgba{colour, colour, colour, y};
    };
    EXPECT_EQ(worst_error(cooked(file, {.premultiply = true}), 0, plain), 0);
    const auto as_light = [](int x, int y) {
        const double light = (x <= 10 ? x / 255.0 / 12.92 : std::pow((x / 255.0 + 0.055) / 1.055, 2.4)) * y / 255;
        const double encoded = light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
        const auto colour = static_cast<int>(std::lround(encoded * 255));
        return Rgba{colour, colour, colour, y};
    };
    EXPECT_LE(worst_error(cooked(file, {.srgb = true, .premultiply = true}), 0, as_light), 1);
}

TEST(TextureCooker, MaxSizeKeepsTheProportionsAndNeverEnlarges) {
    const auto size_of = [](int width, int height, std::uint64_t max_size) {
        const ktx2::Texture texture = cooked(tga_file(width, height, fixture_pixel), {.max_size = max_size});
        return std::pair{texture.width, texture.height};
    };
    EXPECT_EQ(size_of(100, 30, 50), std::pair(50U, 15U));
    EXPECT_EQ(size_of(30, 100, 16), std::pair(5U, 16U));
    EXPECT_EQ(size_of(32768, 1, 1), std::pair(1U, 1U));
    EXPECT_EQ(size_of(100, 30, std::uint64_t{1} << 62), std::pair(100U, 30U));
}

TEST(TextureCooker, AFlatColourStaysFlatAtEverySizeAndLevel) {
    std::mt19937 random{13};
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    for (int round = 0; round < 150; ++round) {
        const int width = 1 + below(70), height = 1 + below(70);
        const auto flat = filled_with({below(256), below(256), below(256), below(2) == 0 ? 255 : 1 + below(255)});
        const TextureSettings settings{.bc = below(2) == 0,
                                       .mips = true,
                                       .srgb = below(2) == 0,
                                       .max_size = static_cast<std::uint64_t>(below(80))};
        const ktx2::Texture texture = cooked(tga_file(width, height, flat), settings);
        ASSERT_EQ(texture.levels.back().width * texture.levels.back().height, 1U);
        for (std::size_t level = 0; level < texture.levels.size(); ++level) {
            ASSERT_LE(worst_error(texture, level, flat), settings.bc ? 2 : 0)
                << "round " << round << ", level " << level;
        }
    }
}

// If a change to the cooker fails this, raise its revision too, or caches will go on serving the old bytes.
TEST(TextureCooker, TheBytesAreTheSameOnEveryPlatform) {
    const auto digest = [](std::string_view file, const TextureSettings& settings) {
        std::uint64_t hash = 0xCBF29CE484222325U;
        for (const char byte : ktx2_file(file, settings))
            hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3U;
        return hash;
    };
    const std::string noise =
        tga_file(101, 77, [](int x, int y) { return Rgba{x * x + y, x * y, x ^ y, x * 7 + y * y}; });
    EXPECT_EQ(digest(fixture("progressive.jpg"), {}), 16808419359524721022U);
    EXPECT_EQ(digest(noise, {.bc = true, .srgb = true, .premultiply = true}), 7632447461598796904U);
    EXPECT_EQ(digest(noise, {.bc = true, .mips = true, .max_size = 60}), 5885479928282539203U);
    EXPECT_EQ(digest(noise, {.mips = true, .srgb = true, .max_size = 60}), 645620589419901903U);
}

TEST(TextureCooker, ItStopsWhenCancelled) {
    EXPECT_TRUE(
        failed_with(internal::texture::cook_picture(Bytes::copy_of(fixture("rgb.png")), {}, [] { return true; }),
                    ErrorCode::cancelled));
}

}  // namespace
}  // namespace larder::test
