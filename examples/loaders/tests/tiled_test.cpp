#include "../map_canvas.hpp"
#include "either_source.hpp"

#include <map>

namespace larder::test {
namespace {

std::uint32_t colour_at(const SDL_Color* pixels, int x, int y) {
    const SDL_Color& pixel = pixels[y * tiled::Canvas::size + x];
    return static_cast<std::uint32_t>(pixel.r << 16 | pixel.g << 8 | pixel.b);
}

/// A letter for each square of 8 pixels.
std::string sketch(const SDL_Color* pixels, const tiled::Map& map) {
    const std::map<std::uint32_t, char> letters{{0, '.'},        {0xff0000, 'r'}, {0x00ff00, 'g'}, {0x0000ff, 'b'},
                                                {0xffff00, 'y'}, {0xffffff, 'W'}, {0x7f7f7f, 'w'}};
    std::string rows;
    for (int y = 4; y < map.height; y += 8, rows += '\n') {
        for (int x = 4; x < map.width; x += 8) {
            const auto letter = letters.find(colour_at(pixels, x, y));
            rows += letter != letters.end() ? letter->second : '?';
        }
    }
    return rows;
}

class TiledLoader : public EitherSource {
protected:
    tiled::Canvas canvas;
    Assets& assets = canvas.assets;
};
INSTANTIATE_TEST_SUITE_P(, TiledLoader, ::testing::Bool(), source_name);

TEST_P(TiledLoader, DrawsEveryKindOfLayerAndEveryFlip) {
    mount(assets, LOADERS_CONTENT);
    auto map = assets.load<tiled::Map>("maps/yard.tmx");
    ASSERT_TRUE(succeeded(assets.wait(map)));

    // The first row of tiles counts through the bits for swapped axes, a vertical flip and a horizontal one.
    EXPECT_EQ(sketch(canvas.draw(*map), *map),
              "rgrbbygygrbrybyg\n"
              "bygyrgrbybyggrbr\n"
              "WWrgww..WW....rg\n"
              "WWbyww..WW....by\n"
              "rg..rrgg........\n"
              "by..bbyy........\n"
              "..........br....\n"
              "..........yg....\n");
    EXPECT_EQ(assets.stats().loaded, 5U) << "the template shares the map's tileset";
    map.release();
    assets.collect();
    EXPECT_EQ(assets.stats().resident, 0U);
}

TEST_P(TiledLoader, PlacesChunksAndNamesWhatIsWrongWithAMap) {
    const TempFolder folder;
    std::filesystem::copy(LOADERS_CONTENT, folder.path(), std::filesystem::copy_options::recursive);
    const auto write = [&](const std::string& name, const std::string& attributes, const std::string& data) {
        folder.write(name, "\xEF\xBB\xBF<map width='2' height='1' tilewidth='16' tileheight='16' " + attributes +
                               ">\r\n<tileset firstgid='1' source='maps\\sheet.tsx'/><layer width='2' height='1'>" +
                               data + "</layer></map>");
    };
    const std::string square = "orientation='orthogonal'";
    write("chunks.tmx", square + " infinite='1'",
          "<data encoding='csv'><chunk x='1' y='0' width='1' height='1'>2</chunk></data>");
    write("slanted.tmx", "orientation='isometric'", "");
    write("short.tmx", square, "<data encoding='csv'>1</data>");
    write("unknown.tmx", square, "<data encoding='csv'>1,3</data>");
    write("zstd.tmx", square, "<data encoding='base64' compression='zstd'>AAAA</data>");
    mount(assets, folder.path());

    const auto chunks = assets.load<tiled::Map>("chunks.tmx");
    ASSERT_TRUE(succeeded(assets.wait(chunks)));
    EXPECT_EQ(sketch(canvas.draw(*chunks), *chunks), "..rg\n..by\n");
    const auto load = [&](const char* address) { return assets.wait(assets.load<tiled::Map>(address)); };
    EXPECT_TRUE(failed_with(load("slanted.tmx"), ErrorCode::unsupported, "slanted.tmx: the map is isometric"));
    EXPECT_TRUE(failed_with(load("short.tmx"), ErrorCode::corrupt, "short.tmx: a layer has 1 of its 2 tiles"));
    EXPECT_TRUE(failed_with(load("unknown.tmx"), ErrorCode::invalid_content, "no tileset has the tile 3"));
    EXPECT_TRUE(failed_with(load("zstd.tmx"), ErrorCode::unsupported, "stored as base64 zstd"));
}

TEST_P(TiledLoader, DrawsTheCorpusSandbox) {
    const std::string folder = corpus_path("content/tiled-sticker-knight");
    if (folder.empty()) GTEST_SKIP() << "LARDER_CORPUS is not set";
    mount(assets, folder);
    const auto map = assets.load<tiled::Map>("map/sandbox.tmx");
    ASSERT_TRUE(succeeded(assets.wait(map)));

    EXPECT_EQ(map->width, 79 * 32);
    EXPECT_EQ(map->height, 45 * 32);
    EXPECT_EQ(map->sprites.size(), 112U) << "the tile objects and template instances of its visible layers";
    const SDL_Color* pixels = canvas.draw(*map);
    EXPECT_EQ(colour_at(pixels, 10, 10), 0x27b99aU) << "the background";
    for (const tiled::Sprite& sprite : map->sprites) {
        const int x = static_cast<int>(sprite.area.x + sprite.area.w / 2);
        const int y = static_cast<int>(sprite.area.y + sprite.area.h / 2);
        if (!sprite.image.handle().address().ends_with("hero.png")) continue;
        EXPECT_EQ(x, 45 + 64);
        EXPECT_NE(colour_at(pixels, x, y), 0x27b99aU);
        return;
    }
    FAIL() << "the hero's template was not drawn";
}

}  // namespace
}  // namespace larder::test
