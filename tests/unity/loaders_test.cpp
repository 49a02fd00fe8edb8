#include <larder/assets.hpp>
#include <larder/scene.hpp>
#include <larder/unity.hpp>

#include "fixture.hpp"

namespace larder::test::unity {
namespace {

using nlohmann::json;

class UnityLoaders : public UnityFolder {
protected:
    void mount(const UnityOptions& options = {}) {
        add_unity_loaders(assets);
        open(options);
        ASSERT_TRUE(succeeded(assets.mount(source)));
    }

    template <class T>
    Handle<T> load(std::string_view address) {
        Handle<T> handle = assets.load<T>(address);
        EXPECT_TRUE(succeeded(assets.wait(handle)));
        return handle;
    }

    template <class T>
    Result<void> try_load(std::string_view address) {
        return assets.wait(assets.load<T>(address));
    }

    json fields_of(const FileSpec& file) {
        write({.name = "a", .assets = {{"a", 2}}, .file = file});
        mount();
        return load<UnityObject>("a#a")->fields;
    }

    Assets assets{{.workers = 1, .log = [](LogLevel, std::string_view) {}}};
};

TEST_F(UnityLoaders, EachKindOfAssetLoadsAsItsOwnType) {
    write_sample();
    mount();
    const auto story = load<std::string>("art#story");
    const auto picture = load<UnityTexture>("art#hero");
    const auto sound = load<UnityAudioClip>("art#hero");
    const auto hull = load<UnityObject>("paint#hull");
    const auto sheet = load<UnityTexture>(hull->fields["m_Texture"]["address"].get<std::string>());

    EXPECT_EQ(*story, "Once upon a time");
    EXPECT_EQ(std::tuple(picture->name, picture->format, picture->width, picture->height),
              std::tuple("Hero", 4, 128, 128));
    EXPECT_EQ(picture->pixels.text(), "hero's pixel");
    EXPECT_EQ(std::tuple(sound->format, sound->channels, sound->frequency, sound->seconds),
              std::tuple(1, 2, 44100, 1.5F));
    EXPECT_EQ(sound->payload.text(), "FSB5 beep");
    EXPECT_EQ(hull->class_name + ' ' + hull->name, "Material Hull");
    EXPECT_EQ(hull->fields["m_Gloss"].get<float>(), 0.1F);
    EXPECT_EQ(sheet.get(), picture.get());
    EXPECT_EQ(load<UnityTexture>("paint#@4")->pixels.text(), std::string(256, 'p'));
}

TEST_F(UnityLoaders, PlainReadsAndListingsWork) {
    write_sample();
    mount();
    EXPECT_EQ(*assets.list("**/*.mat"), (Names{"paint#assets/hull.mat", "paint#assets/rust.mat"}));
    EXPECT_TRUE(assets.exists("art#story"));
    EXPECT_FALSE(assets.exists("art#sequel"));
    EXPECT_EQ(assets.read("art#story", {5, 4})->text(), "upon");
}

TEST_F(UnityLoaders, TheWrongTypeIsANamedError) {
    write_sample();
    mount();
    EXPECT_TRUE(failed_with(try_load<Prefab>("paint#hull"), ErrorCode::wrong_type, "Material, not GameObject"));
    EXPECT_TRUE(failed_with(try_load<Scene>("ship#ship"), ErrorCode::wrong_type, "GameObject, not scene"));
    EXPECT_TRUE(failed_with(try_load<UnityObject>("level#level"), ErrorCode::wrong_type, "scene"));
    EXPECT_TRUE(failed_with(try_load<std::string>("art#hero.png"), ErrorCode::wrong_type, "not TextAsset"));
}

TEST_F(UnityLoaders, EveryKindOfFieldBecomesJson) {
    const json fields = fields_of(
        {.objects = {{2, 9999,
                      record("Novelty", "Base",
                             {integer("tiny", -2, "SInt8", 1), integer("short", 65535, "UInt16", 2), flag("flag", true),
                              integer("huge", -1, "UInt64", 8), integer("double", 0x4004000000000000, "double", 8),
                              integer("common 5000", 3, "common 5010"), text("text", "gr\xc3\xbcn"),
                              text("latin", "gr\xfcn"), blob("blob", "abc"), record("Empty", "empty", {}),
                              pointer("null", 0), pointer("player", 10, 1),
                              list("nested", list("", real("", 0), {}),
                                   {list("", real("", 0), {real("", 1), real("", 2)})})})}},
         .externals = {"Library/unity default resources"},
         .big_endian = true});
    json expected =
        json::parse(R"({"tiny": -2, "short": 65535, "flag": true, "huge": 18446744073709551615, "double": 2.5,
        "unknown_5000": 3, "text": "gr\u00fcn", "empty": {}, "null": {"m_FileID": 0, "m_PathID": 0},
        "player": {"m_FileID": 1, "m_PathID": 10, "file": "unity default resources"}, "nested": [[1, 2]]})");
    expected["latin"] = json::binary({'g', 'r', 0xfc, 'n'});
    expected["blob"] = json::binary({'a', 'b', 'c'});
    EXPECT_EQ(fields, expected);
}

TEST_F(UnityLoaders, BothVersionsOfSerializeReferenceReadAlike) {
    const json expected = json::parse(R"([
        {"rid": 0, "type": {"class": "Circle", "ns": "Game", "asm": "Assembly-CSharp"},
         "data": {"radius": 2, "label": {"m_FileID": 0, "m_PathID": 3, "address": "a#@3"}}},
        {"rid": 1, "type": {"class": "", "ns": "", "asm": ""}}])");
    for (const int version : {1, 2}) {
        assets.collect();
        EXPECT_EQ(fields_of(file_with_registry(version))["references"],
                  (json{{"version", version}, {"RefIds", expected}}));
    }
}

TEST_F(UnityLoaders, ATinyObjectCannotAskForEndlessJson) {
    Value endless = list("items", record("Nothing", "", {}), {});
    endless.data[0].bytes = "\xff\xff\xff\x7f";
    const Value wordy =
        list("items", record("Item", "", {flag(std::string(1000, 'k'), false)}), std::vector(200, flag("", false)));
    write({.name = "a",
           .assets = {{"endless", 2}, {"wordy", 3}},
           .file = {{behaviour(2, 0, 0, {endless}), behaviour(3, 0, 0, {wordy})}}});
    mount();
    EXPECT_TRUE(failed_with(try_load<UnityObject>("a#endless"), ErrorCode::corrupt, "far more fields than bytes"));
    mount({.max_read_size = 100'000});
    EXPECT_TRUE(failed_with(try_load<UnityObject>("a#wordy"), ErrorCode::limit_exceeded));
}

TEST_F(UnityLoaders, WithoutTypeTreesFieldsAreRefusedByName) {
    BundleSpec art = sample_bundles()[0];
    art.file.type_trees = false;
    write(art);
    mount();
    EXPECT_TRUE(failed_with(try_load<UnityTexture>("art#hero"), ErrorCode::unsupported, "without type trees"));
    EXPECT_EQ(*load<std::string>("art#story"), "Once upon a time");
}

TEST_F(UnityLoaders, APrefabKeepsItsHierarchyFieldsAndReferences) {
    write_sample();
    mount();
    auto ship = load<Prefab>("ship#ship");
    EXPECT_EQ(open_bundles(), (Names{"art", "paint", "ship"}));
    std::vector<std::tuple<std::string, std::size_t, bool, float>> nodes;
    for (const PrefabNode& node : ship->nodes()) {
        nodes.emplace_back(node.name, node.parent, node.active,
                           node.component("Transform").get<float>("m_LocalPosition/y"));
    }
    EXPECT_EQ(nodes, (decltype(nodes){{"Ship", PrefabNode::no_parent, true, 10},
                                      {"Turret", 0, true, 20},
                                      {"Muzzle", 1, false, 30},
                                      {"Turret", 0, true, 40}}));
    EXPECT_EQ(ship->component("GameObject").json(), json::parse(R"({"m_Layer": 5, "m_Tag": 0})"));

    const PrefabNode& turret = ship->nodes()[1];
    EXPECT_EQ(turret.component("Gun").get<int>("damage"), 7);
    EXPECT_EQ(turret.component("Gun").json("muzzle"), json::parse(R"({"node": 2, "component": "Transform"})"));
    EXPECT_EQ(turret.component("Gun").address("paint"), "paint#assets/hull.mat");
    EXPECT_EQ(turret.component("Gun").address("glow"), "ship#@6");
    EXPECT_EQ(turret.component("Gun#2").get<int>("damage"), 9);
    EXPECT_EQ(turret.component("Gun#2").address("paint"), "");
    ship = {};
    assets.collect();
    EXPECT_EQ(open_bundles(), Names{});
}

TEST_F(UnityLoaders, AScriptInAnotherBundleNamesItsComponent) {
    write({.name = "scripts", .file = {{script(2, "Door")}}});
    BundleSpec door{.name = "door",
                    .assets = {{"door", 10}},
                    .file = {{behaviour(3, 10, 0, {}), behaviour(4, 10, 0, {})}, {external("scripts")}}};
    door.file.objects[0].value =
        record("MonoBehaviour", "Base", {pointer("m_GameObject", 10), pointer("m_Script", 2, 1)});
    add_node(door.file.objects, {.id = 10, .components = {3, 4}});
    write(door);
    mount();
    const auto prefab = load<Prefab>("door#door");
    EXPECT_TRUE(prefab->component("Door"));
    EXPECT_TRUE(prefab->component("MonoBehaviour"));
}

TEST_F(UnityLoaders, AHierarchyMayBeDeepButNotCircular) {
    constexpr int depth = 400;
    BundleSpec bundle{.name = "a", .assets = {{"deep", 10}, {"circle", 2}}};
    for (int id = 10; id < 10 + 2 * depth; id += 2) add_node(bundle.file.objects, {.id = id, .children = {id + 2}});
    add_node(bundle.file.objects, {.id = 2, .children = {4}});
    add_node(bundle.file.objects, {.id = 4, .children = {2}});
    write(bundle);
    mount();
    EXPECT_EQ(load<Prefab>("a#deep")->nodes().size(), std::size_t{depth});
    EXPECT_TRUE(failed_with(try_load<Prefab>("a#circle"), ErrorCode::corrupt, "in its hierarchy twice"));
}

struct NodeCounter {
    std::size_t prepare(const Prefab& prefab) { return prefab.nodes().size(); }
};

TEST_F(UnityLoaders, ASceneComesIntoPlayAndItsBundlesCloseAfterIt) {
    write_sample();
    mount();
    {
        const auto level = load<Scene>("level#level");
        EXPECT_EQ(level->name(), "Level");
        EXPECT_EQ(level->component("RenderSettings").address("m_SkyboxMaterial"), "paint#assets/hull.mat");
        World<NodeCounter> world{assets};
        const auto playing = world.load_scene("level#level");
        ASSERT_TRUE(succeeded(world.wait(playing)));
        std::vector<std::size_t> sizes;
        world.for_each([&](std::size_t nodes) { sizes.push_back(nodes); });
        EXPECT_EQ(sizes, (std::vector<std::size_t>{1, 2}));
        EXPECT_EQ(open_bundles(), (Names{"art", "level", "paint"}));
    }
    assets.collect();
    EXPECT_EQ(open_bundles(), Names{});
}

/// Has one prefab, under any address that starts with `c#`.
class OtherSource : public Source {
public:
    std::string name() const override { return "other"; }
    void list(const std::function<void(const AssetInfo&)>& /*visit*/) override {}
    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        if (!address.starts_with("c#")) return Error{ErrorCode::not_found};
        return AssetInfo{std::string{address}};
    }
    void read(const ReadRequest& /*request*/, ReadDone done) override {
        done(ReadData{Bytes::copy_of(R"({"name": "Mine"})")});
    }
};

TEST_F(UnityLoaders, PrefabsFromOtherSourcesStillLoadWhicheverIsAddedFirst) {
    write_sample();
    ASSERT_TRUE(succeeded(assets.mount(std::make_shared<OtherSource>())));
    add_scene_loaders(assets);
    mount();
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(load<Prefab>("c#/mine.prefab")->name(), "Mine");
        EXPECT_EQ(load<Prefab>("ship#assets/ship.prefab")->name(), "Ship");
        assets.collect();
        add_scene_loaders(assets);
    }
}

}  // namespace
}  // namespace larder::test::unity
