#include "stage.hpp"

#include <random>

namespace larder::test {
namespace {

class Scenes : public Stage, public ::testing::WithParamInterface<int> {
protected:
    Scenes() : Stage(GetParam()) {
        for (const std::string name : {"tree", "bat", "crab"}) {
            files->put(name + ".png", name);
            files->put(name + ".prefab", R"({"components": {"Body": {"image": {"$need": ")" + name + R"(.png"}}}})");
        }
        files->put("music.ogg", "la");
        files->put("cave.scene", R"({"preload": ["music.ogg"], "pools": [{"prefab": "bat.prefab", "prewarm": 5}],
            "instances": [{"prefab": "tree.prefab"},
                          {"prefab": "bat.prefab", "name": "boss", "components": {"Body": {"health": 50}}}]})");
        files->put("beach.scene", R"({"instances": [{"prefab": "tree.prefab"}, {"prefab": "crab.prefab"}]})");
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        world.for_each([&](const Actor& actor) { all.push_back(actor.name); });
        std::ranges::sort(all);
        return all;
    }

    using Names = std::vector<std::string>;
};

INSTANTIATE_TEST_SUITE_P(Workers, Scenes, ::testing::Values(0, 1, 3));

TEST_P(Scenes, WhyNamesTheGamesOwnLineForWhatTheWorldHolds) {
    ASSERT_TRUE(succeeded(world.wait(world.load_scene("cave.scene"))));
    ASSERT_TRUE(succeeded(world.wait(world.spawn("crab.prefab"))));
    settle();
    for (const char* address : {"music.ogg", "bat.png", "crab.png"}) {
        const std::vector<HoldChain> chains = assets.why(address);
        ASSERT_FALSE(chains.empty());
        for (const HoldChain& chain : chains) EXPECT_EQ(chain.file, __FILE__) << chain.message();
    }
}

TEST_P(Scenes, SpawnsInstancesPreloadsAndPrewarms) {
    const SceneRequest cave = enter("cave.scene");
    EXPECT_TRUE(cave.active());
    EXPECT_EQ(cave.scene()->name(), "cave");
    EXPECT_EQ(names(), (Names{"boss", "tree"}));
    EXPECT_EQ(world.get(cave.find("boss"))->health, 50);
    EXPECT_EQ(world.get(cave.find("boss"))->image->text(), "bat");
    EXPECT_EQ(pool("bat.prefab").idle, 4U);
    EXPECT_TRUE(resident("music.ogg"));
}

TEST_P(Scenes, WhatTwoLevelsShareIsReadOnceWithNoGracePeriod) {
    for (int round = 0; round < 3; ++round) {
        enter("cave.scene");
        enter("beach.scene");
    }
    EXPECT_EQ(files->reads("tree.png"), 1);
    EXPECT_EQ(files->reads("bat.png"), 3);
    EXPECT_EQ(pool("tree.prefab").created, 1U);
    EXPECT_EQ(names(), (Names{"crab", "tree"}));
    EXPECT_FALSE(resident("music.ogg"));
}

TEST_P(Scenes, AnInstanceThatOutlivesItsSceneKeepsItsAssetsUntilItIsReturned) {
    files->put("hat.png", "hat");
    files->put("start.scene", R"({"preload": ["music.ogg"], "instances": [{"prefab": "bat.prefab", "persist": true,
                                  "components": {"Body": {"image": {"$need": "hat.png"}}}}]})");
    const PoolId hero = enter("start.scene").instances()[0];
    EXPECT_EQ(enter("start.scene").instances()[0], hero);
    enter("beach.scene");
    EXPECT_EQ(world.get(hero)->image->text(), "hat");
    EXPECT_TRUE(resident("bat.png"));
    EXPECT_FALSE(resident("music.ogg"));
    world.despawn(hero);
    settle();
    EXPECT_FALSE(resident("hat.png"));
    EXPECT_FALSE(resident("bat.png"));
}

TEST_P(Scenes, IfTheNextFailsToLoadTheCurrentIsUntouched) {
    const SceneRequest cave = enter("cave.scene");
    warm("crab.prefab", {.count = 3});
    const std::string start = R"({"pools": [{"prefab": "crab.prefab"}, {"prefab": "bat.prefab"}], "instances": [)";
    files->put("missing.scene", start + R"({"prefab": "gone.prefab"}]})");
    files->put("refused.scene", start + R"({"components": {"Body": {"health": []}}}]})");
    const std::vector<PoolStats> before = world.pool_stats();
    EXPECT_TRUE(failed_with(world.wait(world.load_scene("missing.scene")), ErrorCode::not_found,
                            "missing.scene -> gone.prefab"));
    EXPECT_TRUE(failed_with(world.wait(world.load_scene("refused.scene")), ErrorCode::invalid_content));
    settle();
    EXPECT_TRUE(cave.active());
    EXPECT_TRUE(world.contains(cave.find("boss")));
    EXPECT_EQ(world.pool_stats(), before);
    EXPECT_EQ(world.scenes().size(), 1U);
}

TEST_P(Scenes, AHeldSceneChangesNothingUntilItIsActivated) {
    const SceneRequest cave = enter("cave.scene");
    const SceneRequest beach = enter("beach.scene", {.hold = true});
    EXPECT_EQ(beach.stage(), SceneStage::waiting);
    EXPECT_EQ(beach.progress(), 1);
    EXPECT_EQ(names(), (Names{"boss", "tree"}));
    const int created = tally.created;
    EXPECT_TRUE(succeeded(world.wait(beach.activate())));
    EXPECT_EQ(tally.created, created);
    EXPECT_EQ(names(), (Names{"crab", "tree"}));
    settle();
    EXPECT_EQ(cave.stage(), SceneStage::unloaded);
}

TEST_P(Scenes, AdditiveScenesComeAndGoOnTheirOwn) {
    enter("cave.scene");
    const SceneRequest beach = enter("beach.scene", {.additive = true});
    EXPECT_EQ(names(), (Names{"boss", "crab", "tree", "tree"}));
    EXPECT_TRUE(succeeded(world.wait(beach.unload())));
    EXPECT_EQ(names(), (Names{"boss", "tree"}));
    EXPECT_EQ(tally.objects(), 6);
    enter("beach.scene", {.additive = true, .persist = true});
    enter("beach.scene", {.additive = true});
    enter("cave.scene");
    EXPECT_EQ(names(), (Names{"boss", "crab", "tree", "tree"}));
}

TEST_P(Scenes, ActivateInTheOrderAskedFor) {
    files->delay_reads("music.ogg");
    const SceneRequest slow = world.load_scene("cave.scene");
    const SceneRequest quick = world.load_scene("beach.scene", {.additive = true});
    while (quick.stage() != SceneStage::waiting) frame();
    frame();
    EXPECT_EQ(world.size(), 0U);
    files->answer_all();
    EXPECT_TRUE(succeeded(world.wait(quick)));
    EXPECT_TRUE(slow.active());
    EXPECT_EQ(world.size(), 4U);
}

TEST_P(Scenes, WhatTheGameSpawnsGoesWithTheSceneUnlessItPersists) {
    const SceneRequest cave = enter("cave.scene");
    warm("crab.prefab", {.count = 4});
    world.spawn("crab.prefab");
    const PoolId pet = world.spawn("bat.prefab", {.persist = true}).id();
    // An enemy that comes back whenever it goes must not keep its scene from unloading.
    tally.before = [&](std::string_view hook, PoolId) {
        if (hook == "deactivate") world.spawn("bat.prefab");
    };
    EXPECT_TRUE(succeeded(world.wait(cave.unload())));
    EXPECT_TRUE(world.contains(pet));
    EXPECT_EQ(tally.objects(), 1);
    settle();
    EXPECT_FALSE(resident("crab.png"));
}

TEST_P(Scenes, APersistentPoolStaysAndForgetsOverrides) {
    files->put("hat.png", "hat");
    files->put("a.scene", R"({"pools": [{"prefab": "bat.prefab", "prewarm": 3, "persist": true}], "instances":
        [{"prefab": "bat.prefab", "components": {"Body": {"health": 9, "image": {"$need": "hat.png"}}}}]})");
    enter("a.scene");
    enter("beach.scene");
    EXPECT_EQ(pool("bat.prefab").idle, 3U);
    EXPECT_FALSE(resident("hat.png"));
    EXPECT_EQ(world.spawn("bat.prefab")->health, 1);
}

TEST_P(Scenes, ASharedPoolShrinksToWhatTheNextSceneWants) {
    files->put("forest.scene", R"({"instances": )" + array_of(R"({"prefab": "tree.prefab"})", 50) + "}");
    enter("forest.scene");
    enter("beach.scene");
    EXPECT_EQ(pool("tree.prefab").destroyed, 49U);
}

TEST_P(Scenes, InstancesWithTheirOwnTreeShareNoObjects) {
    files->put("a.scene", R"({"instances": [{"name": "sun"}, {"name": "moon", "children": [{}]},
        {"prefab": "bat.prefab", "children": [{"name": "rider"}]}, {"prefab": "bat.prefab"}]})");
    enter("a.scene");
    const SceneRequest again = enter("a.scene");
    EXPECT_EQ(names(), (Names{"bat", "bat", "moon", "sun"}));
    EXPECT_EQ(world.count("bat.prefab"), 2U);
    world.despawn(again.instances()[2]);
    EXPECT_EQ(world.spawn("bat.prefab")->nodes, 1U);
}

TEST_P(Scenes, ASwitchKeepsToTheBudgetAndItsProgressNeverFalls) {
    for (const std::string name : {"bat", "crab"}) {
        const std::string instance = R"({"name": "x", "prefab": ")" + name + R"(.prefab"})";
        files->put(name + ".scene", R"({"instances": )" + array_of(instance, 200) + "}");
    }
    enter("bat.scene");
    int hooks = 0;
    tally.before = [&](std::string_view, PoolId) { ++hooks; };
    const SceneRequest next = world.load_scene("crab.scene");
    for (float progress = 0; next.pending() || world.scenes().size() > 1; progress = next.progress()) {
        const int before = hooks + tally.destroyed;
        frame({.max_steps = 8});
        ASSERT_LE(hooks + tally.destroyed - before, 9);
        ASSERT_GE(next.progress(), progress);
        ASSERT_EQ(next.progress() == 1, next.ready());
    }
    EXPECT_EQ(tally.objects(), 200);
}

TEST_P(Scenes, CancellingAtAnyMomentLeavesNothingOfIt) {
    for (int frames = 0; frames < 40; ++frames) {
        const SceneRequest cave = world.load_scene("cave.scene");
        for (int count = 0; count < frames; ++count) frame({.max_steps = 1});
        const bool was_pending = cave.pending();
        cave.cancel();
        EXPECT_EQ(cave.cancelled(), was_pending);
        if (!was_pending) cave.unload();
        settle();
        ASSERT_EQ(cave.stage(), SceneStage::unloaded);
        ASSERT_EQ(tally.objects(), 0);
        ASSERT_EQ(assets.stats().resident, 0U) << frames;
    }
}

TEST_P(Scenes, RandomUseEndsEveryRequestAndLeavesNothing) {
    files->put("odd.scene", R"({"instances": [{}, {"prefab": "bat.prefab", "children": [{}]}, {"persist": true}]})");
    const char* const scenes[] = {"cave.scene", "beach.scene", "odd.scene", "missing.scene"};
    const char* const prefabs[] = {"tree.prefab", "bat.prefab", "crab.prefab", "missing.prefab"};
    std::mt19937 random{7};
    const auto one_in = [&](unsigned count) { return random() % count == 0; };
    std::vector<SceneRequest> loads{{}};
    std::vector<Spawn<Actor>> spawns{{}};
    const auto recent = [&](auto& all) {
        return all[all.size() - 1 - random() % std::min<std::size_t>(all.size(), 4)];
    };
    const std::function<void()> actions[] = {
        [&] { loads.push_back(world.load_scene(scenes[random() % 4], {one_in(2), one_in(4), one_in(20)})); },
        [&] { recent(loads).activate(); },
        [&] { recent(loads).unload(); },
        [&] { spawns.push_back(world.spawn(prefabs[random() % 4], {.lifetime = 1s, .persist = one_in(4)})); },
        [&] { world.despawn(recent(spawns).id()); },
        [&] { recent(spawns).cancel(); },
        [&] { world.prewarm(prefabs[random() % 4], {.count = random() % 4}); },
        [&] { world.advance(300ms); },
        [&] { files->touch(one_in(2) ? prefabs[random() % 3] : scenes[random() % 3]); },
        [&] { assets.set_memory_budget(one_in(4) ? 1 : 1000000); },
    };
    const auto act = [&] { actions[random() % std::size(actions)](); };
    tally.before = [&](std::string_view, PoolId) {
        if (one_in(8)) act();
    };
    for (int round = 0; round < 3000; ++round) {
        act();
        frame({.max_steps = 1 + random() % 12});
        ASSERT_EQ(world.size(), static_cast<std::size_t>(tally.active));
    }
    tally.before = [](std::string_view, PoolId) {};
    settle();
    for (const Spawn<Actor>& spawn : spawns) ASSERT_FALSE(spawn.pending());
    for (const SceneRequest& load : loads) ASSERT_FALSE(load.pending());
    loads.erase(loads.begin());
    for (const SceneRequest& load : loads) ASSERT_TRUE(succeeded(world.wait(load.unload())));
    world.for_each([&](Actor&, PoolId id) { world.despawn(id); });
    EXPECT_TRUE(succeeded(world.wait(enter("cave.scene").unload())));
    settle();
    EXPECT_TRUE(world.pool_stats().empty());
}

TEST_P(Scenes, WhatIsSpawnedDuringASwitchGoesWithOneOfTheTwoScenes) {
    warm("crab.prefab", {.persist = true});
    for (std::size_t steps = 1; steps <= 12; ++steps) {
        enter("cave.scene");
        const SceneRequest next = world.load_scene("cave.scene");
        while (next.stage() < SceneStage::waiting) frame({.max_steps = 1});
        // More are spawned in a frame than it can despawn.
        for (int frames = 0; next.pending(); ++frames) {
            ASSERT_LT(frames, 5000);
            for (int count = 0; count < 13; ++count) ASSERT_TRUE(world.spawn("crab.prefab"));
            frame({.max_steps = steps});
        }
        enter("cave.scene");
        ASSERT_EQ(world.count("crab.prefab"), 0U) << steps;
    }
}

TEST_P(Scenes, ACancelledSceneKeepsNoPoolThatTheLastSceneTook) {
    const SceneRequest cave = enter("cave.scene");
    ASSERT_TRUE(world.spawn("bat.prefab"));
    const SceneRequest held = enter("cave.scene", {.hold = true});
    EXPECT_TRUE(succeeded(world.wait(cave.unload())));
    EXPECT_TRUE(succeeded(world.wait(held.unload())));
    settle();
    EXPECT_TRUE(world.pool_stats().empty());
}

TEST_P(Scenes, ARequestThatFailedStaysFailedWhenItsFileIsMendedAndTheNextSucceeds) {
    files->put("late.scene", R"({"instances": [{"prefab": "late.prefab"}]})");
    const Handle<Prefab> late = assets.load<Prefab>("late.prefab");
    const SceneRequest scene = world.load_scene("late.scene");
    const Spawn<Actor> spawn = world.spawn("late.prefab");
    const WorldRequest warming = world.prewarm("late.prefab", {.count = 5, .persist = true});
    settle();
    files->put("late.prefab", R"({"pool": {"prewarm": 2}})");
    files->touch("late.prefab");
    settle();
    EXPECT_TRUE(scene.failed() && spawn.failed() && warming.failed());
    EXPECT_EQ(tally.objects(), 0);
    EXPECT_TRUE(enter("late.scene").active());
    EXPECT_TRUE(world.spawn("late.prefab"));
    EXPECT_EQ(tally.objects(), 2);
}

}  // namespace
}  // namespace larder::test
