#include "assets/rig.hpp"

namespace larder::test {
namespace {

Strings addresses_of(const Group& group) {
    Strings addresses;
    for (const AnyHandle& member : group.members()) addresses.emplace_back(member.address());
    return addresses;
}

}  // namespace

LARDER_WITH_ANY_WORKERS(Groups);

TEST_P(Groups, TakeAListAGlobAndABundle) {
    for (const char* address : {"ui/b.png", "ui/a.png", "ui/c.txt", "sfx/d.wav", "e", "left_out"})
        source->put(address, "x");
    const Group group = assets->load_group<Bytes>({.addresses = {"e", "ui\\b.png"}, .glob = "*.png", .bundle = "sfx"});
    EXPECT_TRUE(group.members().empty());
    ASSERT_TRUE(succeeded(assets->wait(group)));
    EXPECT_EQ(addresses_of(group), (Strings{"e", "ui/b.png", "sfx/d.wav", "ui/a.png"}));
    EXPECT_TRUE(group.members()[0].as<Bytes>().ready());
}

TEST_P(Groups, AGlobOrBundleThatNamesNothingFailsButAnEmptyListIsReady) {
    source->put("a", "text");
    EXPECT_TRUE(failed_with(assets->wait(assets->load_group({.glob = "*.png"})), ErrorCode::not_found, "*.png"));
    EXPECT_TRUE(failed_with(assets->wait(assets->load_group({.bundle = "ui"})), ErrorCode::not_found, "\"ui\""));
    const Group empty = assets->load_group({});
    EXPECT_TRUE(succeeded(assets->wait(empty)));
    EXPECT_EQ(empty.progress().fraction, 1.F);
}

TEST_P(Groups, ProgressCountsEachNeedOnceAndNeverGoesBackwards) {
    source->put("a", std::string(10, 'x'), {"shared", "resident"});
    source->put("b", std::string(20, 'x'), {"shared"});
    source->put("shared", std::string(300, 'x'));
    source->put("resident", std::string(4000, 'x'));
    const Handle<Node> resident = loaded("resident");
    source->delay_reads("b");
    const Group group = assets->load_group({.addresses = {"a", "b", "~a"}});
    Progress last;
    const auto reaches = [&](std::uint64_t done) {
        const Progress now = group.progress();
        EXPECT_GE(now.done, last.done);
        EXPECT_GE(now.fraction, last.fraction);
        EXPECT_EQ(now.fraction == 1.F, group.ready());
        last = now;
        return now.done == done;
    };
    update_until([&] { return reaches(4310) && source->delayed() == 1; });
    EXPECT_EQ(last.total, 4330U);
    source->answer_all();
    update_until([&] { return reaches(4330) && group.ready(); });
}

TEST_P(Groups, AFailureFailsTheGroupUnlessItIsAllowed) {
    start({.grace = 0s});
    source->put("good", "text");
    source->put("broken", "bad");
    const Group strict = assets->load_group({.glob = "*"});
    EXPECT_TRUE(failed_with(assets->wait(strict), ErrorCode::invalid_content, "group(*) -> broken: bad text"));
    settle();
    EXPECT_EQ(resident(), Strings{});

    logged.clear();
    const Group lenient = assets->load_group({.addresses = {"../up"}, .glob = "*", .allow_failures = true});
    ASSERT_TRUE(succeeded(assets->wait(lenient)));
    EXPECT_TRUE(lenient.members().at(0).failed());
    EXPECT_TRUE(lenient.members().at(1).failed());
    EXPECT_TRUE(lenient.members().at(2).ready());
    EXPECT_EQ(logged.size(), 2U);
}

TEST_P(Groups, ReleasingOneGivesEachMemberItsGracePeriod) {
    source->put("a", "text");
    source->put("b", "text");
    ASSERT_TRUE(succeeded(assets->wait(assets->load_group({.glob = "*"}))));
    settle();
    EXPECT_EQ(assets->stats().unused, 2U);
    pass(5s);
    settle();
    EXPECT_EQ(resident(), Strings{});
}

TEST_P(Groups, DroppingOneCancelsItsMembers) {
    for (int index = 0; index < 100; ++index) source->put(std::to_string(index), "text");
    source->delay_reads("*");
    Group group = assets->load_group({.glob = "*"});
    update_until([&] { return source->delayed() > 0; });
    group.release();
    assets->update();
    source->answer_all();
    settle();
    EXPECT_EQ(decodes, 0);
    EXPECT_LE(source->read_order().size(), 6U);
}

}  // namespace larder::test
