#include "stage.hpp"
#include "support/files.hpp"

#include <larder/builder.hpp>

namespace larder::test {
namespace {

using Mistakes = Stage;

struct Mistake {
    std::string text;
    std::string message;
    ErrorCode code = ErrorCode::invalid_content;
};

/// The warnings of a build of these files, which must succeed.
std::vector<std::string> build_warnings(const std::map<std::string, std::string>& content) {
    const TempFolder folder;
    for (const auto& [address, text] : content) folder.write("content/" + address, text);
    std::vector<std::string> warnings;
    const auto keep = [&](const Error& warning) { warnings.push_back(warning.message()); };
    EXPECT_TRUE(succeeded(build_pack(folder / "content", folder / "pack", {.on_warning = keep})));
    return warnings;
}

/// Whether the build gives the game's very message. For text that is not JSON, the scanner's own words will do.
::testing::AssertionResult build_says(const Error& game, const std::map<std::string, std::string>& content) {
    const std::vector<std::string> warnings = build_warnings(content);
    for (const std::string& warning : warnings) {
        if (warning == game.message()) return ::testing::AssertionSuccess();
        if (warning.find("may be incomplete") != std::string::npos && warnings.size() == 1)
            return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << game.message() << " is not in " << ::testing::PrintToString(warnings);
}

TEST_F(Mistakes, InAPrefabNameTheFileAndThePlace) {
    const std::string twins = R"({"children": [{"name": "a"}, {"name": "a"}], "pool": {"prewarm": 9}})";
    files->put("twins.prefab", twins);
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
        {R"({"pool": {"max": 0}})", "line 1, pool: max is zero"},
        {R"({"pool": {"when_full": "recycle_oldest"}})", "line 1, pool: recycle_oldest needs a max"},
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
        EXPECT_TRUE(
            build_says(load_prefab("bad.prefab").error(), {{"twins.prefab", twins}, {"bad.prefab", mistake.text}}));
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
        // Only the game's adapter knows what a component should hold.
        if (mistake.message.find("component ") != std::string::npos) continue;
        EXPECT_TRUE(build_says(loaded.error(), {{"a.prefab", R"({"pool": {"max": 1}})"}, {"bad.scene", mistake.text}}));
    }
}

using Warnings = std::vector<std::string>;

TEST(BuildsReader, FollowsLongChainsOfBasesAndBlamesOnlyTheFileAtFault) {
    std::map<std::string, std::string> content{{"0.prefab", R"({"children": [{"name": "gun"}]})"}};
    for (int level = 1; level <= 300; ++level) {
        content[std::to_string(level) + ".prefab"] = R"({"extends": ")" + std::to_string(level - 1) + R"(.prefab"})";
    }
    content["a/unarmed.prefab"] = R"({"extends": "../300.prefab", "children": [{"name": "gun", "remove": true}]})";
    EXPECT_EQ(build_warnings(content), Warnings{});
    content["a/again.prefab"] = R"({"extends": "unarmed.prefab", "children": [{"name": "gun", "remove": true}]})";
    content["a/heir.prefab"] = R"({"extends": "again.prefab", "components": {"Unknown": null}})";
    content["a.scene"] = R"({"instances": [{"prefab": "a/heir.prefab"}, {"components": {"A": null}}]})";
    EXPECT_EQ(
        build_warnings(content),
        (Warnings{"a.scene: line 1, instances/1/components/A: null removes a component, but none is inherited; an "
                  "empty one is {}",
                  R"(a/again.prefab: line 1, children/0/name: no inherited child is named "gun")"}));
}

TEST(BuildsReader, SaysNothingOfWhatTheGameMayReadInItsOwnWay) {
    EXPECT_EQ(build_warnings({{"unity.prefab", "%YAML 1.1\n"},
                              {"ogre.scene", "\xEF\xBB\xBF<scene/>"},
                              {"cocos.prefab", R"([{"__type__": "cc.Prefab"}])"},
                              {"binary.scene", std::string{"\1\0\0\0\2", 5}},
                              {"own.entity", "anything"},
                              {"a.prefab", R"({"extends": "own.entity", "components": {"A": null}})"},
                              {"own/a.scene", R"({"objects": []})"},
                              {"larder.toml", "allow_missing = 'own/'"},
                              {"one.prefab", "\xEF\xBB\xBF{\"pool\": {\"max\": 1,},} // why\r\n"},
                              {"b.scene", R"({"instances": [{"prefab": "one.prefab"},
                                                            {"prefab": "one.prefab", "children": [{}]}]})"}}),
              Warnings{});
}

TEST(BuildsReader, KnowsThatASceneIsNoPrefabAndThatFilesCannotExpandWithoutLimit) {
    EXPECT_EQ(build_warnings({{"a.scene", "{}"}, {"A.PREFAB", R"({"extends": "a.scene"})"}}),
              Warnings{R"(A.PREFAB: "a.scene" is a scene, where a prefab is expected)"});
    EXPECT_EQ(build_warnings({{"a.prefab", R"({"children": )" + array_of("{}", 2000) + "}"},
                              {"b.prefab", R"({"children": )" + array_of(R"({"prefab": "a.prefab"})", 2000) + "}"}}),
              Warnings{"b.prefab: the prefab expands to over 128 MiB"});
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
