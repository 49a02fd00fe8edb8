#include "../gltf.hpp"
#include "either_source.hpp"

#include <array>
#include <cstring>
#include <set>

namespace larder::test {
namespace {

class GltfLoader : public EitherSource {
protected:
    GltfLoader() { gltf::add_loaders(assets); }

    Assets assets{{.workers = 2, .log = [](LogLevel, std::string_view) {}}};
};
INSTANTIATE_TEST_SUITE_P(, GltfLoader, ::testing::Bool(), source_name);

TEST_P(GltfLoader, ReadsBuffersWhereverTheyAreAndSharesPictures) {
    mount(assets, LOADERS_CONTENT);
    const Group group = assets.load_group({.addresses = {"models/sail.gltf", "models/flag.glb", "models/whole.gltf"}});
    ASSERT_TRUE(succeeded(assets.wait(group)));

    std::vector<const gltf::Model*> models;
    for (const AnyHandle& member : group.members()) {
        const gltf::Model& model = *models.emplace_back(member.as<gltf::Model>().get());
        std::array<float, 9> corners{};
        ASSERT_EQ(model.data.buffers.at(0).data.size(), sizeof corners);
        std::memcpy(corners.data(), model.data.buffers[0].data.data(), sizeof corners);
        EXPECT_EQ(corners, (std::array<float, 9>{0, 0, 0, 2, 0, 0, 0, 3, 0})) << member.address();
    }
    ASSERT_TRUE(models[0]->images.at(0));
    EXPECT_EQ(models[0]->images[0]->rgba.text().substr(0, 4), std::string("\xff\0\0\xff", 4));
    EXPECT_EQ(models[0]->images[0].get(), models[1]->images.at(0).get());
    EXPECT_TRUE(models[0]->data.images[0].image.empty()) << "tinygltf must not decode a shared picture";
    EXPECT_FALSE(models[2]->images.at(0));
    EXPECT_EQ(models[2]->data.images[0].width, 16);
    EXPECT_EQ(assets.stats().loaded, 4U) << "a buffer is no asset";
}

TEST_P(GltfLoader, ServesAMeshOutOfItsModel) {
    mount(assets, LOADERS_CONTENT);
    const auto mesh = assets.load<gltf::Mesh>("models/sail.gltf#canvas");
    const auto model = assets.load<gltf::Model>("models/sail.gltf");
    ASSERT_TRUE(succeeded(assets.wait(mesh)));
    EXPECT_EQ(mesh->model, model.get());
    EXPECT_EQ(mesh->data, model->data.meshes.data());
    EXPECT_TRUE(failed_with(assets.wait(assets.load<gltf::Mesh>("models/sail.gltf#mast")), ErrorCode::not_found,
                            "the choices are \"canvas\""));
}

TEST_P(GltfLoader, NamesTheFileThatIsWrong) {
    const TempFolder folder;
    const std::string start = R"({"asset": {"version": "2.0"}, )";
    folder.write("lost.gltf", start + R"("buffers": [{"uri": "lost.bin", "byteLength": 4}]})");
    folder.write("smudged.gltf", start + R"("images": [{"uri": "smudge.png"}]})");
    folder.write("smudge.png", "no picture");
    mount(assets, folder.path());

    const auto load = [&](const char* address) { return assets.wait(assets.load<gltf::Model>(address)); };
    EXPECT_TRUE(failed_with(load("lost.gltf"), ErrorCode::invalid_content, "lost.bin"));
    EXPECT_TRUE(failed_with(load("smudged.gltf"), ErrorCode::corrupt, "smudged.gltf -> smudge.png: not a picture"));
}

TEST_P(GltfLoader, TheCorpusSpaceBaseDecodesItsTextureOnce) {
    const std::string folder = corpus_path("content/kaykit-space-base/gltf");
    if (folder.empty()) GTEST_SKIP() << "LARDER_CORPUS is not set";
    mount(assets, folder);
    const Group group = assets.load_group<gltf::Model>({.glob = "*.gltf"});
    ASSERT_TRUE(succeeded(assets.wait(group)));

    std::set<const gltf::Image*> textures;
    for (const AnyHandle& member : group.members()) {
        const gltf::Model& model = *member.as<gltf::Model>();
        EXPECT_FALSE(model.data.meshes.empty());
        EXPECT_TRUE(model.data.images.at(0).image.empty());
        textures.insert(model.images.at(0).get());
    }
    EXPECT_EQ(group.members().size(), 57U);
    ASSERT_EQ(textures.size(), 1U);
    EXPECT_NE(*textures.begin(), nullptr);
    EXPECT_EQ(assets.stats().loaded, 58U);
}

}  // namespace
}  // namespace larder::test
