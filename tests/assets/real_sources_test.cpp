// What only a real pack or folder can show.
#include "assets/rig.hpp"
#include "core/platform/files.hpp"
#include "support/files.hpp"

#include <larder/builder.hpp>
#include <larder/content.hpp>
#include <larder/pack.hpp>

namespace larder::test {

LARDER_WITH_ANY_WORKERS(RealSources);

TEST_P(RealSources, ANearMissGivesTheSameErrorLooseOrPacked) {
    const TempFolder folder;
    folder.write("content/art/hero.png", "pixels");
    ASSERT_TRUE(succeeded(build_pack(folder / "content", folder / "pack")));
    Strings messages;
    for (const auto& opened : {open_folder(folder / "content"), open_pack(folder / "pack")}) {
        start();
        ASSERT_TRUE(succeeded(assets->mount(opened)));
        const Result<void> outcome = assets->wait(load("art/Hero.png"));
        ASSERT_TRUE(failed_with(outcome, ErrorCode::not_found, "did you mean \"art/hero.png\""));
        messages.push_back(outcome.error().message());
    }
    EXPECT_EQ(messages[0], messages[1]);
}

// CTest runs this one again with a limit of 256 descriptors.
TEST_P(RealSources, AThousandBundlesNeedFewDescriptors) {
    static const TempFolder folder;
    static const Result<BuildReport> built = [] {
        for (int index = 0; index < 1000; ++index) folder.write("content/" + std::to_string(index) + "/a", "text");
        return build_pack(folder / "content", folder / "pack");
    }();
    ASSERT_TRUE(succeeded(built));
    ASSERT_EQ(built->bundles.size(), 1000U);
    for (const PackAccess access : {PackAccess::mapped, PackAccess::ranged}) {
        start();
        ASSERT_TRUE(succeeded(assets->mount(open_pack(folder / "pack", {.access = access}))));
        Group all = assets->load_group({.glob = "**"});
        ASSERT_TRUE(succeeded(assets->wait(all)));
        EXPECT_EQ(all.members().size(), 1000U);
        all.release();
        assets->collect();
        for (const BundleSnapshot& bundle : assets->snapshot().bundles) ASSERT_FALSE(bundle.info.open);
    }
}

TEST_P(RealSources, AFileSavedByRenameReloadsWithItsDependant) {
    const TempFolder folder;
    folder.write("level.json", R"({"sky": {"$need": "sky.txt"}})");
    folder.write("sky.txt", "blue");
    ASSERT_TRUE(succeeded(assets->mount(open_folder(folder.path(), {.hot_reload = true, .settle_time = 5ms}))));
    const Handle<Node> level = loaded("level.json");
    folder.write(".sky.swap", "stormy");
    ASSERT_TRUE(succeeded(internal::replace_file(folder / ".sky.swap", folder / "sky.txt")));
    update_until([&] { return level.version() > 1 && level->needs[0]->text == "stormy"; });
    assets.reset();
}

}  // namespace larder::test
