#include "texture/fixture.hpp"

#include <gtest/gtest.h>

// A game's own copy, with its functions exported and other options.
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_THREAD_LOCALS
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

namespace larder::test {

TEST(TextureCooker, AGamesOwnStbNeitherClashesNorInterferes) {
    stbi_set_flip_vertically_on_load(1);
    const ktx2::Texture texture = *ktx2::read(cook_file(fixture("rgba.png"))->ktx2);
    EXPECT_EQ(pixel_at(texture.levels[0].bytes, 0), fixture_pixel(0, 0));
}

}  // namespace larder::test
