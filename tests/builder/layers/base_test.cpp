#include "content/folder_source.hpp"
#include "core/platform/files.hpp"
#include "layers.hpp"

#include <larder/assets.hpp>

#include <random>

namespace larder::test {
namespace {

struct BuiltBase : Project {
    explicit BuiltBase(const Files& files, const Sources& below = {}) : Project(files) {
        EXPECT_TRUE(succeeded(build({.bases = below})));
    }
};

Files hero_game() {
    return {{"art/hero.txt", "base hero"}, {"art/map.txt", "base map"}, {"level.refs", "need art/map.txt"}};
}

TEST(Base, AModsNeedsReachItWhetherOrNotTheBuildKnewOfIt) {
    struct Quest {
        Need<std::string> hero, map;
    };
    const BuiltBase base{hero_game()};
    Project mod{
        {{"hats/hero.txt", "a hat"}, {"quest.json", R"([{"$need": "/art/hero.txt"}, {"$need": "/art/map.txt"}])"}}};
    for (const Sources& bases : {Sources{}, Sources{base.open()}}) {
        mod.warnings.clear();
        ASSERT_TRUE(succeeded(mod.build({.bases = bases})));
        EXPECT_EQ(mod.warnings.size(), bases.empty() ? 2U : 0U);
        Assets assets;
        assets.add_loader<Quest>("quest.json", [](DecodeContext& file) {
            return Quest{file.need<std::string>("/art/hero.txt"), file.need<std::string>("/art/map.txt")};
        });
        ASSERT_TRUE(assets.mount(base.open()) && assets.mount(mod.open()));
        const auto quest = assets.load<Quest>("quest.json");
        ASSERT_TRUE(succeeded(assets.wait(quest)));
        ASSERT_TRUE(quest->hero && quest->map);
        EXPECT_EQ(*quest->hero + ", " + *quest->map, "base hero, base map");
    }
}

TEST(Base, AnEdgeSaysWhereItsFormatWouldLook) {
    Project mod{
        {{"larder.toml", "[[scan]]\nfiles = '*.lvl'\nas = 'paths'\n[[rule]]\nfrom = '*.lvl'\nneeds = 'ui/a.png'"},
         {"m/a.gltf", R"({"asset": {"version": "2.0"}, "images": [{"uri": "old%20map.png"}, {"uri": "b.png"}]})"},
         {"m/c.lvl", R"("art/sky.png" "near.png" "../up/far.png")"},
         {"z/sky.png", ""}}};
    EXPECT_EQ(built_outline(mod),
              (Texts{"m/a.gltf in m old%20map.png>?m/old map.png b.png>",
                     "m/c.lvl in m art/sky.png~z/sky.png?art/sky.png near.png> ../up/far.png> ui/a.png>?ui/a.png",
                     "z/sky.png in z"}));
}

TEST(Base, WhatIsTheSameThereIsLeftOutAndStillReferredTo) {
    const BuiltBase base{hero_game()};
    const auto folder = *open_folder(base.content, {.scanners = {refs_scanner()}});
    Project mod{hero_game()};
    mod.write("art/hero.txt", "mod! hero");
    mod.write("new.refs", "need level.refs\nlink art/gone.txt");
    for (const auto& source : {base.open(), folder}) {
        EXPECT_EQ(built_outline(mod, {source}),
                  (Texts{"art/hero.txt in art", "new.refs in default level.refs>level.refs art/gone.txt>"}));
        EXPECT_EQ(mod.warnings, Texts{R"(new.refs: "art/gone.txt" is missing)"});
        EXPECT_EQ(mod.build({.bases = {source}})->same_as_base, 2U);
    }
}

TEST(Base, TheSameBytesAreKeptIfTheirEdgesOrLabelsAreNew) {
    const BuiltBase base{{{"a.refs", "need late.txt"}, {"b.txt", "b"}, {"c.txt", "c"}}};
    Project mod{{{"larder.toml", "[[label]]\nname = 'new'\ninclude = 'b.txt'"},
                 {"a.refs", "need late.txt"},
                 {"b.txt", "b"},
                 {"c.txt", "c"},
                 {"late.txt", ""}}};
    EXPECT_EQ(built_outline(mod, {base.open()}),
              (Texts{"a.refs in default late.txt>late.txt", "b.txt in default [new]", "late.txt in default"}));
}

TEST(Base, AReplacementIsInUseThoughOnlyTheBaseRefersToIt) {
    const BuiltBase base{hero_game()};
    Project mod{{{"larder.toml", "unused = 'omit'\n[[bundle]]\nname = 'dlc'\ninclude = 'dlc.txt'"},
                 {"dlc.txt", ""},
                 {"level.refs", "need extra.txt"},
                 {"extra.txt", ""},
                 {"spare.txt", ""}}};
    EXPECT_EQ(built_outline(mod, {base.open()}),
              (Texts{"dlc.txt in dlc", "extra.txt in default", "level.refs in default extra.txt>extra.txt"}));
}

TEST(Base, CookedFilesAreComparedByTheirProductsAndStayWithTheirParts) {
    const Cooker halves{.name = "halves", .cook = [](CookContext& file) -> Result<Cooked> {
                            const std::string text = file.text();
                            return Cooked{.bytes = Bytes::copy_of(text.substr(0, 1)),
                                          .parts = {{"tail", Bytes::copy_of(text.substr(1, 1))}}};
                        }};
    const std::string config = "[[cook]]\nfiles = '*.two'\nwith = 'halves'";
    Project base{{{"larder.toml", config}, {"a.two", "ab"}, {"b.two", "ab"}}};
    const CookOptions cook{.cookers = {halves}, .cache = base.root / "cache"};
    ASSERT_TRUE(succeeded(base.build({.cook = cook})));
    Project mod{{{"larder.toml", config}, {"a.two", "ab, and a comment"}, {"b.two", "aX"}}};
    EXPECT_EQ(built_outline(mod, {base.open()}, cook),
              (Texts{"b.two in default b.two#tail>b.two#tail", "b.two#tail in default"}));

    Project user{{{"c.refs", "need a.two#tail\nneed a.two#tial"}}};
    EXPECT_EQ(built_outline(user, {base.open()}), Texts{"c.refs in default a.two#tail>a.two#tail a.two#tial>"});
    EXPECT_TRUE(user.warnings.at(0).ends_with(R"(did you mean "#tail"?)"));
}

TEST(Base, APrefabIsCheckedWithTheBasesThatItExtends) {
    const BuiltBase base{
        {{"body.prefab", R"({"children": [{"name": "gun"}]})"}, {"ship.prefab", R"({"extends": "body.prefab"})"}}};
    Project mod{{{"good.prefab", R"({"extends": "ship.prefab", "children": [{"name": "gun", "remove": true}]})"},
                 {"bad.prefab", R"({"extends": "ship.prefab", "children": [{"name": "fin", "remove": true}]})"}}};
    ASSERT_TRUE(succeeded(mod.build({.bases = {base.open()}})));
    EXPECT_EQ(mod.warnings, Texts{R"(bad.prefab: line 1, children/0/name: no inherited child is named "fin")"});

    mod.write("body.prefab", R"({"extends": "ship.prefab"})");
    EXPECT_TRUE(failed_with(mod.build({.bases = {base.open()}}), ErrorCode::cycle, "ship.prefab -> body.prefab"));
}

TEST(Base, MistakesAreNamed) {
    const BuiltBase base{hero_game()};
    Project mod{{{"art/Hero.txt", "x"}, {"larder.remove.txt", "a"}}};
    ASSERT_TRUE(succeeded(mod.build({.bases = {base.open()}})));
    EXPECT_EQ(mod.warnings,
              (Texts{R"(larder.remove.txt: it removes nothing unless it is named "larder.remove")",
                     R"(art/Hero.txt: it does not replace the base's "art/hero.txt", since the letter case differs)"}));
    EXPECT_TRUE(failed_with(mod.build({.bases = {nullptr}}), ErrorCode::invalid_argument, "a base is null"));
    EXPECT_TRUE(failed_with(build_pack(mod.content, base.output, {.bases = {base.open()}}), ErrorCode::already_exists,
                            "this is the base"));
    EXPECT_TRUE(pack_holds(base.output, hero_game()));
}

TEST(Removals, AListIsAlwaysPackedAndShipped) {
    Project mod{{{"larder.toml",
                  "unused = 'omit'\n[[bundle]]\nname = 'all'\ninclude = 'de'\ndelivery = 'on_demand'\n"
                  "[[scan]]\nfiles = '*'\nas = 'paths'"},
                 {"larder.remove", "de/a.txt"},
                 {"de/larder.remove", "de/a.txt"},
                 {"de/a.txt", ""}}};
    const Texts expected{"de/a.txt in all", "de/larder.remove in larder.remove", "larder.remove in larder.remove"};
    EXPECT_EQ(built_outline(mod), expected);
    EXPECT_EQ(mod.build()->unused, Texts{});
    EXPECT_FALSE(mod.open()->bundles().at(1).on_demand);

    const BuiltBase base{{{"larder.remove", "de/a.txt"}, {"de/larder.remove", "de/a.txt"}, {"de/a.txt", ""}}};
    EXPECT_EQ(built_outline(mod, {base.open()}), expected) << "a file that the mod removes must come from the mod";
}

TEST(Removals, AReferenceToARemovedFileIsStaleAndAnIdleLineWarns) {
    const BuiltBase base{hero_game()};
    Project mod{{{"larder.remove", "\xef\xbb\xbf# Gone:\r\n  ART\\hero.txt \r\n\r\nart/heor.txt\r\n{a"},
                 {"hats/hero.txt", ""},
                 {"quest.refs", "need /art/hero.txt"}}};
    EXPECT_EQ(built_outline(mod, {base.open()}).back(), "quest.refs in default /art/hero.txt>");
    ASSERT_EQ(mod.warnings.size(), 3U);
    EXPECT_TRUE(mod.warnings[0].starts_with("larder.remove: line 5 is ignored"));
    EXPECT_EQ(mod.warnings[1], R"(larder.remove: line 4: "art/heor.txt" matches no file of the base)");
    EXPECT_TRUE(mod.warnings[2].starts_with(R"(quest.refs: "/art/hero.txt" is removed by larder.remove)"));

    Project on_top{{{"art/hero.txt", "base hero"}, {"art/map.txt", "base map"}}};
    EXPECT_EQ(built_outline(on_top, {base.open(), mod.open()}), Texts{"art/hero.txt in art"});
}

TEST(Base, APatchOverItsBaseIsTheWholeNewRelease) {
    std::mt19937 random{14};
    const auto name = [&] { return "f" + std::to_string(random() % 3) + "/" + std::to_string(random() % 4) + ".refs"; };
    const auto edit = [&](Files files, int edits) {
        while (edits-- > 0) {
            const std::string text = random() % 3 == 0 ? "" : "link /" + name();
            files[name()] = text;
        }
        return files;
    };
    for (int round = 0; round < 15; ++round) {
        const Files before = edit({}, 10);
        const BuiltBase base{before};
        const Files after = edit(before, 3);
        const BuiltBase whole{after};
        const BuiltBase patch{after, {base.open()}};
        for (const std::string& address : addresses_in(*whole.open())) {
            const bool patched = static_cast<bool>(patch.open()->find(address, {}));
            const std::shared_ptr<Source> top = patched ? patch.open() : base.open();
            EXPECT_EQ(read_text(*top, address), read_text(*whole.open(), address));
            EXPECT_EQ(*top->edges(address), *whole.open()->edges(address));
            const bool same = before.contains(address) && before.at(address) == read_text(*top, address) &&
                              *base.open()->edges(address) == *top->edges(address);
            EXPECT_NE(patched, same) << address;
        }
    }
}

TEST(Base, TheFrozenModOpensAndIsWhatABuildWrites) {
    const BuiltBase base{hero_game()};
    Project mod{{{"larder.toml",
                  "[[bundle]]\nname = 'a'\ninclude = 'm'\n[[bundle]]\nname = 'b'\ninclude = 'm'\n"
                  "[[label]]\nname = 'new'\ninclude = 'm'\n[[rule]]\nfrom = 'm'\nneeds = ['art/map.txt', 'lost.txt']"},
                 {"larder.remove", "art/hero.txt"},
                 {"m/quest.txt", "quest"}}};
    ASSERT_TRUE(succeeded(mod.build({.codec = Codec::none, .bases = {base.open()}, .one_file = true})));
    const std::string frozen = PACK_FIXTURES "/mod1.pack";
    EXPECT_EQ(internal::read_file(mod.output)->text(), internal::read_file(frozen)->text());
    EXPECT_TRUE(pack_holds(frozen, {{"larder.remove", "art/hero.txt"}, {"m/quest.txt", "quest"}}));
    EXPECT_EQ(outline_of(**open_pack(frozen)),
              (Texts{"larder.remove in larder.remove",
                     "m/quest.txt in shared/a+b [new] {a,b} art/map.txt>art/map.txt lost.txt>?lost.txt"}));
}

TEST(FolderWithABase, ServesAFileOnceItIsMadeUnlessItIsFixed) {
    const BuiltBase base{hero_game()};
    const Project mod{{{"a.txt", "a"}}};
    const auto loose = *open_folder(mod.content, {.bases = {base.open()}});
    const auto fixed = *open_folder(mod.content, {.bases = {base.open()}, .fixed = true});
    EXPECT_TRUE(failed_with(loose->find("art/hero.txt", {}), ErrorCode::not_found));
    mod.write("art/hero.txt", "new hero");
    EXPECT_EQ(read_text(*loose, "art/hero.txt"), "new hero");
    EXPECT_TRUE(failed_with(fixed->find("art/hero.txt", {}), ErrorCode::not_found));
    EXPECT_FALSE(loose->lists_everything());
    EXPECT_TRUE(fixed->lists_everything());
}

TEST(FolderWithABase, AWatchedFileComesAndGoesAsItDiffers) {
    const BuiltBase base{hero_game()};
    const Project mod{{{"art/hero.txt", "base hero"}}};
    const auto folder = *internal::FolderSource::open(mod.content, {.hot_reload = true, .bases = {base.open()}});
    const auto changes_after = [&](const std::string& address, std::string_view bytes) {
        mod.write(address, bytes);
        for (int poll = 0; poll < 3; ++poll) folder->poll();
        return with_commas(folder->take_changes()) + " -> " + with_commas(addresses_in(*folder));
    };
    EXPECT_TRUE(folder->lists_everything());
    EXPECT_EQ(changes_after("art/hero.txt", "another hero"), "art/hero.txt -> art/hero.txt");
    EXPECT_EQ(changes_after("art/hero.txt", "base hero"), "art/hero.txt -> ");
    EXPECT_EQ(changes_after("larder.remove", "art"), "art/hero.txt,larder.remove -> art/hero.txt,larder.remove");
}

}  // namespace
}  // namespace larder::test
