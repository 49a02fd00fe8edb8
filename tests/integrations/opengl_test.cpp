#include "../../examples/integrations/gl_offscreen.hpp"
#include "integrations/memory_files.hpp"
#include "support/results.hpp"
#include "texture/pictures.hpp"

#include <cstdlib>

namespace larder::test {
namespace {

// The driver's decoder shares nothing with ours, or with the encoder.
TEST(OpenGl, TheDriverSeesEveryLevelAsLardersDecoderDoes) {
    const example::Offscreen screen{8, 8};
    if (!screen && std::getenv("LARDER_SKIP_NOTHING") == nullptr) GTEST_SKIP() << "there is no OpenGL 3.3 driver";
    ASSERT_TRUE(screen);

    const auto noise = [](int x, int y) { return Rgba{x * x + y, x * y, x * 5 - y, x * 7 + y * y}; };
    MemoryFiles::Files files;
    for (int choice = 0; choice < 8; ++choice) {
        const TextureSettings settings{.bc = (choice & 1) != 0, .mips = true, .srgb = (choice & 2) != 0};
        files[std::to_string(choice) + ".tga"] = ktx2_file(tga_file(45, 22, noise, 3 + choice / 4), settings);
    }
    Assets assets;
    ASSERT_TRUE(succeeded(assets.mount(memory_files(files))));
    assets.add_loader<example::GlTexture>("*.tga", example::read_picture, example::upload_picture);

    for (const auto& [address, file] : files) {
        const auto texture = assets.load<example::GlTexture>(address);
        ASSERT_TRUE(succeeded(assets.wait(texture)));
        ASSERT_EQ(texture->levels(), 6);
        const ktx2::Texture picture = *ktx2::read(Bytes::copy_of(file));
        glBindTexture(GL_TEXTURE_2D, texture->name());
        for (GLint level = 0; level < texture->levels(); ++level) {
            const Bytes ours = *ktx2::decode(picture.format, picture.levels[level]);
            std::vector<unsigned char> theirs(ours.size());
            glGetTexImage(GL_TEXTURE_2D, level, GL_RGBA, GL_UNSIGNED_BYTE, theirs.data());
            for (std::size_t index = 0; index < theirs.size(); ++index) {
                // The format lets a driver round the colours between a block's two ends its own way.
                ASSERT_NEAR(theirs[index], std::to_integer<int>(ours.data()[index]), 8)
                    << address << ", level " << level;
            }
        }
    }
}

}  // namespace
}  // namespace larder::test
