// Cooks two of the demo's pictures to BC with mips, uploads them, and draws each level to a PNG, with no window.
// Usage: opengl_example demo/content examples/integrations/opengl.toml mips.png
#include "gl_offscreen.hpp"

#include <larder/content.hpp>
#include <larder/texture.hpp>

#include <stb_image_write.h>

#include <algorithm>
#include <cstdio>

namespace {

constexpr int screen_width = 856, screen_height = 600, margin = 8;

/// Side by side, each half the size of the last, so that the GPU samples each level in turn.
void draw_levels(const example::GlTexture& texture, int top) {
    int left = margin;
    for (int level = 0; level < texture.levels(); ++level) {
        const int width = std::max(texture.width() >> level, 1), height = std::max(texture.height() >> level, 1);
        example::Offscreen::draw(texture, left, top, width, height);
        left += width + margin;
    }
}

larder::Result<void> show(const char* folder, const char* config) {
    larder::FolderOptions options{.config = config};
    options.cook = {.cookers = {larder::texture_cooker()}, .cache = "cooked"};
    larder::Assets assets;
    if (auto mounted = assets.mount(larder::open_folder(folder, options)); !mounted) return mounted.error();
    assets.add_loader<example::GlTexture>("*.{png,jpg}", example::read_picture, example::upload_picture);

    int top = margin;
    for (const char* address : {"skies/ember.jpg", "ships/warden.png"}) {
        const auto texture = assets.load<example::GlTexture>(address);
        if (auto loaded = assets.wait(texture); !loaded) return loaded;
        std::printf("%s: %d x %d, in %d levels\n", address, texture->width(), texture->height(), texture->levels());
        draw_levels(*texture, top);
        top += texture->height() + margin;
    }
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    const example::Offscreen screen{screen_width, screen_height};
    if (!screen) {
        std::fprintf(stderr, "There is no OpenGL 3.3 driver that works without a display\n");
        return 77;
    }
    if (const larder::Result<void> shown = show(argv[1], argv[2]); !shown) {
        std::fprintf(stderr, "%s\n", shown.error().message().c_str());
        return 1;
    }
    return stbi_write_png(argv[3], screen_width, screen_height, 3, screen.pixels().data(), 0) != 0 ? 0 : 1;
}
