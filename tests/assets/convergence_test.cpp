// Once files stop changing, each asset is what a fresh load would give, and then nothing happens.
#include "assets/live_rig.hpp"
#include "support/files.hpp"

#include <larder/content.hpp>

namespace larder::test {

LARDER_LIVE(Convergence, 0, 1, 3);
LARDER_LIVE(Recovery, 0, 2);

TEST_P(Convergence, ASlicedAssetWhoseNeedReadsItsFileReloadsOnce) {
    assets->add_loader<int>("page", [](DecodeContext& file) { return static_cast<int>(file.read("font")->size()); });
    assets->add_loader<float>(
        "font", [](DecodeContext& file) { return std::pair{file.need<int>("page"), 0}; },
        [](std::pair<Need<int>, int>& upload, FinishContext&) -> Step<float> {
            if (++upload.second < 4) return again;
            return static_cast<float>(*upload.first);
        });
    source->put("page", "");
    source->put("font", "12");
    const Handle<float> font = assets->load<float>("font");
    settle();
    save("font", "1234");
    EXPECT_EQ(*font, 4.F);
    EXPECT_EQ(events, (Strings{"page", "font"}));
}

TEST_P(Convergence, ANeedMayChangeDirectionWhateverTheOrderAndTimingOfTheSaves) {
    for (const int order : {0, 1, 2, 3}) {
        start_live();
        source->put("a", "old");
        source->put("b", "old", {"a"});
        const std::vector handles{loaded("a"), loaded("b")};
        const auto write_next = [&](bool a) { a ? write("a", "new", {"b"}) : write("b", "new"); };
        write_next(order % 2 == 0);
        if (order >= 2) settle();
        write_next(order % 2 != 0);
        settle();
        EXPECT_EQ(handles[0]->text + handles[1]->text, "newnew") << order;
        EXPECT_EQ(assets->stats().resident, 2U);
    }
}

TEST_P(Convergence, EachAssetOfALadderLoadsOnceForASave) {
    source->put("0", "old");
    source->put("1", "", {"0"});
    for (int index = 2; index < 30; ++index) {
        source->put(std::to_string(index), "", {std::to_string(index - 1), std::to_string(index - 2)});
    }
    const Handle<Node> top = loaded("29");
    save("0", "new");
    EXPECT_EQ(decodes, 60);
    EXPECT_EQ(events.size(), 30U);
}

TEST_P(Convergence, ABrokenNeedIsReportedOnceAndShowsOnItsDependants) {
    source->put("map", "old", {"image"});
    source->put("image", "old");
    const Handle<Node> map = loaded("map");
    save("image", "bad");
    save("unrelated", "text");
    EXPECT_EQ(events, Strings{"image: bad text"});
    EXPECT_EQ(assets->snapshot().assets.at(1).error->message(), "map -> image: bad text");

    save("map", "new", {"image"});
    EXPECT_EQ(map->text, "old");
    EXPECT_EQ(events, (Strings{"image: bad text", "map -> image: bad text"}));
    save("image", "mended");
    EXPECT_EQ(map->text + map->needs[0]->text, "newmended");
    EXPECT_FALSE(assets->snapshot().assets.at(1).error);
}

TEST_P(Convergence, ANeedThatWasMendedWithoutAWordIsTriedAgainByItsDependant) {
    source->put("map", "old", {"image"});
    source->put("image", "old");
    const Handle<Node> map = loaded("map");
    save("image", "bad");
    source->put("image", "mended");
    save("map", "new", {"image"});
    EXPECT_EQ(map->text + map->needs[0]->text, "newmended");
}

TEST_P(Convergence, AnOptionalNeedGoesAndComesWithItsFile) {
    assets->add_loader<Need<Node>>("skin",
                                   [](DecodeContext& file) { return file.need<Node>("glow", {.optional = true}); });
    source->put("skin", "");
    source->put("glow", "text", {"mask"});
    source->put("mask", "text");
    const auto skin = assets->load<Need<Node>>("skin");
    settle();
    source->erase("mask");
    source->touch("mask");
    settle();
    EXPECT_FALSE(*skin);
    save("mask", "back");
    ASSERT_TRUE(*skin);
    EXPECT_EQ((*skin)->needs[0]->text, "back");
}

TEST_P(Convergence, ACycleIsBrokenAtItsOptionalNeedWhicheverEndIsAskedFor) {
    for (const bool skin_first : {true, false}) {
        start_live();
        assets->add_loader<Node>(
            "skin", [](DecodeContext& file) { return Node{"", {file.need<Node>("glow", {.optional = true})}, {}}; });
        source->put("skin", "");
        source->put("glow", "", {"skin"});
        const Handle<Node> first = load(skin_first ? "skin" : "glow");
        const Handle<Node> second = load(skin_first ? "glow" : "skin");
        settle();
        EXPECT_TRUE((skin_first ? first : second).ready());
        EXPECT_EQ((skin_first ? second : first).error().code(), ErrorCode::cycle);
    }
}

TEST_P(Convergence, ALoaderThatRefusedItsNeedIsTriedAgainWhenThatChanges) {
    assets->add_loader<int>(
        "material", [](DecodeContext& file) { return file.need<Node>("shader"); },
        [](Need<Node>& shader, FinishContext&) -> Step<int> {
            if (shader->needs[0]->text != "has the uniform") return Error{ErrorCode::invalid_content};
            return 1;
        });
    source->put("material", "");
    source->put("shader", "", {"include"});
    source->put("include", "");
    const Handle<int> material = assets->load<int>("material");
    settle();
    EXPECT_TRUE(material.failed());
    save("unrelated", "text");
    EXPECT_EQ(events, Strings{});
    save("include", "has the uniform");
    EXPECT_TRUE(material.ready());
}

TEST_P(Convergence, CollectLeavesAReplacedVersionUntilTheNextUpdate) {
    source->put("a", "old");
    const Handle<Node> handle = loaded("a");
    const Node* old = handle.get();
    write("a", "new");
    update_until([&] { return handle.version() == 2; });
    assets->collect();
    ASSERT_EQ(destroyed, Strings{});
    EXPECT_EQ(old->text, "old");
    assets->update();
    EXPECT_EQ(destroyed, Strings{"a"});
}

TEST_P(Convergence, IsPendingUntilTheOldVersionIsFreeToGo) {
    source->put("a", "old");
    const Handle<Node> handle = loaded("a");
    source->put("a", "new");
    assets->reload("a");
    while (handle.version() == 1) assets->update({.max_steps = 1});
    while (assets->update().steps > 0 || assets->stats().pending > 0) continue;
    assets->collect();
    EXPECT_EQ(destroyed, Strings{"a"});
}

TEST_P(Convergence, ShutdownJustAfterAReloadDestroysTheOldVersionAfterAllThatSawIt) {
    source->put("shader", "old");
    std::vector<Handle<Node>> handles{loaded("shader")};
    for (int index = 0; index < 100; ++index) {
        source->put(std::to_string(index), "", {"shader"});
        handles.push_back(loaded(std::to_string(index)));
    }
    write("shader", "new");
    while (handles[0].version() == 1) assets->update({.max_steps = 1});
    assets.reset();
    ASSERT_EQ(destroyed.size(), 102U);
    EXPECT_EQ(destroyed[100] + destroyed[101], "shadershader");
}

TEST_P(Recovery, AFailedRequestGivesItsAssetOnceTheFilesAreThere) {
    const Handle<Node> map = load("map");
    settle();
    EXPECT_EQ(map.error().code(), ErrorCode::not_found);
    save("map", "text", {"image"});
    EXPECT_EQ(map.error().chain(), (Strings{"map", "image"}));
    save("image", "first");
    ASSERT_TRUE(map.ready());
    EXPECT_EQ(map.version(), 1U);
    EXPECT_EQ(events, (Strings{"map -> image: no such asset", "map"}));
    EXPECT_EQ(load("map").get(), map.get());

    save("image", "second");
    EXPECT_EQ(map->needs[0]->text, "second");
    EXPECT_EQ(map.version(), 2U);
    EXPECT_EQ(assets->stats().resident, 2U);
}

TEST_P(Recovery, ItSharesTheAssetWithLaterRequestsAndLetsItGo) {
    source->put("a", "bad");
    std::vector<Handle<Node>> handles;
    for (int count = 0; count < 2; ++count) {
        handles.push_back(load("a"));
        settle();
    }
    write("a", "good");
    handles.push_back(loaded("a"));
    settle();
    EXPECT_EQ(handles[0].get(), handles[2].get());
    EXPECT_EQ(handles[1].get(), handles[2].get());
    handles.clear();
    assets->collect();
    EXPECT_EQ(assets->stats().resident, 0U);
}

TEST_P(Recovery, GroupsAndTheirMembersRecoverToo) {
    source->put("good", "text");
    source->put("broken", "bad");
    const Group strict = assets->load_group({.addresses = {"good", "broken"}});
    const Group lenient = assets->load_group({.addresses = {"good", "broken"}, .allow_failures = true});
    const Group empty = assets->load_group({.glob = "*.png"});
    settle();
    EXPECT_TRUE(strict.failed() && empty.failed() && lenient.members().at(1).failed());
    save("broken", "mended");
    save("new.png", "pixels");
    EXPECT_EQ(strict.members().at(1).as<Node>()->text, "mended");
    EXPECT_EQ(strict.progress().done, 10U);
    EXPECT_EQ(lenient.members().at(1).as<Node>()->text, "mended");
    EXPECT_EQ(empty.members().size(), 1U);
}

TEST_P(Recovery, AFailureThatNobodyHoldsIsNotLoadedAgain) {
    source->put("a", "bad");
    EXPECT_FALSE(assets->wait(load("a")));
    save("a", "good");
    EXPECT_EQ(decodes, 1);
}

TEST_P(Recovery, WorksInAWatchedFolder) {
    const TempFolder folder;
    folder.write("level.json", R"({"sky": {"$need": "sky.txt"}})");
    folder.write("sky.txt", "bad");
    start();
    ASSERT_TRUE(succeeded(assets->mount(open_folder(folder.path(), {.hot_reload = true, .settle_time = 5ms}))));
    const std::vector handles{load("level.json"), load("later/new.txt")};
    update_until([&] { return handles[0].failed() && handles[1].failed(); });
    folder.write("sky.txt", "mended");
    folder.write("later/new.txt", "made");
    update_until([&] { return handles[0].ready() && handles[1].ready(); });
    EXPECT_EQ(handles[0]->needs[0]->text + handles[1]->text, "mendedmade");
    assets.reset();
}

}  // namespace larder::test
