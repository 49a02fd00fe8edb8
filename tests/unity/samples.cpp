#include "samples.hpp"

#include <algorithm>

namespace larder::test::unity {
namespace {

Value pair(Value first, Value second) {
    first.name = "first";
    second.name = "second";
    return record("pair", "data", {std::move(first), std::move(second)});
}

Value vector3(std::string name, float value) {
    return record("Vector3f", std::move(name), {real("x", value), real("y", value), real("z", value)});
}

ObjectSpec texture_with(std::int64_t id, const std::string& name, int side, const std::string& pixels,
                        const std::string& path, int offset, int size) {
    return {id, 28,
            record("Texture2D", "Base",
                   {text("m_Name", name), integer("m_Width", side), integer("m_Height", side),
                    integer("m_TextureFormat", 4), integer("m_MipCount", 1), blob("image data", pixels),
                    record("StreamingInfo", "m_StreamData",
                           {integer("offset", offset, "UInt64", 8), integer("size", size, "unsigned int"),
                            text("path", path)})})};
}

ObjectSpec asset_bundle(const std::vector<Listed>& assets, const std::vector<std::string>& dependencies,
                        const std::vector<Value>& scene_hashes, bool is_scene) {
    const auto info = [](std::string name, std::size_t start, std::size_t size, std::int64_t id) {
        return record("AssetInfo", std::move(name),
                      {integer("preloadIndex", static_cast<int>(start)), integer("preloadSize", static_cast<int>(size)),
                       pointer("asset", id)});
    };
    std::vector<Value> preload;
    std::vector<Value> container;
    for (const Listed& asset : assets) {
        container.push_back(pair(text("", asset.path), info("", preload.size(), asset.preload.size(), asset.id)));
        preload.insert(preload.end(), asset.preload.begin(), asset.preload.end());
    }
    std::vector<Value> names;
    names.reserve(dependencies.size());
    for (const std::string& name : dependencies) names.push_back(text("", name));
    return {is_scene ? 2 : 1, 142,
            record("AssetBundle", "Base",
                   {text("m_Name", ""), list("m_PreloadTable", pointer("", 0), preload),
                    list("m_Container", pair(text("", ""), info("", 0, 0, 0)), container), info("m_MainAsset", 0, 0, 0),
                    integer("m_RuntimeCompatibility", 1), text("m_AssetBundleName", ""),
                    list("m_Dependencies", text("", ""), names), flag("m_IsStreamedSceneAssetBundle", is_scene),
                    integer("m_ExplicitDataLayout", 0), integer("m_PathFlags", 7),
                    list("m_SceneHashes", pair(text("", ""), text("", "")), scene_hashes)})};
}

}  // namespace

ObjectSpec text_asset(std::int64_t id, const std::string& name, const std::string& contents) {
    return {id, 49, record("TextAsset", "Base", {text("m_Name", name), text("m_Script", contents)})};
}

ObjectSpec texture(std::int64_t id, const std::string& name, int side, const std::string& pixels) {
    return texture_with(id, name, side, pixels, "", 0, 0);
}

ObjectSpec streamed_texture(std::int64_t id, const std::string& name, const std::string& entry, int offset, int size) {
    return texture_with(id, name, 128, "", "archive:/folder/" + entry, offset, size);
}

ObjectSpec sprite(std::int64_t id, const std::string& name, std::int64_t texture_id) {
    return {id, 213, record("Sprite", "Base", {text("m_Name", name), pointer("texture", texture_id)})};
}

ObjectSpec audio_clip(std::int64_t id, const std::string& name, const std::string& entry, int offset, int size) {
    return {
        id, 83,
        record("AudioClip", "Base",
               {text("m_Name", name), integer("m_Channels", 2), integer("m_Frequency", 44100), real("m_Length", 1.5F),
                record("StreamedResource", "m_Resource",
                       {text("m_Source", "archive:/folder/" + entry), integer("m_Offset", offset, "FileSize", 8),
                        integer("m_Size", size, "UInt64", 8)}),
                integer("m_CompressionFormat", 1)})};
}

ObjectSpec material(std::int64_t id, const std::string& name, std::int64_t target, int target_file) {
    return {id, 21,
            record("Material", "Base",
                   {text("m_Name", name), pointer("m_Texture", target, target_file), real("m_Gloss", 0.1F)})};
}

ObjectSpec script(std::int64_t id, const std::string& name) {
    return {
        id, 115,
        record("MonoScript", "Base", {text("m_Name", name), text("m_ClassName", name), text("m_Namespace", "Game")})};
}

ObjectSpec behaviour(std::int64_t id, std::int64_t owner, std::int64_t script_id, std::vector<Value> fields) {
    fields.insert(fields.begin(), {pointer("m_GameObject", owner), flag("m_Enabled", true),
                                   pointer("m_Script", script_id), text("m_Name", "")});
    return {id, 114, record("MonoBehaviour", "Base", std::move(fields))};
}

void add_node(std::vector<ObjectSpec>& objects, const NodeSpec& node) {
    const auto component = [](std::int64_t id) { return record("ComponentPair", "data", {pointer("component", id)}); };
    std::vector<Value> components{component(node.id + 1)};
    for (const std::int64_t id : node.components) components.push_back(component(id));
    std::vector<Value> children;
    children.reserve(node.children.size());
    for (const std::int64_t id : node.children) children.push_back(pointer("", id + 1));
    objects.push_back(
        {node.id, 1,
         record("GameObject", "Base",
                {list("m_Component", component(0), components), integer("m_Layer", 5, "unsigned int"),
                 text("m_Name", node.name), integer("m_Tag", 0, "UInt16", 2), flag("m_IsActive", node.active)})});
    objects.push_back(
        {node.id + 1, 4,
         record("Transform", "Base",
                {pointer("m_GameObject", node.id), vector3("m_LocalPosition", static_cast<float>(node.id)),
                 vector3("m_LocalScale", 1), list("m_Children", pointer("", 0), children),
                 pointer("m_Father", node.parent == 0 ? 0 : node.parent + 1)})});
}

FileSpec file_with_registry(int registry_version) {
    const auto item = [&](std::int64_t id, const std::array<std::string, 3>& name, const Value& data) {
        std::vector<Value> fields{record("ReferencedManagedType", "type",
                                         {text("class", name[0]), text("ns", name[1]), text("asm", name[2])}),
                                  {.type = "ReferencedObjectData", .name = "data", .size = 0, .data = data.data}};
        if (registry_version == 2) fields.insert(fields.begin(), integer("rid", id, "SInt64", 8));
        return record("ReferencedObject", "00000000", std::move(fields));
    };
    const auto registry = [&](Value items) {
        Value made =
            record("ManagedReferencesRegistry", "references", {integer("version", registry_version), std::move(items)});
        made.flags = 4;
        return made;
    };
    const std::array<std::string, 3> circle{"Circle", "Game", "Assembly-CSharp"};
    Value repeated_registry = registry(item(0, {}, {}));
    repeated_registry.data.clear();
    const Value circle_data = record("Circle", "Base", {real("radius", 2), pointer("label", 3), repeated_registry});

    Value items = item(0, circle, circle_data);
    if (registry_version == 2) {
        items = list("RefIds", items, {items, item(1, {}, {})});
    } else {
        for (const Value& more : {item(1, {}, {}), item(0, {"Terminus", "UnityEngine.DMAT", "FAKE_ASM"}, {})}) {
            items.data.insert(items.data.end(), more.data.begin(), more.data.end());
        }
    }
    const Value field = record("managedReference", "shape", {integer("rid", 0, "SInt64", 8)});
    return {.objects = {behaviour(2, 0, 0, {field, registry(items)}), text_asset(3, "label", "round")},
            .managed_types = {{circle, circle_data}},
            .version = registry_version == 2 ? 22 : 21};
}

std::string external(const std::string& name) {
    return "archive:/cab-" + name + "/cab-" + name;
}

std::vector<EntrySpec> BundleSpec::entries() const {
    FileSpec whole = file;
    whole.objects.insert(whole.objects.begin(), asset_bundle(assets, named_dependencies, {}, false));
    std::vector<EntrySpec> all{{"CAB-" + name, write_file(whole)}};
    all.insert(all.end(), more_entries.begin(), more_entries.end());
    return all;
}

BundleSpec text_bundle(const std::string& name, const std::vector<std::string>& externals) {
    BundleSpec bundle{
        .name = name, .assets = {{"assets/" + name + ".txt", 2}}, .file = {{text_asset(2, name, "text of " + name)}}};
    for (const std::string& other : externals) {
        bundle.file.externals.push_back(external(other));
        bundle.assets[0].preload.push_back(pointer("", 2, static_cast<int>(bundle.file.externals.size())));
    }
    return bundle;
}

std::vector<EntrySpec> scene_entries(const std::string& scene, const FileSpec& own, FileSpec shared, bool hashed) {
    const std::string path = "Assets/" + scene + ".unity";
    const std::string file = hashed ? "CAB-5ce9e" : "BuildPlayer-" + scene;
    std::vector<Value> needed;
    for (std::size_t id = 1; id <= shared.externals.size(); ++id)
        needed.push_back(pointer("", 2, static_cast<int>(id)));
    shared.objects.push_back(
        {1, 150, record("PreloadData", "Base", {text("m_Name", ""), list("m_Assets", pointer("", 0), needed)})});
    shared.objects.push_back(
        asset_bundle({{path}}, {}, std::vector(hashed ? 1 : 0, pair(text("", path), text("", file))), true));
    return {{file + ".sharedAssets", write_file(shared)}, {file, write_file(own)}};
}

BundleSpec manifest_bundle(const Graph& graph) {
    const auto number = [&](const std::string& name) {
        return integer("", std::distance(graph.begin(), graph.find(name)));
    };
    const auto info = [](std::int64_t place, const std::vector<Value>& dependencies) {
        const Value hash = record("Hash128", "AssetBundleHash", std::vector(16, integer("bytes", place, "UInt8", 1)));
        return record("AssetBundleInfo", "", {hash, list("AssetBundleDependencies", integer("", 0), dependencies)});
    };
    std::vector<Value> names;
    std::vector<Value> variants;
    std::vector<Value> infos;
    for (const auto& [name, dependencies] : graph) {
        std::vector<Value> numbers(dependencies.size());
        std::ranges::transform(dependencies, numbers.begin(), number);
        infos.push_back(pair(number(name), info(static_cast<std::int64_t>(names.size()), numbers)));
        names.push_back(pair(number(name), text("", name)));
        if (name.ends_with(".hd") || name.ends_with(".sd")) variants.push_back(number(name));
    }
    const Value manifest = record(
        "AssetBundleManifest", "Base",
        {text("m_Name", "AssetBundleManifest"), list("AssetBundleNames", names.at(0), names),
         list("AssetBundlesWithVariant", integer("", 0), variants), list("AssetBundleInfos", infos.at(0), infos)});
    return {.name = "manifest", .assets = {{"assetbundlemanifest", 2}}, .file = {{{2, 290, manifest}}}};
}

std::string build_manifest_text(const Graph& graph) {
    std::string yaml = "ManifestFileVersion: 0\nAssetBundleManifest:\n  AssetBundleInfos:\n";
    int infos = 0;
    for (const auto& [name, dependencies] : graph) {
        yaml += "    Info_" + std::to_string(infos++) + ":\n      Name: " + name + "\n      Dependencies:";
        yaml += dependencies.empty() ? " {}\n" : "\n";
        for (std::size_t at = 0; at < dependencies.size(); ++at) {
            yaml += "        Dependency_" + std::to_string(at) + ": " + dependencies[at] + '\n';
        }
    }
    return yaml;
}

std::string bundle_manifest_text(const BundleSpec& bundle, const std::vector<std::string>& dependencies) {
    std::string yaml = "ManifestFileVersion: 0\nCRC: " + std::to_string(crc_of(bundle.entries())) +
                       "\nHashAppended: 0\nAssets:\n- Assets/not: valid: [yaml\nDependencies:";
    yaml += dependencies.empty() ? " []\n" : "\n";
    for (const std::string& name : dependencies) yaml += "- C:/Project/Build/" + name + '\n';
    return yaml;
}

std::vector<BundleSpec> sample_bundles() {
    const std::string pixels(256, 'p');
    const BundleSpec art{
        .name = "art",
        .assets = {{"assets/hero.png", 3},
                   {"assets/hero.png", 2},
                   {"assets/hero.png", 4},
                   {"assets/hero.wav", 5},
                   {"assets/story.txt", 6}},
        .file = {{streamed_texture(2, "Hero", "CAB-art.resS", 4, 12), sprite(3, "Hero", 2), sprite(4, "Hero_run", 2),
                  audio_clip(5, "Hero", "CAB-art.resource", 0, 9), text_asset(6, "story", "Once upon a time")}},
        .more_entries = {{"CAB-art.resS", "....hero's pixel"}, {"CAB-art.resource", "FSB5 beep"}}};
    const BundleSpec paint{
        .name = "paint",
        .assets = {{"assets/hull.mat", 2, {pointer("", 2, 1)}}, {"assets/rust.mat", 3, {pointer("", 4)}}},
        .file = {{material(2, "Hull", 2, 1), material(3, "Rust", 4), texture(4, "Noise", 8, pixels)},
                 {external("art")}},
        .archive = {.codec = ArchiveSpec::lzma}};
    BundleSpec ship{.name = "ship",
                    .assets = {{"assets/ship.prefab", 10, {pointer("", 2, 1), pointer("", 6), pointer("", 3)}}}};
    ship.file = {
        {script(2, "Gun"),
         behaviour(3, 20, 2, {integer("damage", 7), pointer("paint", 2, 1), pointer("muzzle", 31), pointer("glow", 6)}),
         behaviour(4, 20, 2, {integer("damage", 9), pointer("paint", 0), pointer("muzzle", 0), pointer("glow", 0)}),
         texture(6, "Noise", 8, pixels)},
        {external("paint"), "Library/unity default resources"}};
    add_node(ship.file.objects, {.id = 10, .name = "Ship", .children = {20, 40}});
    add_node(ship.file.objects, {.id = 20, .name = "Turret", .parent = 10, .children = {30}, .components = {3, 4}});
    add_node(ship.file.objects, {.id = 30, .name = "Muzzle", .parent = 20, .active = false});
    add_node(ship.file.objects, {.id = 40, .name = "Turret", .parent = 10});
    return {art, paint, ship};
}

std::vector<EntrySpec> sample_scene() {
    FileSpec level{
        {{100, 104, record("RenderSettings", "Base", {flag("m_Fog", true), pointer("m_SkyboxMaterial", 2, 1)})}},
        {external("paint")}};
    add_node(level.objects, {.id = 1, .name = "Camera"});
    add_node(level.objects, {.id = 10, .name = "Ground", .children = {20}});
    add_node(level.objects, {.id = 20, .name = "Tree", .parent = 10});
    return scene_entries("Level", level, {.externals = {external("paint")}});
}

std::map<std::string, std::string> sample_build() {
    const Graph graph{{"art", {}}, {"level", {"paint"}}, {"paint", {"art"}}, {"ship", {"paint"}}};
    std::map<std::string, std::string> files{{"Windows", manifest_bundle(graph).bytes()},
                                             {"Windows.manifest", build_manifest_text(graph)},
                                             {"level", write_archive(sample_scene())}};
    for (const BundleSpec& bundle : sample_bundles()) {
        files[bundle.name] = bundle.bytes();
        files[bundle.name + ".manifest"] = bundle_manifest_text(bundle, graph.at(bundle.name));
    }
    return files;
}

}  // namespace larder::test::unity
