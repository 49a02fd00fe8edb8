#include <larder/content.hpp>
#include <larder/larder.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Sprite {
    std::string rows;
};

int main(int argc, char** argv) {
    larder::Assets assets;
    if (auto mounted = assets.mount(larder::open_folder(argc > 1 ? argv[1] : "content")); !mounted) {
        std::cerr << mounted.error().message() << '\n';
        return 1;
    }
    assets.add_loader<Sprite>("*.sprite", [](larder::DecodeContext& file) { return Sprite{std::string{file.text()}}; });

    larder::Handle<Sprite> tree = assets.load<Sprite>("art/tree.sprite");  // returns at once
    while (tree.pending()) assets.update({.budget = 1ms});                 // once a frame
    if (tree.failed()) return 1;                                           // the reason is on standard error
    std::cout << tree->rows;
}  // the last handle goes, and the sprite with it
