// Reads cooked content from the loose folder and from its pack, and checks that they agree.
#include "formats.hpp"

#include <larder/pack.hpp>

#include <iostream>

namespace {

std::string describe(larder::Source& source) {
    std::string text;
    for (const char* address : {"hud.sheet", "hud.sheet#pixels", "terrain/hill.heights", "levels/one.grid"}) {
        const auto info = source.find(address, {});
        const auto edges = source.edges(address);
        if (!info || !edges) return (info ? edges.error() : info.error()).message();
        text += info->address + ": " + std::to_string(info->size) + " bytes " + info->format;
        for (const larder::Edge& edge : *edges) text += ", refers to " + edge.target;
        text += '\n';
    }
    return text;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: cooking_game CONTENT PACK\n";
        return 2;
    }
    const char* content = argv[1];

    const larder::CookOptions cook{.cookers = {heights_cooker(), sheet_cooker()}, .cache = "cook-cache"};
    const auto folder = larder::open_folder(content, {.hot_reload = true, .scanners = {grid_scanner()}, .cook = cook});
    const auto pack = larder::open_pack(argv[2]);
    if (!folder || !pack) {
        std::cerr << (folder ? pack : folder).error().message() << '\n';
        return 1;
    }
    const std::string packed = describe(**pack);
    std::cout << packed;
    return packed == describe(**folder) && packed.ends_with("refers to terrain/hill.heights\n") ? 0 : 1;
}
