#include "support/results.hpp"
#include "texture/fixture.hpp"

namespace larder::test {
namespace {

std::string tga_header(int width, int height) {
    std::string header = tga_file(1, 1, fixture_pixel);
    header.replace(12, 4,
                   {static_cast<char>(width), static_cast<char>(width >> 8), static_cast<char>(height),
                    static_cast<char>(height >> 8)});
    return header;
}

TEST(BadPictures, EveryTruncationOfEveryFormatIsRefused) {
    for (const char* name : {"rgba.png", "baseline.jpg", "progressive.jpg", "rle.tga", "rgba.bmp"}) {
        const std::string file = fixture(name);
        for (std::size_t size = 0; size < file.size(); ++size) {
            ASSERT_FALSE(cook_file(file.substr(0, size))) << name << " cut to " << size;
        }
        EXPECT_TRUE(failed_with(cook_file(file.substr(0, file.size() - 20)), ErrorCode::corrupt, "cut short")) << name;
    }
    const std::string plain = tga_file(40, 9, fixture_pixel);
    EXPECT_TRUE(failed_with(cook_file(plain.substr(0, plain.size() - 1)), ErrorCode::corrupt,
                            "the TGA is damaged: it is cut short"));
}

TEST(BadPictures, NoFlippedBitInAPngChangesItsPixels) {
    const std::string file = fixture("colour_key.png"), product = ktx2_file(file);
    for (std::size_t bit = 0; bit < file.size() * 8; ++bit) {
        std::string flipped = file;
        flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
        const auto outcome = cook_file(flipped);
        ASSERT_TRUE(!outcome || outcome->ktx2.text() == product) << "byte " << bit / 8;
    }
    std::string flipped = file;
    flipped[file.find("IDAT") + 9] ^= 1;
    EXPECT_TRUE(failed_with(cook_file(flipped), ErrorCode::corrupt, "its IDAT chunk fails its checksum"));
}

TEST(BadPictures, AJpegTableThatWouldOverrunTheDecoderIsRefused) {
    std::string file = fixture("progressive.jpg");
    file.replace(file.rfind("\xFF\xC4") + 19, 2, "\xFF\xFF");
    EXPECT_TRUE(failed_with(cook_file(file), ErrorCode::corrupt, "a Huffman table is malformed"));
}

TEST(BadPictures, AnEnormousOneIsRefusedFromItsHeader) {
    EXPECT_TRUE(
        failed_with(cook_file(tga_header(32769, 1)), ErrorCode::limit_exceeded, "32769 x 1 pixels; the limits"));
    EXPECT_TRUE(failed_with(cook_file(tga_header(16384, 16385)), ErrorCode::limit_exceeded, "16384 x 16385"));
    EXPECT_TRUE(failed_with(cook_file(fixture("enormous.png")), ErrorCode::limit_exceeded, "the limits are"));
    EXPECT_TRUE(failed_with(cook_file(tga_header(16384, 16384)), ErrorCode::corrupt, "cut short of its 16384 x 16384"));
}

TEST(BadPictures, ASmallOneCannotInflateWithoutEnd) {
    EXPECT_TRUE(failed_with(cook_file(fixture("inflates.png")), ErrorCode::corrupt, "far more data"));
}

TEST(BadPictures, AnotherKindOfFileIsNamed) {
    EXPECT_TRUE(failed_with(cook_file(""), ErrorCode::corrupt, "the file is empty"));
    EXPECT_TRUE(
        failed_with(cook_file("<html>Not found</html>"), ErrorCode::wrong_format, "not a PNG, JPEG, TGA or BMP"));
    EXPECT_TRUE(failed_with(cook_file("GIF89a......"), ErrorCode::wrong_format, "it is a GIF"));
    EXPECT_TRUE(failed_with(cook_file(fixture("bc1.ktx2")), ErrorCode::wrong_format, "already a KTX file"));
    EXPECT_TRUE(failed_with(cook_file("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"),
                            ErrorCode::wrong_format, "git lfs pull"));
    EXPECT_TRUE(failed_with(cook_file(fixture("rle.bmp")), ErrorCode::corrupt, "of a rare kind (BMP RLE)"));
    EXPECT_TRUE(failed_with(cook_file(fixture("rgb.png").erase(4, 1)), ErrorCode::corrupt, "line ends"));
}

}  // namespace
}  // namespace larder::test
