#include "assets/mod_rig.hpp"

namespace larder::test {

LARDER_WITH_A_MOD(ReloadChanged);

TEST_P(ReloadChanged, ItReloadsWhatAnotherMountServesAndItsDependantsEachOnce) {
    for (const char* file : {"title", "flag", "music"}) source->put(file, "base");
    source->put("menu", "", {"title", "flag", "music"});
    source->put("level", "", {"music"});
    mod->put("title", "mod");
    mod->put("flag", "mod");
    mod->put("unused", "mod");
    const std::vector held{loaded("menu"), loaded("level"), loaded("~music")};
    const Strings changed{"flag", "menu", "title"};
    EXPECT_EQ(reload_changed(), Strings{});

    const MountId id = add(mod);
    EXPECT_EQ(take_reloaded(), Strings{}) << "mounting alone changes nothing that is resident";
    EXPECT_EQ(reload_changed(), changed);
    EXPECT_EQ(needs_of("menu"), (Strings{"mod", "mod", "base"}));
    EXPECT_EQ(reload_changed(), Strings{});

    ASSERT_TRUE(succeeded(assets->unmount(id)));
    EXPECT_EQ(reload_changed(), changed);
    EXPECT_EQ(needs_of("menu"), (Strings{"base", "base", "base"}));
    EXPECT_EQ(source->reads("music") + mod->reads("unused"), 1);
}

TEST_P(ReloadChanged, WhatWasLoadedSinceTheMountOrIsHiddenStays) {
    source->put("early", "");
    mod->put("late", "");
    const auto below = std::make_shared<FakeSource>();
    below->put("early", "");
    const Handle<Node> early = loaded("early");
    add(mod);
    add(below, {.priority = -1});
    const Handle<Node> late = loaded("late");
    EXPECT_EQ(reload_changed(), Strings{});
}

TEST_P(ReloadChanged, ItCoversFilesThatWereReadOrMissed) {
    source->put("include", "base");
    source->put("shader", "");
    source->put_with_edges("quest", "", {stale("map")});
    assets->add_loader<std::string>("shader",
                                    [](DecodeContext& file) { return std::string{file.read("include")->text()}; });
    const auto shader = assets->load<std::string>("shader");
    const Handle<Node> quest = loaded("quest");
    settle();
    mod->put("include", "mod");
    mod->put("map", "mod");
    const MountId id = add(mod);
    EXPECT_EQ(reload_changed(), (Strings{"quest", "shader"}));
    EXPECT_EQ(*shader, "mod");
    EXPECT_EQ(needs_of("quest"), Strings{"mod"});
    EXPECT_EQ(reload_changed(), Strings{});

    ASSERT_TRUE(succeeded(assets->unmount(id)));
    EXPECT_EQ(reload_changed(), (Strings{"quest", "shader"}));
    EXPECT_EQ(needs_of("quest"), Strings{"absent"});
    EXPECT_EQ(logged, Strings{});
}

TEST_P(ReloadChanged, ALoadThatWasUnderWayCatchesUp) {
    source->put("a", "base");
    source->delay_reads("a");
    const Handle<Node> slow = load("a");
    update_until([&] { return source->delayed() == 1; });
    mod->put("a", "mod");
    add(mod);
    assets->reload_changed();
    update_until([&] { return assets->stats().pending == 1; });
    source->answer_all();
    settle();
    EXPECT_EQ(slow->text, "mod");
}

TEST_P(ReloadChanged, ANeedThatWentWithItsMountIsReportedOnlyIfItIsStillNeeded) {
    source->put("menu", "");
    source->put("level", "", {"boss"});
    mod->put("menu", "", {"flag"});
    mod->put("flag", "");
    mod->put("boss", "");
    const MountId id = add(mod);
    const std::vector held{loaded("menu"), loaded("level")};
    ASSERT_TRUE(succeeded(assets->unmount(id)));
    EXPECT_EQ(reload_changed(), Strings{"menu"});
    EXPECT_EQ(logged, Strings{"kept the old version: level -> boss: no such asset"});
}

TEST_P(ReloadChanged, AnAssetThatNoMountHasKeepsItsVersionAndSaysSoOnce) {
    mod->put("a", "mod");
    const MountId id = add(mod);
    const Handle<Node> held = loaded("a");
    ASSERT_TRUE(succeeded(assets->unmount(id)));
    EXPECT_EQ(reload_changed(), Strings{});
    EXPECT_EQ(reload_changed(), Strings{});
    EXPECT_EQ(held->text, "mod");
    EXPECT_EQ(logged, Strings{"kept the old version: a: no such asset"});
    add(mod);
    EXPECT_EQ(reload_changed(), Strings{"a"});
}

}  // namespace larder::test
