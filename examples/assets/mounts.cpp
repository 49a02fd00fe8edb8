// A patch over the base content, opened in the background and unmounted while in use. Usage: mounts CONTENT PATCH
#include "level_loaders.hpp"

#include <larder/content.hpp>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::string base = argv[1];
    const std::string patch = argv[2];
    larder::Assets assets;
    add_level_loaders(assets);

    assets.mount_in_background([base] { return larder::open_folder(base); });
    const larder::MountId winter = assets.mount_in_background([patch] { return larder::open_folder(patch); });

    const auto forest = assets.load<Level>("levels/forest.level");  // queues behind both
    if (!assets.wait(forest)) return 1;                             // the base's level, with the patch's tree
    const std::string patched = forest->sprites[0]->uploaded_rows[0];

    if (!assets.unmount(winter)) return 1;  // the tree stays as it is...
    assets.reload("art/tree.sprite");       // ...until it is reloaded
    while (assets.stats().pending > 0) assets.update();

    const std::string restored = forest->sprites[0]->uploaded_rows[0];
    std::cout << "With the patch:" << patched << "\nWithout it:" << restored << '\n';
    return patched != restored ? 0 : 1;
}
