// Real builds, against the values that another reader took from them.
#include <larder/assets.hpp>
#include <larder/scene.hpp>
#include <larder/unity.hpp>

#include "core/text.hpp"
#include "fixture.hpp"
#include "unity/catalog.hpp"
#include "unity/duplicates.hpp"
#include "unity/verify.hpp"

#include <lzma.h>

#include <set>

namespace larder::test::unity {
namespace {

using namespace internal::unity;
using nlohmann::json;

/// liblzma computes it as the check of a block.
std::string sha256(const Bytes& bytes) {
    lzma_block block{};
    block.check = LZMA_CHECK_SHA256;
    std::vector<std::uint8_t> out(lzma_block_buffer_bound(bytes.size()));
    std::size_t size = 0;
    EXPECT_EQ(lzma_block_uncomp_encode(&block, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                                       out.data(), &size, out.size()),
              LZMA_OK);
    std::string hex;
    for (const std::uint8_t byte : std::span{block.raw_check}.first(32)) hex += internal::to_hex(byte).substr(14);
    return hex;
}

json sorted(json list) {
    std::sort(list.begin(), list.end());
    return list;
}

json describe_tables(const Bundle& bundle) {
    constexpr const char* codecs[] = {"none", "lzma", "lz4", "lz4hc", "lzma"};
    json found{
        {"unity_version", bundle.archive().editor_version()},
        {"format", bundle.archive().format()},
        {"compression", codecs[static_cast<int>(std::ranges::max(bundle.stream().blocks(), {}, &Block::codec).codec)]},
        {"type_trees", bundle.files().at(0).has_type_trees()},
        {"assets", json::array()},
        {"scenes", json::array()}};
    for (const Entry& entry : bundle.archive().entries()) {
        found["entries"].push_back({{"path", entry.path}, {"size", entry.extent.size}});
    }
    for (const Asset& asset : bundle.contents().assets)
        found[asset.is_scene ? "scenes" : "assets"].push_back(asset.path);
    std::set<std::string_view> externals;
    for (const SerializedFile& file : bundle.files()) {
        for (const std::string_view path : file.externals()) {
            if (bundle.archive().find(entry_key(path)) == nullptr) externals.insert(path);
        }
    }
    found["externals"] = externals;
    return found;
}

template <class T>
T load_now(Assets& assets, const std::string& address) {
    const Handle<T> handle = assets.load<T>(address);
    EXPECT_TRUE(succeeded(assets.wait(handle)));
    return handle.get() != nullptr ? *handle.get() : T{};
}

void describe_objects(Assets& assets, const std::vector<UnityObjectInfo>& objects, json& found) {
    std::map<std::string, int> counts;
    json textures = json::array();
    found["text_assets"] = json::object();
    for (const UnityObjectInfo& object : objects) {
        ++counts[object.class_name];
        if (object.class_name == "TextAsset") {
            const auto bytes = load_now<Bytes>(assets, object.address);
            found["text_assets"][object.name] = {{"size", bytes.size()}, {"sha256", sha256(bytes)}};
        }
        if (found["type_trees"] == false) continue;
        EXPECT_TRUE(load_now<UnityObject>(assets, object.address).fields.is_object());
        if (object.class_name == "Texture2D") {
            const auto picture = load_now<UnityTexture>(assets, object.address);
            textures.push_back({{"name", picture.name},
                                {"width", picture.width},
                                {"height", picture.height},
                                {"format", picture.format}});
        }
    }
    found["textures"] = sorted(textures);
    found["object_count"] = objects.size();
    found["class_counts"] = counts;
}

/// A bundle of nothing but scenes or prefabs has each of its GameObjects in one of them.
void check_hierarchies(Assets& assets, const std::string& bundle, const json& found) {
    const std::string prefix = bundle + '#';
    std::size_t nodes = 0;
    for (const std::string path : found["scenes"]) {
        const auto scene = assets.load<Scene>(prefix + path);
        ASSERT_TRUE(succeeded(assets.wait(scene)));
        for (const SceneInstance& instance : scene->instances()) nodes += instance.prefab.nodes().size();
    }
    for (const std::string path : found["assets"]) {
        if (!path.ends_with(".prefab")) return;
        const auto prefab = assets.load<Prefab>(prefix + path);
        ASSERT_TRUE(succeeded(assets.wait(prefab)));
        nodes += prefab->nodes().size();
    }
    EXPECT_EQ(nodes, found["class_counts"].value("GameObject", 0U)) << bundle;
}

void check_duplicates(Build& build, json expected, bool type_trees) {
    const DuplicateReport report = find_duplicates(build);
    EXPECT_EQ(messages_of(report.errors), Names{});
    json found = json::array();
    for (const EqualObjects& group : report.groups) {
        found.push_back({{"class", group.class_name}, {"name", group.name}, {"size", group.size}});
        for (const ObjectCopy& copy : group.copies) {
            found.back()["bundles"].push_back(copy.bundle);
            const bool lists_assets = !build.contents(*build.folder().find(copy.bundle))->assets.empty();
            EXPECT_EQ(copy.pulled_in_by.empty(), !lists_assets) << copy.address;
        }
    }
    for (json& group : expected) {
        if (!type_trees && group["class"] == "Shader") group["name"] = "";
    }
    EXPECT_EQ(sorted(found), sorted(expected));
}

void check_set(const std::string& path) {
    json expected = json::parse(internal::read_file(path + "/expected.json")->text());
    const auto source = *open_unity(path, {.allow_missing_dependencies = true});
    Build& build = static_cast<BuildSource&>(*source).build();
    Assets assets{{.workers = 0}};
    add_unity_loaders(assets);
    ASSERT_TRUE(succeeded(assets.mount(source)));

    json bundles;
    for (const BundleInfo& info : source->bundles()) {
        const Storage held = *source->hold(info.name);
        bundles[info.name] = describe_tables(*build.open(*build.folder().find(info.name)));
        describe_objects(assets, *source->objects(info.name), bundles[info.name]);
        if (bundles[info.name]["type_trees"]) check_hierarchies(assets, info.name, bundles[info.name]);
        expected["bundles"][info.name]["textures"] = sorted(expected["bundles"][info.name]["textures"]);
    }
    EXPECT_EQ(json::diff(expected["bundles"], bundles), json::array());
    for (const auto& [name, dependencies] : expected["manifest"].items()) {
        EXPECT_EQ(json(source->describe(name)->dependencies), dependencies) << name;
    }
    check_duplicates(build, expected["duplicates"], bundles.front()["type_trees"]);

    const Verdict verdict = verify_build(build);
    for (const Error& error : verdict.errors) EXPECT_EQ(error.code(), ErrorCode::missing_bundle) << error.message();
    for (const Error& warning : verdict.warnings) EXPECT_NE(warning.code(), ErrorCode::corrupt) << warning.message();
    source->list([&](const AssetInfo& asset) { EXPECT_EQ(load_now<Bytes>(assets, asset.address).size(), asset.size); });
    assets.collect();
    EXPECT_EQ(std::ranges::count_if(source->bundles(), &BundleInfo::open), 0);
}

TEST(UnityCorpus, EverySetEqualsItsExpectedValues) {
    const std::string root = corpus_path("unity");
    if (root.empty()) GTEST_SKIP() << "LARDER_CORPUS is not set";
    int sets = 0;
    for (const internal::FolderEntry& entry : *internal::list_folder(root)) {
        const std::string path = internal::join_path(root, entry.name);
        if (!internal::file_status(path + "/expected.json")) continue;
        SCOPED_TRACE(entry.name);
        check_set(path);
        ++sets;
    }
    EXPECT_GT(sets, 0);
}

json describe_asset(const Catalog& catalog, std::size_t place) {
    const Catalog::Location& location = catalog.locations[place];
    json asset{{"key", location.key},
               {"bundle", nullptr},
               {"asset", location.id},
               {"type", location.type},
               {"provider", location.provider.substr(location.provider.rfind('.') + 1)},
               {"dependencies", json::array()},
               {"guids", json::array()},
               {"labels", json::array()}};
    for (std::size_t at = 0; location.dependencies && at < catalog.lists[*location.dependencies].size(); ++at) {
        const std::string& bundle = catalog.locations[catalog.lists[*location.dependencies][at]].key;
        (at == 0 ? asset["bundle"] : asset["dependencies"].emplace_back()) = bundle;
    }
    for (const Catalog::Key& key : catalog.keys) {
        if (key.text == location.key || std::ranges::count(catalog.lists[key.list], place) == 0) continue;
        asset[key.text.size() == 32 ? "guids" : "labels"].push_back(key.is_text ? json(key.text)
                                                                                : json::parse(key.text));
    }
    return asset;
}

json describe_catalog(const Catalog& catalog) {
    json found;
    for (std::size_t place = 0; place < catalog.locations.size(); ++place) {
        const Catalog::Location& location = catalog.locations[place];
        if (!location.is_bundle()) {
            found["assets"].push_back(describe_asset(catalog, place));
            continue;
        }
        found["bundles"].push_back({{"key", location.key},
                                    {"path", location.id},
                                    {"name", location.facts->internal_name},
                                    {"hash", location.facts->hash},
                                    {"crc", location.facts->crc},
                                    {"size", location.facts->size}});
    }
    return found;
}

/// Each key loads its asset from its bundle, or says why not.
void check_keys(const std::string& path, const json& expected) {
    const auto source = *open_unity(path, {.check_crc = true});
    std::map<std::string, json> labels;
    source->list([&](const AssetInfo& asset) { labels[asset.address] = asset.labels; });
    for (const json& asset : expected["assets"]) {
        const auto listed = source->addressables();
        const auto own = std::ranges::find(listed, asset["key"].get<std::string>(), &UnityAddressable::key);
        ASSERT_NE(own, listed.end());
        for (const std::string key : {asset["key"], asset["guids"][0]}) {
            const Result<AssetInfo> found = source->find(key, {});
            if (asset["bundle"].is_null()) {
                EXPECT_TRUE(failed_with(found, ErrorCode::not_found, "not in a bundle"));
                continue;
            }
            EXPECT_EQ(json(own->labels), asset["labels"]);
            EXPECT_TRUE(own->bundle.ends_with(asset["bundle"].get<std::string>()));
            if (!internal::file_status(internal::join_path(path, own->bundle))) {
                EXPECT_TRUE(failed_with(found, ErrorCode::missing_bundle, own->bundle));
                continue;
            }
            ASSERT_TRUE(succeeded(found));
            EXPECT_EQ(found->address, own->bundle + '#' + asset["asset"].get<std::string>());
            EXPECT_EQ(labels.at(found->address), asset["labels"]);
            EXPECT_EQ(json(source->describe(own->bundle)->dependencies), asset["dependencies"]);
            EXPECT_EQ(source->read_now(key)->bytes.size(), found->size);
        }
    }
}

TEST(UnityCorpus, EveryAddressablesBuildEqualsItsExpectedValues) {
    if (corpus_path("addressables").empty()) GTEST_SKIP() << "LARDER_CORPUS is not set";
    for (const auto& [parent, name, file] : {std::array<std::string, 3>{"addressables/", "envis-1.21", "catalog.json"},
                                             {"unity/", "arch-2022.3-addressables", "catalog_0.1.json"},
                                             {"unity/", "learn-6000.1-addressables", "catalog_0.1.0.bin"}}) {
        SCOPED_TRACE(name);
        const std::string path = corpus_path(parent + name);
        const json expected =
            json::parse(internal::read_file(corpus_path("addressables/" + name + ".expected.json"))->text());
        const json found = describe_catalog(read_catalog(*internal::read_file(internal::join_path(path, file))));
        EXPECT_EQ(json::diff(expected, found), json::array());
        check_keys(path, expected);
    }
}

}  // namespace
}  // namespace larder::test::unity
