#include "stage.hpp"

namespace larder::test {
namespace {

using Mistakes = Stage;

struct Mistake {
    std::string text;
    std::string message;
    ErrorCode code = ErrorCode::invalid_content;
};

TEST_F(Mistakes, InAPrefabNameTheFileAndThePlace) {
    files->put("twins.prefab", R"({"children": [{"name": "a"}, {"name": "a"}], "pool": {"prewarm": 9}})");
    const Mistake mistakes[] = {
        {"", "line 1: not valid JSON"},
        {"{\n\"name\": \"a\"\n\"active\": true}", "line 3: not valid JSON"},
        {std::string{"{}\0{}", 5}, "line 1: a zero byte"},
        {"[]", "expected an object, found an array"},
        {"{\"name\": \"a\",\r\n\"name\": \"b\"}", "line 2: the key \"name\" appears twice"},
        {"{\n\"Childern\": []}", "line 2, Childern: unknown key; did you mean \"children\"?"},
        {"{\"children\": [{},\n{\"children\": [\n\n4\n]}]}", "line 4, children/1/children/0: expected an object"},
        {"{\"children\": [{\"name\": \"x\"},\n{\"name\": 4}]}", "line 2, children/1/name: expected a string, found 4"},
        {R"({"children": [{"pool": {}}]})", "line 1, children/0/pool: unknown key"},
        {R"({"version": 2, "new": 1})", "line 1, version: this Larder reads version 1", ErrorCode::unsupported},
        {R"({"version": "1"})", "line 1, version: expected a whole number"},
        {R"({"components": {"A": null}})", "line 1, components/A: null removes a component"},
        {R"({"components": {"A": [{"$need": 3}]}})", "line 1, components/A/0/$need: expected a file's path"},
        {R"({"components": {"A": {"$link": "../../x"}}})", "line 1, components/A/$link", ErrorCode::invalid_address},
        {R"({"pool": {"max": -1}})", "line 1, pool/max: expected a whole number"},
        {R"({"pool": {"lifetime": "2s"}})", "line 1, pool/lifetime: expected a number of seconds"},
        {R"({"pool": {"when_full": "grow"}})", "line 1, pool/when_full: expected \"refuse\" or"},
        {R"({"extends": "twins.prefab", "pool": {"max": 2}})", "line 1, pool: prewarm is above max"},
        {R"({"children": [{"name": "b", "remove": true}]})", "line 1, children/0/name: no inherited child"},
        {R"({"extends": "twins.prefab", "children": [{"name": "a"}]})", "line 1, children/0/name: several",
         ErrorCode::ambiguous},
        {R"({"components": {"A": )" + std::string(300, '[') + std::string(300, ']') + "}}", "line 1, .../0/0",
         ErrorCode::limit_exceeded},
        {std::string(100000, '['), "line 1: JSON is nested more than 512 deep", ErrorCode::limit_exceeded},
    };
    for (const Mistake& mistake : mistakes) {
        files->put("bad.prefab", mistake.text);
        EXPECT_TRUE(failed_with(load_prefab("bad.prefab"), mistake.code, "bad.prefab: " + mistake.message));
    }
}

TEST_F(Mistakes, InASceneNameTheFileAndThePlace) {
    files->put("a.prefab", R"({"pool": {"max": 1}})");
    const Mistake mistakes[] = {
        {"{\"instances\": [{},\n{\"presist\": true}]}", "line 2, instances/1/presist: unknown key; did you mean"},
        {R"({"pools": [{"prewarm": 3}]})", "line 1, pools/0: a pool needs a \"prefab\""},
        {R"({"preload": "a.png"})", "line 1, preload: expected an array"},
        {R"({"instances": [{"prefab": "a.prefab", "children": [{"name": "x", "remove": true}]}]})",
         "line 1, instances/0/children/0/name: no inherited child"},
        {R"({"instances": [{}, {"prefab": "a.prefab", "components": {"Body": {"health": "full"}}}]})",
         R"(instances/1: component "Body", field "health": expected a whole number in range, found "full")"},
        {R"({"instances": [{"prefab": "a.prefab"}, {"prefab": "a.prefab"}]})",
         "instances/1: a.prefab: the scene has more instances than the pool's max of 1", ErrorCode::pool_full},
    };
    for (const Mistake& mistake : mistakes) {
        files->put("bad.scene", mistake.text);
        const Result<void> loaded = world.wait(world.load_scene("bad.scene"));
        ASSERT_TRUE(failed_with(loaded, mistake.code, "bad.scene: " + mistake.message));
        EXPECT_EQ(loaded.error().address(), "bad.scene");
        settle();
    }
}

TEST_F(Mistakes, InAnInheritedFieldNameBothFiles) {
    files->put("base.prefab", R"({"components": {"Body": {"image": {"$need": "other.prefab"}}}})");
    files->put("other.prefab", "{}");
    files->put("a.prefab", R"({"extends": "base.prefab"})");
    const std::string message = R"(a.prefab -> base.prefab: component "Body", field "image": expected a file that)";
    EXPECT_TRUE(failed_with(world.wait(world.spawn("a.prefab")), ErrorCode::invalid_content, message));
    EXPECT_TRUE(failed_with(world.spawn("a.prefab"), ErrorCode::invalid_content, message));
    EXPECT_EQ(logged(message), 1);
}

TEST_F(Mistakes, PrefabsThatExtendEachOtherAreACycle) {
    files->put("a.prefab", R"({"extends": "b.prefab"})");
    files->put("b.prefab", R"({"children": [{"prefab": "a.prefab"}]})");
    EXPECT_TRUE(failed_with(load_prefab("a.prefab"), ErrorCode::cycle, "b.prefab"));
}

TEST_F(Mistakes, AStaleBaseFailsAndAStaleNeedIsAbsent) {
    files->put_with_edges("a.prefab", R"({"extends": "gone.prefab"})", {{.reference = "gone.prefab"}});
    files->put_with_edges("b.prefab", R"({"components": {"A": {"$need": "gone.png"}}})", {{.reference = "gone.png"}});
    EXPECT_TRUE(failed_with(load_prefab("a.prefab"), ErrorCode::not_found, "line 1, extends: refers to \"gone.prefab"));
    EXPECT_FALSE(load_prefab("b.prefab")->component("A").need());
}

TEST_F(Mistakes, SmallFilesCannotExpandWithoutLimit) {
    files->put("a.prefab", R"({"children": )" + array_of("{}", 2000) + "}");
    files->put("b.prefab", R"({"children": )" + array_of(R"({"prefab": "a.prefab"})", 2000) + "}");
    EXPECT_TRUE(failed_with(load_prefab("b.prefab"), ErrorCode::limit_exceeded, "b.prefab: the prefab expands"));
}

}  // namespace
}  // namespace larder::test
