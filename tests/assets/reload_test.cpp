#include "assets/rig.hpp"

#include <thread>

namespace larder::test {

class Reloads : public Rig {
protected:
    void SetUp() override {
        Rig::SetUp();
        assets->on_event([this](const AssetEvent& event) {
            if (event.kind == AssetEvent::Kind::reloaded) events.push_back(event.address);
            if (event.kind == AssetEvent::Kind::reload_failed) events.push_back(event.error->message());
        });
    }

    void save(const std::string& address, const std::string& text, const Strings& needs = {}) {
        source->put(address, text, needs);
        source->touch(address);
        settle();
    }

    Strings events;
};
INSTANTIATE_TEST_SUITE_P(Workers, Reloads, ::testing::Values(0, 1, 3));

TEST_P(Reloads, ReplaceTheAssetBehindItsHandlesAndThenItsDependants) {
    source->put("map", "text", {"tiles"});
    source->put("tiles", "text", {"image"});
    source->put("image", "old");
    const Handle<Node> map = loaded("map");
    const Handle<Node> image = loaded("~image");
    save("image", "new");
    EXPECT_EQ(image->text, "new");
    EXPECT_EQ(image.version(), 2U);
    EXPECT_EQ(map.version(), 2U);
    EXPECT_EQ(events, (Strings{"image", "tiles", "map"}));
    EXPECT_EQ(destroyed, (Strings{"map", "tiles", "image"}));
    EXPECT_EQ(assets->stats().resident, 3U);
}

TEST_P(Reloads, APointerLastsUntilTheNextUpdate) {
    source->put("a", "old");
    const Handle<Node> handle = loaded("a");
    const Node* old = handle.get();
    source->put("a", "new");
    assets->reload("a");
    update_until([&] { return handle.version() == 2; });
    EXPECT_EQ(old->text, "old");
    EXPECT_EQ(destroyed, Strings{});
    assets->update();
    EXPECT_EQ(destroyed, Strings{"a"});
}

TEST_P(Reloads, ABrokenOrDeletedFileKeepsTheOldValueAndSaysWhy) {
    source->put("a", "old");
    const Handle<Node> handle = loaded("a");
    save("a", "bad");
    source->erase("a");
    source->touch("a");
    settle();
    EXPECT_EQ(handle->text, "old");
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[0], "a: bad text");
    EXPECT_EQ(logged.size(), 2U);
    save("a", "mended");
    EXPECT_EQ(handle->text, "mended");
}

TEST_P(Reloads, AFailedReloadIsTriedAgainWhenTheFileAtFaultIsMended) {
    source->put("map", "old");
    const Handle<Node> map = loaded("map");
    source->put("tiles", "text", {"image"});
    save("map", "new", {"tiles"});
    save("image", "bad");
    EXPECT_EQ(map->text, "old");
    save("image", "mended");
    ASSERT_EQ(map->text, "new");
    EXPECT_EQ(map->needs[0]->needs[0]->text, "mended");
}

TEST_P(Reloads, AFailedReloadIsTriedAgainWhenAFileThatItReadIsSaved) {
    assets->add_loader<int>("*.shader", [](DecodeContext& file) -> Result<int> {
        if (file.text().empty()) return 0;
        if (file.read(file.text())->text() == "bad") return Error{ErrorCode::invalid_content, "does not compile"};
        return 1;
    });
    source->put("a.shader", "");
    source->put("include", "bad");
    const Handle<int> shader = assets->load<int>("a.shader");
    settle();
    save("a.shader", "include");
    EXPECT_EQ(*shader, 0);
    save("include", "mended");
    EXPECT_EQ(*shader, 1);
}

TEST_P(Reloads, AnOptionalNeedArrivesWhenItsFileDoes) {
    assets->add_loader<Need<Node>>("*.skin",
                                   [](DecodeContext& file) { return file.need<Node>("glow", {.optional = true}); });
    source->put("a.skin", "");
    const auto skin = assets->load<Need<Node>>("a.skin");
    settle();
    EXPECT_FALSE(*skin);
    save("glow", "text");
    EXPECT_TRUE(*skin);
}

TEST_P(Reloads, ADependantThatCannotReloadKeepsTheVersionThatItSaw) {
    source->put("map", "text", {"image"});
    source->put("image", "old");
    Handle<Node> map = loaded("map");
    const Node* seen = map->needs[0].get();
    source->put("map", "bad", {"image"});
    save("image", "newer");
    save("image", "newest");
    EXPECT_EQ(seen->text, "old");
    EXPECT_EQ(map->needs[0]->text, "newest");
    EXPECT_EQ(assets->stats().resident, 3U);
    map.release_now();
    settle();
    EXPECT_EQ(assets->stats().resident, 0U);
}

TEST_P(Reloads, FollowChangedNeedsAndRefuseACycle) {
    source->put("a", "text", {"b"});
    source->put("b", "text");
    source->put("c", "text");
    const Handle<Node> a = loaded("a");
    save("a", "text", {"c"});
    EXPECT_EQ(resident(), (Strings{"a", "c"}));
    save("c", "text", {"a"});
    EXPECT_EQ(events.back(), "c -> a -> c: needs form a cycle");
}

TEST_P(Reloads, APinKeepsOneVersionAndItsNeedsForAnyThread) {
    source->put("a", "old", {"b"});
    source->put("b", "text");
    Handle<Node> handle = loaded("a");
    std::shared_ptr<const Node> pinned = handle.pin();
    save("a", "new");
    handle.release_now();
    settle();
    EXPECT_EQ(destroyed, Strings{});
    std::thread{[moved = std::move(pinned)] { EXPECT_EQ(moved->text, "old"); }}.join();
    settle();
    EXPECT_EQ(assets->stats().resident, 0U);
}

TEST_P(Reloads, AFileThatALoaderReadReloadsItsReader) {
    source->put("shader", "text");
    source->put("common", "old");
    assets->add_loader<std::string>("shader",
                                    [](DecodeContext& file) { return std::string{file.read("common")->text()}; });
    const auto shader = assets->load<std::string>("shader");
    settle();
    save("common", "newer");
    save("common", "newest");
    EXPECT_EQ(*shader, "newest");
}

TEST_P(Reloads, AChangeDuringTheFirstLoadIsNotLost) {
    source->put("a", "old");
    source->delay_reads("a");
    const Handle<Node> handle = load("a");
    update_until([&] { return source->delayed() == 1; });
    source->put("a", "new");
    source->touch("a");
    assets->update();
    source->answer_all();
    settle();
    EXPECT_EQ(handle->text, "new");
}

TEST_P(Reloads, AnUnusedAssetIsDroppedInstead) {
    source->put("a", "old");
    loaded("a");
    save("a", "new");
    EXPECT_EQ(decodes, 1);
    EXPECT_EQ(loaded("a")->text, "new");
}

TEST_P(Reloads, AChangeUnderAnOverlayIsIgnored) {
    const auto patch = std::make_shared<FakeSource>();
    patch->put("a", "patched");
    ASSERT_TRUE(succeeded(assets->mount(patch)));
    const Handle<Node> handle = loaded("a");
    save("a", "hidden");
    EXPECT_EQ(handle.version(), 1U);
}

}  // namespace larder::test
