// No mix-up of a build's two folders may destroy a pack or content.
#include "core/platform/files.hpp"
#include "pack/sample.hpp"

namespace larder::test {
namespace {

/// Content, its pack, and a copy of the pack as it is shipped, with a note beside it.
struct ShippedGame : Project {
    ShippedGame() : Project({{"art/a.txt", "a"}, {"music/b.txt", "b"}, {"readme.txt", "r"}}) {
        EXPECT_TRUE(succeeded(build()));
        for (const auto& [name, bytes] : files_in(output)) root.write("dist/game.pack/" + name, bytes);
        root.write("dist/game.pack/readme.txt", "r");
        root.write("dist/game.pack/docs/manual.txt", "m");
        root.write("dist/game.exe", "x");
        root.write("empty/.keep", "");
    }

    /// Every file and folder that there is.
    Files everything() const {
        Files found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{internal::to_native(root.path())}) {
            const std::string path = internal::to_utf8(entry.path());
            found[path] = entry.is_regular_file() ? internal::read_file(path)->text() : "";
        }
        return found;
    }

    void expect_refused(const std::string& from, const std::string& to, std::string_view words) {
        const Files before = everything();
        const Result<BuildReport> report = build_pack(root / from, root / to, complete({}));
        ASSERT_FALSE(report) << from << " -> " << to;
        EXPECT_TRUE(failed_with(report, report.error().code(), words)) << from << " -> " << to;
        EXPECT_TRUE(everything() == before) << from << " -> " << to;
    }
};

TEST(MixUp, APackIsNoContentWhereverTheOutputIs) {
    ShippedGame game;
    for (const char* pack : {"pack", "pack/.", "dist/game.pack", "content/../dist/game.pack/"}) {
        for (const char* output : {"pack", "dist/game.pack", "content", "pack/inner", "new", "."}) {
            game.expect_refused(pack, output, "this is a pack");
        }
    }
}

TEST(MixUp, NorIsAPackThatHasLostItsCatalog) {
    ShippedGame game;
    game.root.write("dist/game.pack/catalog.larder", "damaged");
    game.expect_refused("dist/game.pack", "dist/game.pack", "this is a pack");
    std::filesystem::remove(internal::to_native(game.root / "dist/game.pack/catalog.larder"));
    game.expect_refused("dist/game.pack", "pack", "this is a pack");
}

TEST(MixUp, AFolderAroundOrInsideAPackDoesNotReplaceIt) {
    ShippedGame game;
    for (const char* output : {"dist/game.pack", "dist//game.pack/", "absent/../dist/game.pack"}) {
        game.expect_refused("dist", output, "would be lost");
        game.expect_refused("dist/game.pack/docs", output, "would be lost");
    }
    game.expect_refused(".", "pack", "would be lost");
    game.root.write("pack/.larder/staging/mine.txt", "1");
    game.expect_refused("pack/.larder/staging", "pack", "the builder's own folder");
}

TEST(MixUp, LinksHideNothing) {
    ShippedGame game;
    const std::filesystem::path root = internal::to_native(game.root.path());
    std::error_code failure;
    std::filesystem::create_directory_symlink(root / "dist/game.pack", root / "link", failure);
    if (!std::filesystem::is_symlink(root / "link")) GTEST_SKIP() << "no symbolic links here";
    game.expect_refused("link", "dist/game.pack", "this is a pack");
    game.expect_refused("dist", "link", "would be lost");
    game.expect_refused("dist", "absent/../link", "would be lost");
}

TEST(MixUp, NothingIsNotPackedOverSomething) {
    ShippedGame game;
    for (const char* output : {"pack", "dist/game.pack", "content"}) {
        const Files before = files_in(game.root / output);
        EXPECT_TRUE(failed_with(build_pack(game.root / "empty", game.root / output, game.complete({})),
                                ErrorCode::already_exists, "nothing to pack"));
        EXPECT_EQ(files_in(game.root / output), before);
    }
    EXPECT_FALSE(internal::file_status(game.content + "/.larder"));
}

TEST(MixUp, AContentFileIsNotReplacedByTheCatalog) {
    ShippedGame game;
    game.write("art/catalog.larder", "a list of my own");
    game.expect_refused("content", "content/art", "this file is content");
}

TEST(MixUp, APackInsideItsOwnContentIsStillRebuilt) {
    Project project{{{"a", "1"}}};
    project.output = project.content;
    ASSERT_TRUE(succeeded(project.build()));
    std::filesystem::rename(internal::to_native(project.content + "/a"), internal::to_native(project.content + "/b"));
    ASSERT_TRUE(succeeded(project.build()));
    std::filesystem::remove_all(internal::to_native(project.output + "/.larder"));
    project.write("c", "2");
    ASSERT_TRUE(succeeded(project.build()));
    EXPECT_TRUE(pack_holds(project.output, {{"b", "1"}, {"c", "2"}}));
}

}  // namespace
}  // namespace larder::test
