#include "assets/mod_rig.hpp"

namespace larder::test {

LARDER_WITH_A_MOD(Removing);

TEST_P(Removing, ARemovedFileIsGoneFromListsGlobsAndNeeds) {
    source->put("foes/bat", "");
    source->put("foes/wolf", "");
    source->put("music/old/theme", "");
    source->put("music/old/theme#cooked", "");
    source->put("cave", "", {"foes/bat"});
    mod->put("larder.remove", "foes/bat\nmusic/old/theme");
    const MountId id = add(mod);

    EXPECT_EQ(*assets->list(), (Strings{"cave", "foes/wolf"}));
    EXPECT_EQ(assets->list_folder()->folders, Strings{"foes"});
    EXPECT_EQ(assets->list_folder()->files, Strings{"cave"});
    EXPECT_FALSE(assets->exists("~foes/bat"));
    for (const GroupOptions& options : {GroupOptions{.glob = "foes/*"}, GroupOptions{.bundle = "foes"}}) {
        const Group foes = assets->load_group(options);
        ASSERT_TRUE(succeeded(assets->wait(foes)));
        EXPECT_EQ(foes.members().size(), 1U);
    }
    EXPECT_TRUE(failed_with(assets->wait(load("cave")), ErrorCode::not_found,
                            "cave -> foes/bat: removed by fake/larder.remove"));
    ASSERT_TRUE(succeeded(assets->unmount(id)));
    EXPECT_TRUE(assets->exists("foes/bat"));
}

TEST_P(Removing, ItReachesOnlyTheMountsBelow) {
    source->put("foes/bat", "base");
    source->put("foes/wolf", "base");
    source->put("larder.remove", "**");
    mod->put("larder.remove", "foes/");
    mod->put("foes/rat", "mod");
    const auto above = std::make_shared<FakeSource>();
    above->put("foes/bat", "back again");
    add(mod);
    add(above);
    EXPECT_EQ(*assets->list(), (Strings{"foes/bat", "foes/rat"}));
    EXPECT_EQ(assets->list_folder("foes")->files, (Strings{"bat", "rat"}));
    EXPECT_EQ(text_of("foes/bat"), "back again");
    EXPECT_EQ(text_of("foes/rat"), "mod");
}

TEST_P(Removing, TheListFollowsTheMapping) {
    for (const char* file : {"a", "b", "dlc/a", "dlc/b"}) source->put(file, "");
    mod->put("larder.remove", "b");
    mod->put("calm/larder.remove", "a");
    add(mod, {.prefix = "dlc", .subfolder = "calm"});
    EXPECT_EQ(*assets->list(), (Strings{"a", "b", "dlc/b"}));
    EXPECT_FALSE(assets->exists("dlc/a"));
}

TEST_P(Removing, TheListIsReadAsPeopleSaveIt) {
    for (const char* file : {"art/a.png", "art/b.png", "kept"}) source->put(file, "");
    using namespace std::string_literals;
    for (const std::string& text : {"\xEF\xBB\xBF"
                                    "art/a.png\r\n\r\n# kept\r\n  Art\\B.PNG \t\r\n"s,
                                    "/art/a.png\rart/b.png"s, "\xFF\xFE*\0.\0p\0n\0g\0"s}) {
        mod->put("larder.remove", text);
        const MountId id = add(mod);
        EXPECT_EQ(*assets->list(), Strings{"kept"}) << text;
        ASSERT_TRUE(succeeded(assets->unmount(id)));
    }
}

TEST_P(Removing, AMistakeIsLoggedOnceAndTheOtherLinesHold) {
    source->put("a", "");
    source->put("b", "");
    mod->put("larder.remove", "\r\n{b\r\na");
    const auto huge = std::make_shared<FakeSource>();
    huge->put("larder.remove", "b" + std::string(1 << 20, '\n'));
    add(mod);
    add(huge);
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(*assets->list(), Strings{"b"});
        assets->update();
    }
    ASSERT_EQ(logged.size(), 2U);
    EXPECT_TRUE(logged[0].starts_with("fake/larder.remove: line 2 is ignored")) << logged[0];
    EXPECT_EQ(logged[1], "fake/larder.remove: removes nothing, because it is larger than 1 MiB");
}

TEST_P(Removing, SavingTheListReloadsWhatItChanges) {
    source->put("hat", "");
    source->put("other", "");
    source->put("hero", "");
    assets->add_loader<Need<Node>>("hero",
                                   [](DecodeContext& file) { return file.need<Node>("hat", {.optional = true}); });
    add(mod);
    const auto hero = assets->load<Need<Node>>("hero");
    const Handle<Node> other = loaded("other");
    for (const bool removed : {true, false}) {
        settle();
        mod->put("larder.remove", removed ? "hat" : "");
        mod->touch("larder.remove");
        EXPECT_EQ(take_reloaded(), Strings{"hero"});
        EXPECT_EQ(!*hero, removed);
    }
}

}  // namespace larder::test
