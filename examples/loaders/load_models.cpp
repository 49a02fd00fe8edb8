// Loads every glTF model in a pack or folder, and one mesh by name.
#include "gltf.hpp"
#include "open_content.hpp"

#include <cstdio>

namespace {

int fail(const std::string& why) {
    std::fprintf(stderr, "%s\n", why.c_str());
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) return fail("usage: load_models_example PACK_OR_FOLDER [MODEL#MESH]");
    larder::Assets assets;
    if (auto mounted = assets.mount(open_content(argv[1])); !mounted) return fail(mounted.error().message());
    gltf::add_loaders(assets);

    const larder::Group models = assets.load_group<gltf::Model>({.glob = "*.{gltf,glb}"});
    if (auto loaded = assets.wait(models); !loaded) return fail(loaded.error().message());

    std::size_t meshes = 0;
    for (const larder::AnyHandle& member : models.members()) meshes += member.as<gltf::Model>()->data.meshes.size();
    std::printf("%zu models with %zu meshes\n", models.members().size(), meshes);
    for (const larder::AssetSnapshot& asset : assets.snapshot().assets) {
        if (asset.type != larder::type_id<gltf::Image>()) continue;
        std::printf("%s is shared by %zu\n", asset.address.c_str(), asset.dependants);
    }

    if (argc == 2) return 0;
    const larder::Handle<gltf::Mesh> mesh = assets.load<gltf::Mesh>(argv[2]);
    if (auto loaded = assets.wait(mesh); !loaded) return fail(loaded.error().message());
    std::printf("%s has %zu primitives\n", argv[2], mesh->data->primitives.size());
}
