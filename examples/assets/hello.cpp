#include <larder/content.hpp>
#include <larder/larder.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Sprite {
    std::string rows;
};

struct Tree {
    larder::Handle<Sprite> sprite;  // keeps the sprite loaded
    float x = 0;
};

int main() {
    larder::Assets assets;
    assets.add_loader<Sprite>("*.sprite", [](larder::DecodeContext& file) { return Sprite{std::string{file.text()}}; });
    if (auto mounted = assets.mount(larder::open_folder("content")); !mounted) {  // to ship: open_pack("pack")
        std::cerr << mounted.error().message() << '\n';
        return 1;
    }

    larder::Handle<Sprite> sprite = assets.load<Sprite>("art/tree.sprite");  // loads in the background
    while (sprite.pending()) assets.update({.budget = 1ms});                 // once a frame
    if (sprite.failed()) return 1;                                           // the reason has been logged

    larder::Pool<Tree> trees{Tree{.sprite = sprite}, {.prewarm = 100}};
    trees.acquire([](Tree& tree) { tree.x = 40; }, {.lifetime = 2s});  // allocates nothing
    for (const Tree& tree : trees) std::cout << tree.sprite->rows;
}
