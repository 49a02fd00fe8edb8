#include "core/platform/files.hpp"
#include "run_command.hpp"

namespace larder::test {
namespace {

TEST(ModCommands, BuildCheckAndLoadAOneFileModAgainstItsBase) {
    const PackedProject base{{{"hero.txt", "hero"}, {"map.txt", "map"}}};
    const Project mod{{{"larder.toml", "[[label]]\nname = 'quests'\ninclude = '*.json'"},
                       {"quest.json", R"({"$need": "hero.txt"})"},
                       {"map.txt", "map"}}};
    const Json built =
        run_for_json({"pack", mod.content, "-o", mod.output, "--one-file", "--strict", "--base", base.output});
    EXPECT_EQ(built["same_as_base"], 1);
    EXPECT_EQ(run_for_json({"ls", mod.output})["assets"],
              run_for_json({"ls", mod.content, "--base", base.content})["assets"]);
    EXPECT_EQ(run_for_json({"ls", mod.output})["assets"][0]["labels"], Json::array({"quests"}));

    EXPECT_EQ(run_for_json({"verify", mod.output, "--strict"})["unchecked_in_base"], 1);
    EXPECT_EQ(run_for_json({"verify", mod.output, "--base", base.output})["ok"], true);
    const PackedProject later{{{"heroine.txt", "hero"}}};
    EXPECT_TRUE(refused(run_command({"verify", mod.output, "--base", later.output}), 1, "quest.json -> hero.txt"));

    EXPECT_EQ(run_for_json({"load", mod.output, "quests", "--base", base.output})["loaded"], 2);
    EXPECT_EQ(run_command({"diff", base.output, mod.output}).status, 0);
    EXPECT_TRUE(refused(run_command({"report", mod.output, "-o", mod.output}), 1, "part of a pack"));
    EXPECT_TRUE(refused(run_command({"report", mod.output, "-o", mod.content + "/map.txt"}), 1, "not replaced"));
}

TEST(ModCommands, APackThatWasShippedWithoutABundleSaysSo) {
    const PackedProject game{{{"larder.toml", "[[bundle]]\nname = 'late'\ninclude = 'b.txt'\ndelivery = 'on_demand'"},
                              {"a.txt", "a"},
                              {"b.txt", "b"}}};
    ASSERT_TRUE(succeeded(internal::remove_file(game.bundle_file("late"))));
    EXPECT_EQ(run_for_json({"verify", game.output, "--strict"})["absent_bundles"], Json::array({"late"}));
    EXPECT_TRUE(mentions(run_command({"ls", game.output}).out, "shipped without 1 on-demand bundle: late."));
    EXPECT_EQ(run_for_json({"extract", game.output, "-o", game.root / "out"})["files"], 1);
    EXPECT_TRUE(refused(run_command({"load", game.output, "b.txt"}), 1, "shipped without its on-demand bundle"));
    EXPECT_EQ(run_for_json({"load", game.output})["loaded"], 1);
}

}  // namespace
}  // namespace larder::test
