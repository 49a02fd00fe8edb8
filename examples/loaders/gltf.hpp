#pragma once

#include <larder/assets.hpp>

#include <tiny_gltf.h>

#include <vector>

// glTF 2 models, read with tinygltf. Buffers are read while decoding. Pictures in files of their own are separate
// assets, so models share one decode of each.
namespace gltf {

struct Image {
    int width = 0;
    int height = 0;
    larder::Bytes rgba;
};

struct Model {
    tinygltf::Model data;

    /// One for each of `data.images`. It is absent if the picture is inside the model, where `data` has its pixels,
    /// or if its file is not in the content.
    std::vector<larder::Need<Image>> images;
};

/// One named mesh of a model, such as `ship.glb#hull`. The model stays for as long as this does.
struct Mesh {
    const Model* model = nullptr;
    const tinygltf::Mesh* data = nullptr;
};

/// Makes `.gltf` and `.glb` files load as a `Model`, their parts as a `Mesh`, and `.png` and `.jpg` files as an
/// `Image`.
void add_loaders(larder::Assets& assets);

}  // namespace gltf
