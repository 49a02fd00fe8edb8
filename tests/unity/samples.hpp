#pragma once

#include "writer.hpp"

#include <map>
#include <string>
#include <vector>

// Unity's classes, cut down to the fields that matter here, and whole builds made of them.
namespace larder::test::unity {

ObjectSpec text_asset(std::int64_t id, const std::string& name, const std::string& contents);
ObjectSpec texture(std::int64_t id, const std::string& name, int side, const std::string& pixels);
ObjectSpec streamed_texture(std::int64_t id, const std::string& name, const std::string& entry, int offset, int size);
ObjectSpec sprite(std::int64_t id, const std::string& name, std::int64_t texture_id);
ObjectSpec audio_clip(std::int64_t id, const std::string& name, const std::string& entry, int offset, int size);
ObjectSpec material(std::int64_t id, const std::string& name, std::int64_t target, int target_file = 0);
ObjectSpec script(std::int64_t id, const std::string& name);
ObjectSpec behaviour(std::int64_t id, std::int64_t owner, std::int64_t script_id, std::vector<Value> fields);

/// A GameObject, and its Transform with the next id. `children` and `parent` are ids of GameObjects.
struct NodeSpec {
    std::int64_t id = 0;
    std::string name{};
    std::int64_t parent = 0;
    std::vector<std::int64_t> children{};
    std::vector<std::int64_t> components{};
    bool active = true;
};
void add_node(std::vector<ObjectSpec>& objects, const NodeSpec& node);

/// A MonoBehaviour whose `[SerializeReference]` registry, of version 1 or 2, holds a Circle and a null.
FileSpec file_with_registry(int registry_version);

struct Listed {
    std::string path{};
    std::int64_t id = 0;
    std::vector<Value> preload{};
};

/// The path by which others refer to the file of the bundle called `name`.
std::string external(const std::string& name);

struct BundleSpec {
    std::string name{};  ///< Its entries are named after it.
    std::vector<Listed> assets{};
    FileSpec file{};
    std::vector<std::string> named_dependencies{};
    std::vector<EntrySpec> more_entries{};
    ArchiveSpec archive{};

    std::vector<EntrySpec> entries() const;
    std::string bytes() const { return write_archive(entries(), archive); }
};

/// A bundle with the one TextAsset `assets/<name>.txt`, whose file refers to those of `externals`.
BundleSpec text_bundle(const std::string& name, const std::vector<std::string>& externals = {});

/// A bundle with one scene, `Assets/<scene>.unity`. `hashed` names its files as the Scriptable Build Pipeline does.
std::vector<EntrySpec> scene_entries(const std::string& scene, const FileSpec& own, FileSpec shared,
                                     bool hashed = false);

using Graph = std::map<std::string, std::vector<std::string>>;

/// Each bundle's hash is 16 bytes of its place in the graph. Names that end in `.hd` or `.sd` are variants.
BundleSpec manifest_bundle(const Graph& graph);
std::string build_manifest_text(const Graph& graph);
std::string bundle_manifest_text(const BundleSpec& bundle, const std::vector<std::string>& dependencies);

/// `art` has a sprite sheet, a sound and a text. `paint` has materials and needs `art`. `ship` has a prefab and needs
/// `paint`. The last two each hold a copy of one texture.
std::vector<BundleSpec> sample_bundles();

/// `Assets/Level.unity`, which needs `paint`.
std::vector<EntrySpec> sample_scene();

/// Those, with the scene in `level`, and their manifests, by file name.
std::map<std::string, std::string> sample_build();

}  // namespace larder::test::unity
