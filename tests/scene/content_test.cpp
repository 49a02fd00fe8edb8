// Prefabs and scenes from real folders and packs, where the scanner supplies the edges.
#include "heap.hpp"
#include "stage.hpp"
#include "support/files.hpp"

#include <larder/builder.hpp>
#include <larder/content.hpp>
#include <larder/pack.hpp>

#include <filesystem>
#include <set>

namespace larder::test {
namespace {

// Written by the first release. Every later one must read these files as this test does, so they never change.
constexpr const char* format1 = SOURCE_FOLDER "/tests/scene/fixtures/format1";

class Format1 : public Stage, public ::testing::WithParamInterface<bool> {
protected:
    Format1() : Stage(1) {
        const bool packed = GetParam();
        if (packed) {
            EXPECT_TRUE(succeeded(build_pack(format1, output.path())));
        }
        EXPECT_TRUE(succeeded(
            assets.mount(packed ? open_pack(output.path(), {.access = PackAccess::ranged}) : open_folder(format1))));
    }

    TempFolder output;
};

INSTANTIATE_TEST_SUITE_P(Packed, Format1, ::testing::Bool());

/// Zero where the system does not list them.
std::size_t open_file_count() {
#ifdef _WIN32
    return 0;  // Windows has no such folder, and Wine would list its own server's files.
#else
    std::error_code unlisted;
    return static_cast<std::size_t>(std::distance(std::filesystem::directory_iterator{"/proc/self/fd", unlisted}, {}));
#endif
}

TEST_P(Format1, PrefabsReadAsTheyFirstDid) {
    const Result<Prefab> boss = load_prefab("fx/boss.prefab");
    ASSERT_TRUE(succeeded(boss));
    nlohmann::json nodes;
    for (const PrefabNode& node : boss->nodes()) {
        nlohmann::json components = nlohmann::json::object();
        for (const Component& component : node.components) components[component.name()] = component.json();
        nodes.push_back({node.name, node.active, static_cast<int>(node.parent), components});
    }
    EXPECT_EQ(nodes, nlohmann::json::parse(R"([
        ["boss", true, -1, {"Body": {"health": 40, "image": {"$need": "art/ship.txt"}, "size": {"w": 8, "h": 32}}}],
        ["gun", false, 0, {"Gun": {"fires": {"$link": "fx/shot.prefab"}, "prefab": "the game's own word"}}],
        ["shot", true, 0, {"Body": {"image": {"$need": "art/shot.txt"}},
                           "Frames": {"$need": ["art/ship.txt", "art/shot.txt"]}}]])"));
    const PoolOptions shots = load_prefab("fx/shot.prefab")->pool();
    EXPECT_EQ(shots.prewarm, 4U);
    EXPECT_EQ(shots.max, 64U);
    EXPECT_EQ(shots.when_full, WhenFull::recycle_oldest);
    EXPECT_EQ(shots.lifetime, Duration{2500ms});
    EXPECT_EQ(shots.shrink_after, Duration{30s});
    EXPECT_TRUE(shots.persist);
}

TEST_P(Format1, ScenesReadAsTheyFirstDid) {
    const SceneRequest level = enter("levels/one.scene");
    EXPECT_EQ(level.scene()->name(), "Level one");
    ASSERT_EQ(level.instances().size(), 4U);
    EXPECT_EQ(world.get(level.find("ship"))->health, 3);
    EXPECT_EQ(world.get(level.find("player"))->health, 5);
    EXPECT_EQ(world.get(level.find("boss"))->image->text(), "ship\n");
    EXPECT_EQ(world.get(level.find("sky"))->nodes, 2U);
    EXPECT_TRUE(level.scene()->instances()[1].persist);
    EXPECT_EQ(pool("fx/shot.prefab").idle, 16U);
    EXPECT_TRUE(resident("art/music.txt"));
    EXPECT_EQ(log, std::vector<std::string>{});
}

TEST_P(Format1, ScenesThatLinkToEachOtherBothBuildAndLoadAlone) {
    const std::string next = enter("levels/one.scene").scene()->component("Exit").address();
    EXPECT_EQ(next, "levels/two.scene");
    EXPECT_FALSE(resident(next));
    EXPECT_EQ(enter(next).scene()->component("Exit").address(), "levels/one.scene");
    EXPECT_FALSE(resident("levels/one.scene"));
}

TEST_P(Format1, AThousandSwitchesLeaveTheHeapAndTheOpenFilesFlat) {
    const auto play = [&](int switches) {
        for (int count = 0; count < switches; ++count) {
            ASSERT_TRUE(
                succeeded(world.wait(world.load_scene(count % 2 == 0 ? "levels/one.scene" : "levels/two.scene"))));
            ASSERT_TRUE(world.spawn("fx/shot.prefab"));
            settle();
        }
        assets.collect();
    };
    play(20);
    const std::size_t heap = live_heap_bytes();
    const std::size_t descriptors = open_file_count();
    const AssetStats before = assets.stats();
    const int objects = tally.objects();
    play(1000);
    // The 256 shards of the table of assets each take 32 bytes when they are first used, which is a matter of chance.
    EXPECT_LT(live_heap_bytes(), heap + std::size_t{256} * 32 + 1024);
    EXPECT_EQ(open_file_count(), descriptors);
    EXPECT_EQ(assets.stats().resident, before.resident);
    EXPECT_GE(assets.stats().loaded, before.loaded + 2000);
    EXPECT_EQ(tally.objects(), objects);
}

class Schemas : public Stage {
protected:
    /// Whether the loader knows `key` in the object that `before` and `after` surround.
    bool knows(const std::string& file, const std::string& before, const std::string& key, const std::string& after) {
        files->put(file, before + "{\"" + key + "\": []}" + after);
        const Result<void> outcome = assets.wait(assets.load_group({.addresses = {file}}));
        assets.collect();
        return outcome || outcome.error().reason().find("unknown key") == std::string::npos;
    }
};

TEST_F(Schemas, AllowExactlyTheKeysThatTheLoadersDo) {
    ASSERT_TRUE(succeeded(assets.mount(open_folder(SOURCE_FOLDER "/schemas"))));
    struct Object {
        std::string kind, pointer, before{}, after{};
    };
    const Object objects[] = {{"prefab", ""},
                              {"prefab", "/definitions/child", R"({"children": [)", "]}"},
                              {"prefab", "/properties/pool", R"({"pool": )", "}"},
                              {"scene", ""},
                              {"scene", "/properties/instances/items", R"({"instances": [)", "]}"},
                              {"scene", "/properties/pools/items", R"({"pools": [)", "]}"}};
    const auto keys_of = [&](const Object& object) {
        const auto schema = nlohmann::json::parse(assets.read(object.kind + ".schema.json")->text());
        return schema.at(nlohmann::json::json_pointer{object.pointer + "/properties"}).get<nlohmann::json::object_t>();
    };
    std::set<std::string> every_key;
    for (const Object& object : objects) {
        for (const auto& property : keys_of(object)) every_key.insert(property.first);
    }
    for (const Object& object : objects) {
        const auto allowed = keys_of(object);
        for (const std::string& key : every_key) {
            EXPECT_EQ(knows("a." + object.kind, object.before, key, object.after), allowed.contains(key))
                << object.kind << object.pointer << ": " << key;
        }
    }
}

}  // namespace
}  // namespace larder::test
