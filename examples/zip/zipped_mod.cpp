// A player's zipped mod, whose map brings its tileset with it. Usage: zipped_mod MOD.zip
#include <larder/assets.hpp>
#include <larder/content.hpp>
#include <larder/zip.hpp>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const std::string path = argv[1];
    larder::Assets assets;

    const auto mounted = assets.mount(larder::scan_source(larder::open_zip(path)));
    if (!mounted) std::cerr << mounted.error().message() << '\n';

    const auto cave = assets.load<larder::Bytes>("maps/cave.tmx");
    if (!assets.wait(cave)) return 1;
    std::cout << assets.stats().resident << " assets are loaded\n";
    return assets.stats().resident == 2 ? 0 : 1;
}
