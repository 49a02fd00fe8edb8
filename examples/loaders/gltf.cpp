#include "gltf.hpp"

#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <optional>
#include <string>

namespace gltf {

namespace {

using larder::DecodeContext;
using larder::Error;
using larder::ErrorCode;
using larder::Result;

/// What tinygltf sees in place of the disk: the model's buffers, and not its pictures.
struct Buffers {
    DecodeContext& file;
    std::optional<Error> failure{};

    static bool exists(const std::string& path, void* self) {
        const DecodeContext& file = static_cast<Buffers*>(self)->file;
        const Result<std::string> address = file.resolve(path);
        return address && std::ranges::any_of(file.edges(), [&](const larder::Edge& edge) {
                   return edge.kind == larder::EdgeKind::link && edge.target == *address;
               });
    }

    static bool read(std::vector<unsigned char>* into, std::string* /*error*/, const std::string& path, void* self) {
        Buffers& buffers = *static_cast<Buffers*>(self);
        const Result<larder::Bytes> bytes = buffers.file.read(path);
        if (bytes) into->assign(bytes->text().begin(), bytes->text().end());
        if (!bytes) buffers.failure = bytes.error();
        return static_cast<bool>(bytes);
    }
};

/// Later versions of tinygltf also ask for a size, only to hold it against a limit.
template <class Callbacks>
void allow_any_size([[maybe_unused]] Callbacks& files) {
    if constexpr (requires { files.GetFileSizeInBytes; }) {
        files.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            *size = 0;
            return true;
        };
    }
}

Result<tinygltf::Model> parse(DecodeContext& file) {
    if (file.bytes().size() > INT_MAX) return Error{ErrorCode::limit_exceeded, "the file is 2 GiB or more"};
    Buffers buffers{file};
    tinygltf::FsCallbacks files{};
    files.FileExists = Buffers::exists;
    files.ExpandFilePath = [](const std::string& path, void*) { return path; };
    files.ReadWholeFile = Buffers::read;
    files.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    allow_any_size(files);
    files.user_data = &buffers;
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(files);

    tinygltf::Model model;
    std::string error;
    std::string warning;
    const std::string_view text = file.text();
    const auto size = static_cast<unsigned>(text.size());
    const char* letters = text.data();
    const auto* bytes = reinterpret_cast<const unsigned char*>(letters);
    if (text.starts_with("glTF") ? parser.LoadBinaryFromMemory(&model, &error, &warning, bytes, size)
                                 : parser.LoadASCIIFromString(&model, &error, &warning, letters, size, "")) {
        return model;
    }
    return buffers.failure.value_or(Error{ErrorCode::invalid_content, error.substr(0, error.find('\n'))});
}

Result<Model> decode_model(DecodeContext& file) {
    Result<tinygltf::Model> parsed = parse(file);
    if (!parsed) return parsed.error();
    Model model{.data = std::move(*parsed), .images = {}};
    std::size_t cost = 0;
    for (const tinygltf::Buffer& buffer : model.data.buffers) cost += buffer.data.size();
    for (const tinygltf::Image& image : model.data.images) {
        model.images.push_back(image.uri.empty() ? larder::Need<Image>{} : file.need<Image>(image.uri));
        cost += image.image.size();
    }
    file.set_cost(cost);
    return model;
}

Result<Image> decode_image(DecodeContext& file) {
    if (file.bytes().size() > INT_MAX) return Error{ErrorCode::limit_exceeded, "the file is 2 GiB or more"};
    Image image;
    int channels = 0;
    stbi_uc* pixels =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.bytes().data()),
                              static_cast<int>(file.bytes().size()), &image.width, &image.height, &channels, 4);
    if (pixels == nullptr) return Error{ErrorCode::corrupt, std::string{"not a picture: "} + stbi_failure_reason()};
    const std::size_t size = std::size_t{4} * image.width * image.height;
    image.rgba = {std::as_bytes(std::span{pixels, size}), std::shared_ptr<void>{pixels, stbi_image_free}};
    file.set_cost(size);
    return image;
}

std::optional<Mesh> find_mesh(const Model& model, std::string_view name) {
    const auto mesh = std::ranges::find(model.data.meshes, name, &tinygltf::Mesh::name);
    if (mesh == model.data.meshes.end() || name.empty()) return std::nullopt;
    return Mesh{&model, &*mesh};
}

std::vector<std::string> mesh_names(const Model& model) {
    std::vector<std::string> names;
    for (const tinygltf::Mesh& mesh : model.data.meshes) {
        if (!mesh.name.empty()) names.push_back(mesh.name);
    }
    return names;
}

}  // namespace

void add_loaders(larder::Assets& assets) {
    assets.add_loader<Image>("*.{png,jpg,jpeg}", decode_image);
    assets.add_loader<Model>("*.{gltf,glb}", decode_model);
    assets.add_part_loader<Mesh, Model>("*.{gltf,glb}", find_mesh, mesh_names);
}

}  // namespace gltf
