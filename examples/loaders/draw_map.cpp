// Draws a Tiled map into a PNG.
#include "map_canvas.hpp"
#include "open_content.hpp"

#include <stb_image_write.h>

#include <algorithm>
#include <cstdio>

namespace {

int fail(const std::string& why) {
    std::fprintf(stderr, "%s\n", why.c_str());
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) return fail("usage: draw_map_example PACK_OR_FOLDER MAP.tmx OUT.png");
    tiled::Canvas canvas;
    larder::Assets& assets = canvas.assets;
    if (auto mounted = assets.mount(open_content(argv[1])); !mounted) return fail(mounted.error().message());

    const larder::Handle<tiled::Map> map = assets.load<tiled::Map>(argv[2]);
    if (auto loaded = assets.wait(map); !loaded) return fail(loaded.error().message());

    const int width = std::clamp(map->width, 1, tiled::Canvas::size);
    const int height = std::clamp(map->height, 1, tiled::Canvas::size);
    if (stbi_write_png(argv[3], width, height, 4, canvas.draw(*map), tiled::Canvas::size * 4) == 0) {
        return fail(std::string{argv[3]} + ": cannot write the picture");
    }
    std::printf("Drew %zu sprites from %zu assets, %d by %d\n", map->sprites.size(), assets.stats().resident, width,
                height);
}
