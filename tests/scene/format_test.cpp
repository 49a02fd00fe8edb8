#include "stage.hpp"

namespace larder::test {
namespace {

using PrefabFormat = Stage;

/// Such as "ship(gun(barrel),engine)".
std::string outline(const Prefab& prefab, std::size_t index = 0) {
    std::string children;
    for (std::size_t child = index + 1; child < prefab.nodes().size(); ++child) {
        if (prefab.nodes()[child].parent == index) children += (children.empty() ? "" : ",") + outline(prefab, child);
    }
    return prefab.nodes()[index].name + (children.empty() ? "" : '(' + children + ')');
}

constexpr const char* ship_file = R"({
    "components": {"Body": {"health": 3, "size": {"w": 1, "h": 2}, "tags": ["a", "b"]}, "Ai": {}},
    "children": [{"name": "gun", "components": {"Gun": {"rate": 2}}, "children": [{"name": "barrel"}]},
                 {"name": "engine"}, {"name": "shield"}],
    "pool": {"prewarm": 2, "max": 8, "lifetime": 1.5}
})";

TEST_F(PrefabFormat, ExtendsMergesFieldsAndReplacesArrays) {
    files->put("ship.prefab", ship_file);
    files->put("elite.prefab", R"({"extends": "ship.prefab", "pool": {"max": 4, "lifetime": null},
        "components": {"Body": {"size": {"h": 5}, "tags": ["c"], "health": null}, "Ai": null, "Loot": 7}})");
    const Prefab elite = *load_prefab("elite.prefab");
    EXPECT_EQ(outline(elite), "elite(gun(barrel),engine,shield)");
    EXPECT_EQ(elite.component("Body").json().dump(), R"({"size":{"h":5,"w":1},"tags":["c"]})");
    EXPECT_FALSE(elite.component("Ai"));
    EXPECT_EQ(elite.component("Loot").get<int>(""), 7);
    EXPECT_EQ(elite.pool().prewarm, 2U);
    EXPECT_EQ(elite.pool().max, 4U);
    EXPECT_EQ(elite.pool().lifetime, Duration::forever());
    EXPECT_EQ(load_prefab("ship.prefab")->component("Body").get("size/h", 0), 2);
}

TEST_F(PrefabFormat, ChildrenAreOverriddenReplacedRemovedAndAddedByName) {
    files->put("ship.prefab", ship_file);
    files->put("jet.prefab", R"({"children": [{"name": "flame"}]})");
    files->put("elite.prefab", R"({"extends": "ship.prefab", "children": [
        {"prefab": "jet.prefab", "children": [{"name": "flame", "active": false}]},
        {"name": "shield", "remove": true},
        {"name": "engine", "prefab": "jet.prefab"},
        {"name": "gun", "components": {"Gun": {"rate": 9}}, "children": [{"name": "sight"}]}]})");
    const Prefab elite = *load_prefab("elite.prefab");
    EXPECT_EQ(outline(elite), "elite(gun(barrel,sight),engine(flame),jet(flame))");
    EXPECT_EQ(elite.find("gun")->component("Gun").get("rate", 0), 9);
    EXPECT_TRUE(elite.find("flame")->active);
    EXPECT_FALSE(elite.nodes().back().active);
}

TEST_F(PrefabFormat, AReferenceIsRelativeToTheFileThatWroteIt) {
    for (const char* file : {"base/a.png", "base/b.png", "mod/b.png", "c.png"}) files->put(file, file);
    files->put("base/x.prefab", R"({"components": {"Art": {"one": {"$need": "a.png"}, "two": {"$need": "b.png"},
                                                           "next": {"$link": "../later.scene"}}}})");
    files->put("mod/y.prefab", R"({"extends": "..\\base\\x.prefab",
        "components": {"Art": {"two": {"$need": "b.png"}, "many": {"$need": ["/c.png", "b.png"]},
                               "list": [{"$need": "/c.png"}]}}})");
    const Component art = load_prefab("mod/y.prefab")->component("Art");
    settle();
    EXPECT_EQ(art.need<Bytes>("one")->text(), "base/a.png");
    EXPECT_EQ(art.need<Bytes>("two")->text(), "mod/b.png");
    EXPECT_EQ(art.needs<Bytes>("many").at(0)->text(), "c.png");
    EXPECT_EQ(art.needs<Bytes>("many").at(1)->text(), "mod/b.png");
    EXPECT_EQ(art.needs<Bytes>("list").at(0)->text(), "c.png");
    EXPECT_EQ(art.need<Bytes>("list/0")->text(), "c.png");
    EXPECT_EQ(art.address("next"), "later.scene");
    EXPECT_EQ(files->reads("later.scene"), 0);
    EXPECT_FALSE(resident("base/b.png"));
}

TEST_F(PrefabFormat, FilesReadAsEditorsSaveThem) {
    const std::string plain = "{\"name\": \"a\", \"components\": {\"C\": [1, \",]\"]}}";
    std::string utf16 = "\xFF\xFE";
    for (const char letter : plain) utf16.append({letter, '\0'});
    const std::string commented =
        "// top\r\n{\"name\": /* x */ \"a\",\r\n\"components\": {\"C\": [1, \",]\",], // y\r\n},}";
    int number = 0;
    for (const std::string& text : {"\xEF\xBB\xBF" + plain, utf16, commented}) {
        const std::string address = std::to_string(++number) + ".PREFAB";
        files->put(address, text);
        const Result<Prefab> prefab = load_prefab(address);
        ASSERT_TRUE(succeeded(prefab));
        EXPECT_EQ(prefab->component("C").json().dump(), R"([1,",]"])");
    }
}

TEST_F(PrefabFormat, FieldsGiveTheFallbackUnlessTheyFit) {
    files->put("a.prefab",
               R"({"components": {"C": {"n": 300, "f": 2.0, "g": 2.5, "neg": -1, "s": "x", "v": [4, 5]}}})");
    const Component values = load_prefab("a.prefab")->component("C");
    EXPECT_EQ(values.get("n", 0), 300);
    EXPECT_EQ(values.get<std::uint8_t>("n", 7), 7);
    EXPECT_EQ(values.get("f", 0), 2);
    EXPECT_EQ(values.get("g", 7), 7);
    EXPECT_EQ(values.get("neg", 7U), 7U);
    EXPECT_EQ(values.get("s", "y"), "x");
    EXPECT_EQ(values.get("v/1", 0.0), 5.0);
    EXPECT_EQ(values.get("v/2", 7), 7);
    EXPECT_EQ(values.get<std::vector<int>>("v"), (std::vector{4, 5}));
    EXPECT_EQ(Component{}.get("n", 7), 7);
}

TEST_F(PrefabFormat, FieldsKeepTheirValuesUpToTheEndsOfTheirTypes) {
    files->put("a.prefab", R"({"components": {"C": {"least": -9223372036854775808, "most": 18446744073709551615,
        "real": -128.0, "huge": 1e300, "no": false, "s": "x"}}})");
    const Component values = load_prefab("a.prefab")->component("C");
    EXPECT_EQ(values.get<std::int64_t>("least"), std::numeric_limits<std::int64_t>::min());
    EXPECT_EQ(values.get<std::uint64_t>("most"), std::numeric_limits<std::uint64_t>::max());
    EXPECT_EQ(values.get<std::int64_t>("most", 7), 7);
    EXPECT_EQ(values.get<std::int8_t>("real"), -128);
    EXPECT_EQ(values.get<std::uint8_t>("real", 7), 7);
    EXPECT_EQ(values.get("huge", 7), 7);
    EXPECT_EQ(values.get("huge", 7.F), 7.F);
    EXPECT_EQ(values.get("huge", 7.0), 1e300);
    EXPECT_EQ(values.get("no", 7.0), 7.0);
    EXPECT_FALSE(values.get("no", true));
    EXPECT_TRUE(values.get("real", true));
    EXPECT_EQ(values.get<std::string_view>("s"), "x");
    EXPECT_EQ(values.get("no", "y"), "y");
}

TEST_F(PrefabFormat, ADocumentThatWasNeverTextMayNestDeeplyAndRepeatNames) {
    nlohmann::json node = {{"name", "leaf"}};
    for (int depth = 0; depth < 5000; ++depth) {
        nlohmann::json parent = {{"name", "a/b"}};
        parent["children"].push_back({{"name", "a/b"}});
        parent["children"].push_back(std::move(node));
        node = std::move(parent);
    }
    const Result<Prefab> prefab = Prefab::from_json(std::move(node));
    ASSERT_TRUE(succeeded(prefab));
    EXPECT_EQ(prefab->nodes().size(), 10001U);
    EXPECT_EQ(prefab->nodes().back().parent, 9998U);
    EXPECT_TRUE(failed_with(Prefab::from_json({{"extends", "a.prefab"}}), ErrorCode::unsupported, "extends"));
}

TEST_F(PrefabFormat, AnotherLoaderMakesScenesWithNeeds) {
    assets.add_loader<Scene>("*.level", [](DecodeContext& context) {
        nlohmann::json instance;
        instance["components"]["Body"]["image"]["$need"] = context.text();
        return Scene::from_json({{"instances", nlohmann::json::array({instance})}}, &context);
    });
    files->put("one.level", "a.png");
    files->put("a.png", "pixels");
    const SceneRequest level = enter("one.level");
    EXPECT_EQ(world.get(level.instances()[0])->image->text(), "pixels");
}

}  // namespace
}  // namespace larder::test
