// Loads a prefab from a Unity build, spawns it from a pool, and shows which bundles are open on the way.
// Usage: unity_spawn_example FOLDER BUNDLE#PREFAB
#include <larder/assets.hpp>
#include <larder/scene.hpp>
#include <larder/unity.hpp>

#include <iostream>
#include <string>
#include <vector>

namespace {

struct Part {
    std::string name;
    float x = 0;
};

// Makes the game's own object, here a list of parts, from a prefab.
struct Adapter {
    std::vector<Part> prepare(const larder::Prefab& prefab) {
        std::vector<Part> parts;
        for (const larder::PrefabNode& node : prefab.nodes()) {
            parts.push_back({node.name, node.component("Transform").get<float>("m_LocalPosition/x")});
        }
        return parts;
    }
};

int fail(const larder::Error& error) {
    std::cerr << error.message() << '\n';
    return 1;
}

void print_nodes(const larder::Prefab& prefab) {
    for (const larder::PrefabNode& node : prefab.nodes()) {
        std::cout << node.name << ':';
        for (const larder::Component& component : node.components) std::cout << ' ' << component.name();
        std::cout << '\n';
    }
}

bool print_open_bundles(larder::Source& source) {
    std::string names;
    for (const larder::BundleInfo& bundle : source.bundles()) {
        if (bundle.open) names += ' ' + bundle.name;
    }
    std::cout << "Open bundles:" << (names.empty() ? " none" : names) << '\n';
    return !names.empty();
}

larder::Result<void> spawn_and_recycle(larder::Assets& assets, const std::string& address) {
    constexpr int waves = 10;
    constexpr int wave_size = 100;
    larder::World<Adapter> world{assets};
    for (int wave = 0; wave < waves; ++wave) {
        std::vector<larder::PoolId> live;
        for (int count = 0; count < wave_size; ++count) {
            const auto spawn = world.spawn(address);
            if (auto spawned = world.wait(spawn); !spawned) return spawned;
            live.push_back(spawn.id());
        }
        for (const larder::PoolId id : live) world.despawn(id);
    }
    std::cout << "Spawned and recycled " << waves * wave_size << " from a pool of " << world.pool_stats().at(0).idle
              << '\n';
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: unity_spawn_example FOLDER BUNDLE#PREFAB\n";
        return 2;
    }
    const std::string folder = argv[1];
    const std::string address = argv[2];

    larder::Assets assets{{.log = [](larder::LogLevel, std::string_view) {}}};
    larder::add_unity_loaders(assets);
    const auto build = larder::open_unity(folder);
    if (auto mounted = assets.mount(build); !mounted) return fail(mounted.error());

    larder::Handle<larder::Prefab> prefab = assets.load<larder::Prefab>(address);
    if (auto loaded = assets.wait(prefab); !loaded) return fail(loaded.error());
    print_nodes(*prefab.get());
    print_open_bundles(**build);

    if (auto played = spawn_and_recycle(assets, address); !played) return fail(played.error());
    prefab = {};
    assets.collect();
    return print_open_bundles(**build) ? 1 : 0;
}
