// Loads from a Unity Addressables build by address and by label.
// Usage: unity_addressables_example FOLDER
#include <larder/assets.hpp>
#include <larder/scene.hpp>
#include <larder/unity.hpp>

#include <iostream>

namespace {

int fail(const larder::Error& error) {
    std::cerr << error.message() << '\n';
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: unity_addressables_example FOLDER\n";
        return 2;
    }
    larder::Assets assets;
    larder::add_unity_loaders(assets);
    if (auto mounted = assets.mount(larder::open_unity(argv[1])); !mounted) return fail(mounted.error());

    const auto player = assets.load<larder::Prefab>("Player");
    const larder::Group actors = assets.load_group({.label = "actors"});

    if (auto loaded = assets.wait(player); !loaded) return fail(loaded.error());
    if (auto loaded = assets.wait(actors); !loaded) return fail(loaded.error());
    std::cout << "Player is " << player->nodes()[0].name << ", one of " << actors.members().size() << " actors\n";
}
