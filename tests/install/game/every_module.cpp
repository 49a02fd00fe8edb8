// Calls into each module beyond larder::larder, so that every library behind them has to link.
// Usage: every_module CONTENT PACK
#include <larder/builder.hpp>
#include <larder/content.hpp>
#include <larder/live.hpp>
#include <larder/publish.hpp>
#include <larder/scene.hpp>
#include <larder/team_cache.hpp>
#include <larder/texture.hpp>
#include <larder/unity.hpp>
#include <larder/zip.hpp>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    if (auto built = larder::build_pack(argv[1], argv[2]); !built) {
        std::cerr << built.error().message() << '\n';
        return 1;
    }

    larder::Assets assets;
    larder::add_scene_loaders(assets);
    larder::add_unity_loaders(assets);
    const auto mounted = assets.mount(larder::open_folder(argv[1]));
    const auto prefab = assets.load<larder::Prefab>("hello.prefab");
    if (auto loaded = assets.wait(prefab); !mounted || !loaded) {
        std::cerr << (mounted ? loaded.error() : mounted.error()).message() << '\n';
        return 1;
    }
    if (larder::open_live({}) || larder::publish(argv[2], "", {}) || larder::open_team_cache("", nullptr)) return 1;
    if (larder::texture_cooker().name != "texture") return 1;
    return prefab.get()->nodes().size() == 1 && !larder::open_unity(argv[1]) && !larder::open_zip(argv[1]) ? 0 : 1;
}
