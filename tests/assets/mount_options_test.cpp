#include "assets/mod_rig.hpp"

namespace larder::test {

LARDER_WITH_A_MOD(Mapped);

TEST_P(Mapped, APrefixMovesFilesAndTheirNeeds) {
    source->put("hull", "base hull");
    mod->put("hull", "dlc hull");
    source->put("sail", "base sail");
    mod->put("ship", "", {"hull", "sail"});
    add(mod, {.prefix = "dlc/winter"});
    EXPECT_EQ(*assets->list(), (Strings{"dlc/winter/hull", "dlc/winter/ship", "hull", "sail"}));
    EXPECT_EQ(needs_of("dlc/winter/ship"), (Strings{"dlc hull", "base sail"}));
    EXPECT_EQ(loaded("dlc/winter/~hull")->text, "dlc hull");
    EXPECT_FALSE(assets->exists("ship"));
    EXPECT_FALSE(assets->exists("dlc/wintership"));
    EXPECT_EQ(assets->open_stream("dlc/winter/hull")->size(), 8U);
}

TEST_P(Mapped, ASubfolderOverTheRootIsAVariantWithAFallback) {
    source->put("menu", "Play", {"flag", "font"});
    source->put("flag", "stripes");
    source->put("font", "serif");
    source->put("credits", "Thanks");
    source->put("lang/de/menu", "Spielen", {"lang/de/flag", "font"});
    source->put("lang/de/flag", "bands");
    source->put("lang/dex/credits", "no");
    add(source, {.subfolder = "lang/de"});
    EXPECT_EQ(loaded("menu")->text, "Spielen");
    EXPECT_EQ(needs_of("menu"), (Strings{"bands", "serif"}));
    EXPECT_EQ(text_of("credits"), "Thanks");
    EXPECT_EQ(resident(), (Strings{"flag", "font", "menu"}));
}

TEST_P(Mapped, AVariantOfOneFolderKeepsItsNeedsOutsideIt) {
    source->put("font", "serif");
    source->put("hd/art/sheet", "", {"font"});
    add(source, {.prefix = "art", .subfolder = "hd/art"});
    EXPECT_EQ(needs_of("art/sheet"), Strings{"serif"});

    mod->put("font", "the dlc's");
    mod->put("de/menu", "", {"font"});
    add(mod, {.prefix = "dlc"});
    add(mod, {.prefix = "dlc", .subfolder = "de"});
    EXPECT_EQ(needs_of("dlc/menu"), Strings{"the dlc's"});
}

TEST_P(Mapped, ReferencesThatOnlyTheLoaderKnowsFollowToo) {
    source->put("base", "of the base");
    mod->put("near", "of the dlc");
    mod->put("top", "at the top");
    mod->put("v/near", "in the variant");
    mod->put("list", "near /top /base");
    mod->put("v/list", "near ../top");
    add(mod, {.prefix = "dlc"});
    add(mod, {.prefix = "dlc/variant", .subfolder = "v"});
    add(mod, {.subfolder = "v"});
    add(mod, {.priority = -1});
    const auto words_of = [](std::string_view text) {
        Strings words{""};
        for (const char letter : text)
            letter == ' ' ? static_cast<void>(words.emplace_back()) : words.back().push_back(letter);
        return words;
    };
    assets->add_loader<Strings>(
        "**",
        [&](DecodeContext& file) {
            for (const std::string& word : words_of(file.text())) static_cast<void>(file.need<Node>(word));
            return words_of(file.text());
        },
        [](Strings& words, FinishContext& context) -> Step<Strings> {
            for (std::string& word : words) word = context.need<Node>(word)->text;
            return words;
        });
    const auto texts = [&](const char* address) {
        const auto handle = assets->load<Strings>(address);
        return assets->wait(handle) ? *handle : Strings{handle.error().message()};
    };
    EXPECT_EQ(texts("dlc/list"), (Strings{"of the dlc", "at the top", "of the base"}));
    EXPECT_EQ(texts("dlc/variant/list"), (Strings{"in the variant", "at the top"}));
    EXPECT_EQ(texts("list"), (Strings{"in the variant", "at the top"}));
}

TEST_P(Mapped, PriorityComesBeforeOrder) {
    source->put("a", "base");
    mod->put("a", "high");
    const auto later = std::make_shared<FakeSource>();
    later->put("a", "later");
    const MountId high = add(mod, {.priority = 1});
    const MountId same = add(later);
    const Handle<Node> held = loaded("a");
    EXPECT_EQ(held->text, "high");

    later->touch("a");
    EXPECT_EQ(take_reloaded(), Strings{}) << "the file is hidden";
    mod->touch("a");
    EXPECT_EQ(take_reloaded(), Strings{"a"});

    ASSERT_TRUE(succeeded(assets->unmount(high)));
    EXPECT_EQ(text_of("a"), "later");
    ASSERT_TRUE(succeeded(assets->unmount(same)));
    add(later, {.priority = -1});
    EXPECT_EQ(text_of("a"), "base");
}

TEST_P(Mapped, FoldersAreReadAsPeopleWriteThem) {
    mod->put("lang/de/a", "ja");
    for (const char* written : {"lang/de/", "/lang/de", "lang\\de\\", "./lang//de"}) {
        const MountId id = add(mod, {.prefix = "/", .subfolder = written});
        EXPECT_EQ(text_of("a"), "ja") << written;
        ASSERT_TRUE(succeeded(assets->unmount(id)));
    }
    EXPECT_TRUE(failed_with(assets->mount(mod, {.prefix = "../up"}), ErrorCode::invalid_address, "../up"));

    std::optional<ErrorCode> outcome;
    assets->mount_in_background([this] { return mod; }, {.subfolder = ".."},
                                [&](const Result<MountId>& id) { outcome = id.error().code(); });
    update_until([&] { return outcome.has_value(); });
    EXPECT_EQ(outcome, ErrorCode::invalid_address);
    const MountOptions options{.prefix = "late"};
    assets->mount_in_background([this] { return mod; }, options);
    EXPECT_EQ(text_of("late/lang/de/a"), "ja");
}

TEST_P(Mapped, ASaveReachesEveryMountOfItsSource) {
    source->put("de/a", "one");
    add(source, {.subfolder = "de"});
    const std::vector held{loaded("a"), loaded("de/a")};
    source->put("de/a", "two");
    source->touch("de/a");
    EXPECT_EQ(take_reloaded(), (Strings{"a", "de/a"}));
    EXPECT_EQ(held[0]->text, "two");
}

TEST_P(Mapped, AFetchIsAskedForByTheSourcesOwnAddress) {
    const auto remote = std::make_shared<LiveSource>();
    remote->files->put("a", "far");
    remote->make_remote("a");
    add(remote, {.prefix = "dlc"});
    const Handle<Node> handle = load("dlc/a");
    update_until([&] { return assets->stats().fetching == 1; });
    remote->complete_all();
    settle();
    EXPECT_EQ(handle->text, "far");
}

LARDER_WITH_A_MOD(AcrossMounts);

TEST_P(AcrossMounts, TheAddressAsWrittenWinsOverAGapAndOverANamesake) {
    source->put("art/hero", "base hero");
    source->put("art/map", "base map");
    source->put("art/two words", "decoded");
    mod->put("hats/hero", "a hat");
    mod->put("hats/boot", "a boot");
    mod->put_with_edges("quests/one", "",
                        {{EdgeKind::need, "/art/hero", "hats/hero", true},
                         stale("..\\art\\map"),
                         {.reference = "../art/two%20words", .expected = "art/two words"},
                         {EdgeKind::need, "/art/boot", "hats/boot", true},
                         stale("/art/nothing"),
                         stale("C:/elsewhere")});
    const Strings expected{"base hero", "base map", "decoded", "a boot", "absent", "absent"};
    add(mod);
    add(mod, {.prefix = "dlc"});
    EXPECT_EQ(needs_of("quests/one"), expected);
    EXPECT_EQ(needs_of("dlc/quests/one"), expected);

    const Group group = assets->load_group({.addresses = {"quests/one"}});
    ASSERT_TRUE(succeeded(assets->wait(group)));
    EXPECT_EQ(group.progress().total, 9U + 8 + 7 + 6);
}

TEST_P(AcrossMounts, AFileThatArrivesInAnotherMountFillsTheGap) {
    mod->put_with_edges("quest", "", {stale("map")});
    add(mod);
    const Handle<Node> quest = loaded("quest");
    source->put("map", "drawn");
    source->touch("map");
    EXPECT_EQ(take_reloaded(), Strings{"quest"});
    EXPECT_EQ(needs_of("quest"), Strings{"drawn"});
}

LARDER_WITH_A_MOD(Asking);

TEST_P(Asking, FindGivesTheSizeAndTheMount) {
    source->put("a", "1");
    source->put("b", "12");
    mod->put("b", "123");
    const MountId over = add(mod);
    EXPECT_EQ(assets->find("./a")->mount, mount);
    const Result<MountedAsset> found = assets->find("b");
    EXPECT_EQ(std::tie(found->mount, found->source, found->info.size), std::make_tuple(over, "fake", 3U));
    EXPECT_TRUE(failed_with(assets->find("c"), ErrorCode::not_found, "c: no such asset"));
    EXPECT_EQ(mod->reads("b"), 0);
}

TEST_P(Asking, AFolderHasWhatEveryMountPutsDirectlyInIt) {
    for (const char* file : {"top", "art/a", "art/sub/b", "art/sub/c", "art/sub.txt", "art-2/d"}) source->put(file, "");
    for (const char* file : {"a", "e", "new/f"}) mod->put(file, "");
    add(mod, {.prefix = "art"});
    for (const char* root : {"", "/", "."}) {
        EXPECT_EQ(assets->list_folder(root)->files, Strings{"top"});
        EXPECT_EQ(assets->list_folder(root)->folders, (Strings{"art", "art-2"}));
    }
    EXPECT_EQ(assets->list_folder("art/")->files, (Strings{"a", "e", "sub.txt"}));
    EXPECT_EQ(assets->list_folder("art")->folders, (Strings{"new", "sub"}));
    EXPECT_EQ(assets->list_folder("ar")->files, Strings{});
    EXPECT_TRUE(failed_with(assets->list_folder("../art"), ErrorCode::invalid_address, "../art"));
}

}  // namespace larder::test
