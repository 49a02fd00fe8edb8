// A language, a DLC and a mod over one game. Usage: mods FOLDER, the folder of this file.
#include <larder/assets.hpp>
#include <larder/content.hpp>

#include <iostream>

namespace {

using Content = std::shared_ptr<larder::Source>;

struct Level {
    larder::Need<std::string> foe;
};

bool switch_language(larder::Assets& assets, const Content& game) {
    const auto start = assets.load<std::string>("ui/start.txt");
    if (!assets.wait(start)) return false;

    const auto german = assets.mount(game, {.subfolder = "lang/de", .priority = 1});
    assets.reload_changed();
    while (assets.stats().pending > 0) assets.update();  // or go on with your frames
    std::cout << *start;                                 // Spielen

    return german && start->starts_with("Spielen") && assets.exists("ui/credits.txt");
}

bool add_dlc(larder::Assets& assets, const Content& game, const std::string& folder) {
    assets.add_loader<Level>("**/levels/*.json", [](larder::DecodeContext& file) {
        return Level{file.need<std::string>("/foes/wolf.txt")};
    });

    const auto dlc = assets.mount(larder::open_folder(folder, {.bases = {game}}), {.prefix = "dlc/winter"});
    const auto level = assets.load<Level>("dlc/winter/levels/ice.json");  // with the game's wolf

    return dlc && assets.wait(level) && level->foe->starts_with("wolf");
}

bool add_mod(larder::Assets& assets, const std::string& folder) {
    const auto mod = assets.mount(larder::open_folder(folder, {.fixed = true}), {.priority = 2});
    if (!mod) return false;

    const auto foes = assets.list_folder("foes");
    for (const std::string& name : foes->files) {
        const auto foe = assets.find("foes/" + name);
        if (foe) std::cout << name << ": " << foe->info.size << " bytes, from " << foe->source << '\n';
    }

    return foes->files == std::vector<std::string>{"rabbit.txt", "wolf.txt"};
}

bool load_by_label(larder::Assets& assets) {
    const larder::Group night = assets.load_group({.label = "night"});
    return assets.wait(night) && night.members().size() == 2;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const std::string root = argv[1];
    larder::Assets assets;
    const auto game = larder::open_folder(root + "/game");
    if (!assets.mount(game)) return 1;
    const bool worked = switch_language(assets, *game) && add_dlc(assets, *game, root + "/winter") &&
                        add_mod(assets, root + "/peaceful") && load_by_label(assets);
    return worked ? 0 : 1;
}
