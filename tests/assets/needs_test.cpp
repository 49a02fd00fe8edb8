#include "assets/rig.hpp"

#include <stdexcept>

namespace larder::test {

LARDER_WITH_ANY_WORKERS(Needs);
LARDER_WITH_NO_WORKERS(LongChains);

TEST_P(Needs, ASharedNeedGoesWithItsLastDependant) {
    source->put("a", "text", {"b"});
    source->put("c", "text", {"b"});
    source->put("b", "text");
    Handle<Node> a = loaded("a");
    Handle<Node> c = loaded("c");
    a.release_now();
    settle();
    EXPECT_EQ(resident(), (Strings{"b", "c"}));
    c.release_now();
    settle();
    EXPECT_EQ(destroyed, (Strings{"a", "c", "b"}));
}

TEST_P(Needs, StayForALoadThatHasNotYetSaidThatItNeedsThem) {
    source->put("a", "text", {"b", "only_a"});
    source->put("c", "text", {"between"});
    source->put("between", "text", {"b"});
    source->put("b", "text");
    source->put("only_a", "text");
    Handle<Node> a = loaded("a");
    source->delay_reads("c");
    const Handle<Node> c = load("c");
    a.release_now();
    update_until([&] { return source->delayed() == 1 && !destroyed.empty(); });
    assets->update();
    source->answer_all();
    settle();
    EXPECT_EQ(source->reads("b"), 1);
    EXPECT_EQ(resident(), (Strings{"b", "between", "c"}));
}

TEST_P(Needs, OwnNeedsLiveExactlyAsLongAsTheAssetHoweverItWasAskedFor) {
    source->put("a", "text", {"b"});
    source->put("b", "text", {"c"});
    source->put("c", "text");
    for (const int first : {0, 1}) {
        std::vector handles{loaded("a"), loaded("b")};
        handles[first].release_now();
        settle();
        EXPECT_EQ(resident(), first == 0 ? (Strings{"b", "c"}) : (Strings{"a", "b", "c"}));
        handles[1 - first].release_now();
        settle();
        EXPECT_EQ(resident(), Strings{});
    }
}

TEST_P(Needs, AWaitingParentHoldsNoSlotAndBlocksNoNeedAtTheByteCap) {
    start({.max_in_flight = 1, .max_decoded_bytes = 10});
    std::vector<Handle<Node>> parents;
    for (const std::string name : {"a", "b", "c"}) {
        source->put(name, std::string(50, 'x'), {name + "1"});
        source->put(name + "1", std::string(50, 'x'), {name + "2"});
        source->put(name + "2", std::string(50, 'x'));
        parents.push_back(load(name));
    }
    settle();
    EXPECT_EQ(assets->stats().resident, 9U);
    EXPECT_EQ(assets->stats().decoded_bytes, 0U);
}

TEST_P(Needs, EachNodeOfADiamondFailsWithItsChainAndEveryCountReturns) {
    start({.grace = 0s});
    const std::map<std::string, Strings> diamond{
        {"top", {"left", "right"}}, {"left", {"base"}}, {"right", {"base"}}, {"base", {}}};
    for (const auto& [broken, broken_needs] : diamond) {
        for (const std::string fault : {"read", "bad", "unfinishable"}) {
            for (const auto& [address, needs] : diamond)
                source->put(address, address == broken ? fault : "text", needs);
            source->fail_reads(broken, fault == "read");
            logged.clear();
            const Handle<Node> top = load("top");
            settle();
            ASSERT_TRUE(top.failed());
            const Strings chain = top.error().chain();
            EXPECT_EQ(chain.front(), "top");
            EXPECT_EQ(chain.back(), broken);
            EXPECT_EQ(chain.size(), broken == "top" ? 1U : broken == "base" ? 3U : 2U);
            EXPECT_EQ(logged, Strings{top.error().message()});
            EXPECT_EQ(assets->stats().resident, 0U);
            EXPECT_EQ(assets->stats().decoded_bytes, 0U);
            EXPECT_TRUE(assets->snapshot().assets.empty());
            EXPECT_EQ(source->open_bundles(), 0U);
        }
    }
}

TEST_P(Needs, ARepairedFileLoadsWhileTheOldHandleStaysFailed) {
    source->put("a", "text", {"b"});
    source->put("b", "bad");
    const Handle<Node> broken = load("a");
    EXPECT_TRUE(failed_with(assets->wait(broken), ErrorCode::invalid_content, "a -> b: bad text"));
    source->put("b", "good");
    EXPECT_EQ(loaded("a")->needs[0]->text, "good");
    EXPECT_TRUE(broken.failed());
}

TEST_P(Needs, BundlesThatNeedEachOtherBothClose) {
    source->put("one/a", "text", {"two/b"});
    source->put("two/c", "text", {"one/d"});
    source->put("two/b", "text");
    source->put("one/d", "text");
    std::vector handles{loaded("one/a"), loaded("two/c")};
    EXPECT_EQ(source->open_bundles(), 2U);
    for (Handle<Node>& handle : handles) handle.release_now();
    update_until([&] { return source->open_bundles() == 0; });
}

TEST_P(Needs, ACycleIsShownWhole) {
    source->put("a", "text", {"b"});
    source->put("b", "text", {"c"});
    source->put("c", "text", {"a"});
    source->put("self", "text", {"self"});
    EXPECT_TRUE(failed_with(assets->wait(load("a")), ErrorCode::cycle, "c -> a -> b -> c: needs form a cycle"));
    EXPECT_TRUE(failed_with(assets->wait(load("self")), ErrorCode::cycle, "self: needs itself"));
    settle();
    EXPECT_TRUE(assets->snapshot().assets.empty());
}

TEST_P(Needs, ALoadThatIsDroppedPartWayRoundACycleEnds) {
    for (int index = 0; index < 8; ++index)
        source->put(std::to_string(index), "text", {std::to_string((index + 1) % 8)});
    for (std::size_t steps = 1; steps < 6; ++steps) {
        Handle<Node> handle = load("0");
        assets->update({.max_steps = steps});
        handle.release();
        update_until([&] { return assets->update({.max_steps = 1}), assets->stats().pending == 0; });
    }
    EXPECT_EQ(finished, Strings{});
}

TEST_P(Needs, ACycleThroughAnOverlayOrALoaderIsFoundToo) {
    source->put("a", "text", {"b"});
    source->put("b", "text");
    const auto patch = std::make_shared<FakeSource>();
    patch->put("b", "text", {"a"});
    const MountId overlay = *assets->mount(patch);
    EXPECT_TRUE(failed_with(assets->wait(load("a")), ErrorCode::cycle, "b -> a -> b"));
    ASSERT_TRUE(succeeded(assets->unmount(overlay)));
    assets->add_loader<Node>("b", [](DecodeContext& file) { return Node{"", {file.need<Node>("a")}, {}}; });
    EXPECT_TRUE(failed_with(assets->wait(load("a")), ErrorCode::cycle, "b -> a -> b"));
}

TEST_P(Needs, ALoaderChoosesDeclinesAndAddsThem) {
    source->put_with_edges("maps/a.map", "text",
                           {{EdgeKind::need, "..\\chosen", "chosen"},
                            {EdgeKind::need, "declined", "declined"},
                            {EdgeKind::need, "left alone", "plain"},
                            {EdgeKind::need, "stale", ""},
                            {EdgeKind::link, "next", "next"}});
    for (const char* address : {"chosen", "declined", "plain", "next", "maps/added"}) source->put(address, address);
    struct Map {
        Need<std::string> chosen;
        Need<Bytes> added;
        Need<Node> stale;
        Need<Node> optional;
        Need<Node> plain{};
    };
    assets->add_loader<Map>(
        "*.MAP",
        [](DecodeContext& file) {
            file.decline("declined");
            return Map{file.need<std::string>("..\\chosen"), file.need<Bytes>("added"), file.need<Node>("stale"),
                       file.need<Node>("/nowhere", {.optional = true})};
        },
        [](Map& map, FinishContext& context) {
            map.plain = context.need<Node>("left alone");
            EXPECT_FALSE(context.need<Bytes>("left alone"));
            return map;
        });
    const auto map = assets->load<Map>("maps/a.map");
    ASSERT_TRUE(succeeded(assets->wait(map)));
    EXPECT_EQ(*map->chosen, "chosen");
    EXPECT_EQ(map->added->text(), "maps/added");
    EXPECT_EQ(map->plain->text, "plain");
    EXPECT_FALSE(map->stale);
    EXPECT_FALSE(map->optional);
    EXPECT_EQ(map->optional.handle().error().code(), ErrorCode::not_found);
    EXPECT_EQ(resident(), (Strings{"chosen", "maps/a.map", "maps/added", "plain"}));
    EXPECT_EQ(logged, Strings{});
}

TEST_P(Needs, AReferenceAboveTheRootFailsItsAsset) {
    source->put("a", "text");
    assets->add_loader<Node>("a", [](DecodeContext& file) { return Node{"", {file.need<Node>("../b")}, {}}; });
    EXPECT_TRUE(failed_with(assets->wait(load("a")), ErrorCode::invalid_address, "a -> ../b"));
}

TEST_P(Needs, ACopyKeepsItsAssetAfterTheDependantHasGone) {
    source->put("a", "text", {"b"});
    source->put("b", "kept");
    Handle<Node> a = loaded("a");
    Need<Node> copy = a->needs[0];
    a.release_now();
    settle();
    EXPECT_EQ(copy->text, "kept");
    EXPECT_EQ(assets->why("b").at(0).message(), "a copy of a Need holds b");
    copy = {};
    settle();
    EXPECT_EQ(resident(), Strings{});
}

TEST_P(LongChains, OfAHundredThousandLoadFailAndFreeWithoutExhaustingTheStack) {
    constexpr int length = 100'000;
    start({.grace = 0s});
    source->count_reads = false;
    for (int index = 0; index < length; ++index) source->put(std::to_string(index), "", {std::to_string(index + 1)});
    Handle<Node> head = load("0");
    ASSERT_TRUE(failed_with(assets->wait(head), ErrorCode::not_found));
    EXPECT_EQ(head.error().chain().size(), length + 1U);
    source->put(std::to_string(length), "");
    head = loaded("0");
    EXPECT_EQ(assets->why(std::to_string(length)).at(0).addresses.size(), length + 1U);
    head.release();
    assets->update();
    ASSERT_EQ(destroyed.size(), length + 1U);
    EXPECT_EQ(destroyed.front(), "0");
    EXPECT_EQ(destroyed.back(), std::to_string(length));
}

}  // namespace larder::test
