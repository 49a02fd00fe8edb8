#include "support/results.hpp"
#include "texture/fixture.hpp"

namespace larder::test {
namespace {

Result<ktx2::Texture> read_ktx2(std::string_view file) {
    return ktx2::read(Bytes::copy_of(file));
}

std::string with_words(std::string file, std::initializer_list<std::pair<std::size_t, std::uint32_t>> words) {
    for (const auto& [offset, word] : words) {
        for (std::size_t byte = 0; byte < 4; ++byte) file[offset + byte] = static_cast<char>(word >> (8 * byte));
    }
    return file;
}

Bytes decode_block(ktx2::Format format, std::string_view block) {
    return *ktx2::decode(format, {4, 4, Bytes::copy_of(block)});
}

TEST(Ktx2, TheFrozenFilesReadAsTheyDidWhenWritten) {
    const ktx2::Texture rgba = *read_ktx2(fixture("rgba.ktx2"));
    EXPECT_EQ(rgba.format, ktx2::Format::rgba8);
    EXPECT_EQ(rgba.swizzle, "rgba");
    ASSERT_EQ(rgba.levels.size(), 4U);
    for (int index = 0; index < 13 * 7; ++index) {
        ASSERT_EQ(pixel_at(rgba.levels[0].bytes, index), fixture_pixel(index % 13, index / 13));
    }

    const ktx2::Texture bc1 = *read_ktx2(fixture("bc1.ktx2"));
    EXPECT_EQ(bc1.format, ktx2::Format::bc1);
    EXPECT_EQ(bc1.swizzle, "rgb1");
    EXPECT_FALSE(bc1.srgb || bc1.premultiplied);

    const ktx2::Texture bc3 = *read_ktx2(fixture("bc3.ktx2"));
    EXPECT_EQ(bc3.format, ktx2::Format::bc3_srgb);
    EXPECT_TRUE(bc3.srgb && bc3.premultiplied);
    std::vector<std::array<std::size_t, 3>> levels;
    for (const ktx2::Level& level : bc3.levels) levels.push_back({level.width, level.height, level.bytes.size()});
    EXPECT_EQ(levels, (decltype(levels){{13, 7, 128}, {6, 3, 32}, {3, 1, 16}, {1, 1, 16}}));
}

TEST(Ktx2, LevelsAreViewsThatKeepTheFileAlive) {
    Bytes file = Bytes::copy_of(fixture("rgba.ktx2"));
    const std::byte* end = file.end();
    const ktx2::Texture texture = *ktx2::read(std::exchange(file, {}));
    EXPECT_EQ(texture.levels[0].bytes.end(), end);
    EXPECT_EQ(ktx2::decode(texture.format, texture.levels[0])->end(), end);
    EXPECT_EQ(pixel_at(texture.levels[0].bytes, 0), fixture_pixel(0, 0));
}

TEST(Ktx2, EveryTruncationIsRefused) {
    const std::string file = fixture("bc1.ktx2");
    for (std::size_t size = 0; size < file.size(); ++size) {
        const ErrorCode code = size < 12 ? ErrorCode::wrong_format : ErrorCode::corrupt;
        ASSERT_TRUE(failed_with(read_ktx2(file.substr(0, size)), code)) << size;
    }
}

TEST(Ktx2, EachWrongFieldIsNamed) {
    const auto with = [](std::size_t offset, std::uint32_t word) {
        return read_ktx2(with_words(fixture("bc1.ktx2"), {{offset, word}}));
    };
    EXPECT_TRUE(failed_with(read_ktx2(fixture("rgb.png")), ErrorCode::wrong_format, "[[cook]]"));
    EXPECT_TRUE(failed_with(with(12, 37), ErrorCode::corrupt, "does not fit its format"));
    EXPECT_TRUE(failed_with(with(20, 0), ErrorCode::corrupt, "width is zero"));
    EXPECT_TRUE(failed_with(with(20, 17), ErrorCode::corrupt, "level 0 has the wrong size"));
    EXPECT_TRUE(failed_with(with(24, 0xFFFFFFFF), ErrorCode::limit_exceeded, "65,536"));
    EXPECT_TRUE(failed_with(with(36, 2), ErrorCode::corrupt, "face"));
    EXPECT_TRUE(failed_with(with(40, 5), ErrorCode::corrupt, "more levels"));
    EXPECT_TRUE(failed_with(with(44, 2), ErrorCode::unsupported, "supercompressed"));
    EXPECT_TRUE(failed_with(with(52, 8), ErrorCode::corrupt, "no basic format descriptor"));
    EXPECT_TRUE(failed_with(with(60, 9), ErrorCode::corrupt, "metadata is cut short"));
    EXPECT_TRUE(failed_with(with(84, 0xFFFFFFFF), ErrorCode::corrupt, "level 0 lies past its end"));
}

TEST(Ktx2, AnotherToolsFormatIsReadButNotDecoded) {
    constexpr std::uint32_t bc7 = 145;
    const ktx2::Texture texture = *read_ktx2(with_words(fixture("bc3.ktx2"), {{12, bc7}}));
    EXPECT_EQ(texture.format, ktx2::Format{bc7});
    EXPECT_EQ(texture.levels[0].bytes.size(), 128U);
    EXPECT_TRUE(failed_with(ktx2::decode(texture.format, texture.levels[0]), ErrorCode::unsupported, "VkFormat 145"));
}

TEST(Ktx2, ALevelHoldsEveryLayerAndFace) {
    const std::string strip = ktx2_file(tga_file(2, 24, fixture_pixel));
    const ktx2::Texture cubes = *read_ktx2(with_words(strip, {{24, 2}, {32, 2}, {36, 6}}));
    EXPECT_EQ(cubes.layers, 2U);
    EXPECT_EQ(cubes.faces, 6U);
    EXPECT_EQ(cubes.levels[0].bytes.size(), 2U * 2 * 4 * 12);
    EXPECT_EQ(read_ktx2(with_words(strip, {{24, 3}, {28, 8}}))->depth, 8U);
}

TEST(Ktx2, BothPalettesOfEachBlockAreDecoded) {
    using namespace std::string_view_literals;
    // Red and blue, in either order, with a first row that uses each entry in turn.
    const Bytes four = decode_block(ktx2::Format::bc1, "\x00\xF8\x1F\x00\xE4\0\0\0"sv);
    EXPECT_EQ(pixel_at(four, 1), (Rgba{0, 0, 255, 255}));
    EXPECT_EQ(pixel_at(four, 2), (Rgba{170, 0, 85, 255}));
    EXPECT_EQ(pixel_at(four, 3), (Rgba{85, 0, 170, 255}));
    const Bytes three = decode_block(ktx2::Format::bc1, "\x1F\x00\x00\xF8\xE4\0\0\0"sv);
    EXPECT_EQ(pixel_at(three, 2), (Rgba{127, 0, 127, 255}));
    EXPECT_EQ(pixel_at(three, 3), (Rgba{0, 0, 0, 255}));

    const auto alphas = [](const std::string& ends) {
        const Bytes pixels = decode_block(ktx2::Format::bc3, ends + "\x88\xC6\xFA" + std::string(11, '\0'));
        std::vector<int> values;
        for (std::size_t index = 0; index < 8; ++index) values.push_back(pixel_at(pixels, index)[3]);
        return values;
    };
    EXPECT_EQ(alphas({80, 10}), (std::vector{80, 10, 70, 60, 50, 40, 30, 20}));
    EXPECT_EQ(alphas({10, 60}), (std::vector{10, 60, 20, 30, 40, 50, 0, 255}));
}

TEST(Ktx2, DecodingChecksALevelThatTheCallerMade) {
    EXPECT_TRUE(
        failed_with(ktx2::decode(ktx2::Format::bc1, {5, 4, Bytes::copy_of("8 bytes.")}), ErrorCode::invalid_argument));
    EXPECT_TRUE(failed_with(ktx2::decode(ktx2::Format::bc1, {65536, 65536}), ErrorCode::limit_exceeded));
}

}  // namespace
}  // namespace larder::test
