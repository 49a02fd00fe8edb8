// An input is up to four files, split at form feeds: a.scene, a.prefab, b.prefab and c.prefab. The scene is played and
// each prefab spawned. Whatever loads must have loaded each file that the content scanner takes for a need.
#include "content/scanners/built_in.hpp"
#include "integrations/memory_files.hpp"

#include <larder/scene.hpp>

#include <cstdlib>
#include <set>

namespace {

using namespace larder;

void require(bool condition) {
    if (!condition) std::abort();
}

struct NodeCounter {
    static Result<std::size_t> prepare(const Prefab& prefab) {
        const std::span<const PrefabNode> nodes = prefab.nodes();
        require(nodes.front().parent == PrefabNode::no_parent);
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            require(index == 0 || nodes[index].parent < index);
            for (const Component& component : nodes[index].components) {
                require(&nodes[index].component(component.name()) == &component && !component.json().is_null());
                component.get("health", 0);
                component.needs("image");
            }
        }
        return nodes.size();
    }

    static void reset(std::size_t& object, std::size_t blueprint) { require(object == blueprint); }
};

/// Nothing tells `Assets` of edges here, so all that is resident is what the loader asked for.
void compare_with_scanner(Assets& assets, const std::string& address) {
    const Bytes file = *assets.read(address);
    internal::Findings findings;
    const auto read = [&](ByteRange range) { return Result<Bytes>{file.slice(range.offset, range.size)}; };
    require(static_cast<bool>(internal::scan_built_in(address, file.size(), read, findings)));
    std::set<std::string> packed;
    for (const auto& reference : findings.references) {
        const Result<std::string> target = resolve_reference(address, reference.written);
        if (target && reference.kind == EdgeKind::need) packed.insert(*target);
    }
    for (const std::string& target : packed) require(!assets.why(target).empty());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view input{reinterpret_cast<const char*>(data), size};
    const std::string addresses[] = {"a.scene", "a.prefab", "b.prefab", "c.prefab"};
    test::MemoryFiles::Files files{{"a.png", "pixels"}};
    for (const std::string& address : addresses) {
        files[address] = input.substr(0, input.find('\f'));
        input.remove_prefix(std::min(input.size(), files[address].size() + 1));
    }

    const auto quiet = [](LogLevel, std::string_view) {};
    Assets assets{{.workers = 0, .log = quiet}};
    add_scene_loaders(assets);
    require(static_cast<bool>(assets.mount(test::memory_files(std::move(files)))));
    for (const std::string& address : addresses) {
        Group loaded = assets.load_group({.addresses = {address}});
        if (assets.wait(loaded)) compare_with_scanner(assets, address);
        loaded.release();
        assets.collect();
    }
    {
        // Steps are bounded, because a file may ask for millions of objects.
        World<NodeCounter> world{assets, {}, {.log = quiet}};
        const SceneRequest scene = world.load_scene("a.scene");
        const Spawn<std::size_t> spawns[] = {world.spawn("a.prefab"), world.spawn("b.prefab"), world.spawn("c.prefab")};
        for (int frame = 0; frame < 4; ++frame) {
            assets.update();
            world.update({.max_steps = 100});
            if (frame == 2) scene.unload();
        }
    }
    assets.collect();
    require(assets.stats().resident == 0);
    return 0;
}
