// Which files of a folder are read as bundles, and which get a warning.
#include "fixture.hpp"

namespace larder::test::unity {
namespace {

class UnityRecognition : public UnityFolder {
protected:
    Names warnings() {
        open().scan();
        return messages_of(source->warnings());
    }
};

TEST_F(UnityRecognition, ABundleIsReadBehindAnOffset) {
    const std::string bundle = text_bundle("a").bytes();
    for (const std::string& before : {std::string(1, 'U'), std::string(32, '\0'), noise(37, 1), noise(4096, 2),
                                      bundle.substr(0, 20), bundle.substr(0, 64), std::string{"UnityFS"} + '\0'}) {
        SCOPED_TRACE(before.size());
        folder.write("a", before + bundle);
        EXPECT_TRUE(is_unity_build(folder.path()));
        EXPECT_TRUE(is_unity_build(folder / "a"));
        EXPECT_EQ(warnings(), Names{});
        EXPECT_EQ(read("a#a"), "text of a");
    }
}

TEST_F(UnityRecognition, AnArchiveOfBundlesIsNotOneButGetsAWarningInABuild) {
    folder.write("backup.tar", noise(512, 1) + text_bundle("a").bytes() + std::string(512, '\0'));
    EXPECT_FALSE(is_unity_build(folder.path()));
    write(text_bundle("b"));
    EXPECT_EQ(warnings(), Names{"backup.tar: it is not read: it has a bundle's signature at byte 512, but does not end "
                                "where that bundle does"});
}

TEST_F(UnityRecognition, BytesAfterTheEndGetAWarning) {
    const std::string warning = "a: the file goes on for 100 B after the bundle's end, and that is not read";
    for (const ArchiveSpec& archive :
         {ArchiveSpec{}, ArchiveSpec{.flags = 0xc3}, ArchiveSpec{.signature = "UnityWeb", .format = 3}}) {
        const std::string bundle = write_archive(text_bundle("a").entries(), archive);
        folder.write("a", bundle);
        EXPECT_EQ(warnings(), Names{});
        folder.write("a", bundle + std::string(100, '\0'));
        EXPECT_EQ(warnings(), Names{warning});
    }
    folder.write("a", text_bundle("a").bytes() + text_bundle("b").bytes());
    EXPECT_EQ(warnings().size(), 1U);
    EXPECT_EQ(read("a#a"), "text of a");
}

TEST_F(UnityRecognition, WhatLooksLikeABundleAndIsNotReadGetsAWarning) {
    write(text_bundle("a"));
    write(text_bundle("b"), "b.dat");
    for (const char* harmless : {"README", "notes.dat", "b.dat.meta", "catalog_1.hash"})
        folder.write(harmless, "text\r\n");
    for (const char* harmless : {".DS_Store", "._a.bundle", "logo.png"}) folder.write(harmless, std::string(9, '\0'));
    EXPECT_EQ(warnings(), Names{});

    folder.write("catalog_1.json", "");
    folder.write("empty.Bundle", "");
    folder.write("far.ab", std::string(4097, '\0') + text_bundle("far").bytes());
    folder.write("gone.manifest", bundle_manifest_text(text_bundle("gone"), {}));
    folder.write("large", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
    folder.write("scrambled.dat", noise(5000, 1));
    const std::string unsigned_file =
        ": it is named like a bundle, but has no Unity signature, so it is encrypted or damaged";
    EXPECT_EQ(warnings(), (Names{"catalog_1.json: it is named like a catalog, but is empty",
                                 "empty.Bundle: it is named like a bundle, but is empty", "far.ab" + unsigned_file,
                                 "gone.manifest: the bundle that it describes is not in the folder",
                                 "large: it is not read, because it is a Git LFS pointer; run git lfs pull",
                                 "scrambled.dat" + unsigned_file}));
}

TEST_F(UnityRecognition, ABuildThatIsAllEncryptedFailsAsABuild) {
    folder.write("a.bundle", noise(100, 1));
    EXPECT_TRUE(is_unity_build(folder.path()));
    EXPECT_TRUE(failed_with(open_unity(folder.path()), ErrorCode::wrong_format, "a.bundle: it is named like a bundle"));
    folder.write("hero.png", noise(100, 2));
    EXPECT_FALSE(is_unity_build(folder.path()));
}

}  // namespace
}  // namespace larder::test::unity
