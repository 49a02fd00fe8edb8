#include "surveys.hpp"

#include <larder/builder.hpp>

namespace larder::test {
namespace {

/// False where the system or the account cannot make one.
bool make_link(const TempFolder& folder, std::string_view link, const std::string& target) {
    std::error_code failure;
    std::filesystem::create_symlink(internal::to_native(target), internal::to_native(folder / link), failure);
    return !failure && std::filesystem::is_symlink(internal::to_native(folder / link), failure);
}

TEST(Walk, TakesOrdinaryFilesInAddressOrderAndLeavesOutClutter) {
    const auto survey = survey_of({{"a b/c d.png", ""},
                                   {"a/z.png", ""},
                                   {"a.png", ""},
                                   {"a0", ""},
                                   {"cafe\u0301/e\u0301", ""},
                                   {".git/config", ""},
                                   {"a/.DS_Store", ""},
                                   {"a/THUMBS.DB", ""},
                                   {"larder.toml", ""}});
    EXPECT_EQ(addresses_in(survey), (Lines{"a b/c d.png", "a.png", "a/z.png", "a0", "café/é"}));
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Walk, ExcludesFilesAndFolders) {
    const auto survey = survey_of({{"larder.toml", "exclude = ['raw', '*.psd', 'top/*', '.git', 'typo']"},
                                   {"raw/deep/a.psd", ""},
                                   {"top/a", ""},
                                   {"top/deep/b", ""},
                                   {"rawer/c", ""},
                                   {".git/d", ""}});
    EXPECT_EQ(addresses_in(survey), (Lines{"rawer/c", "top/deep/b"}));
    ASSERT_EQ(survey.warnings.size(), 1U);
    EXPECT_EQ(survey.warnings[0].reason(), "line 1: \"typo\" matches no file");
}

TEST(Walk, RefusesNamesThatCollideNamingBoth) {
    const FileList pairs{
        {"a/Hero.png", "a/hero.png"}, {"e\u0301.png", "é.png"}, {"É", "é"}, {"Art/a", "art/b"}, {"X/a", "x"}};
    for (const auto& [first, second] : pairs) {
        const TempFolder folder;
        folder.write(first, "");
        const std::string clashing{second.starts_with("art") ? "art" : second};
        if (internal::file_status(folder / clashing)) continue;  // This file system cannot hold both.
        folder.write(second, "");
        const auto refused = internal::survey_content(folder.path());
        EXPECT_TRUE(failed_with(refused, ErrorCode::already_exists, "\" and \"" + clashing + "\" differ only in"));
        EXPECT_TRUE(failed_with(refused, ErrorCode::already_exists, first.substr(0, first.rfind("/a"))));
    }
    EXPECT_EQ(survey_of({{"Maße", ""}, {"Masse", ""}}).files.size(), 2U);
}

TEST(Walk, FollowsOnlyLinksThatStayInside) {
    const TempFolder folder;
    write_all(folder, {{"content/art/a.png", "12345"}, {"content-private/secret", ""}});
    if (!make_link(folder, "content/b.png", "art/a.png")) GTEST_SKIP() << "no symbolic links here";
    make_link(folder, "content/more", "art");
    make_link(folder, "content/out", "../content-private");
    make_link(folder, "content/dangling", "nothing");
    make_link(folder, "content/art/up", "..");
    make_link(folder, "shortcut", "content");
    const auto survey = survey_of(folder / "shortcut");
    ASSERT_EQ(addresses_in(survey), (Lines{"art/a.png", "b.png", "more/a.png"}));
    EXPECT_EQ(survey.files[1].status.size, 5U);
    EXPECT_TRUE(holds(warnings_in(survey), "out: left out: a symbolic link that leads out of the content folder"));
    EXPECT_TRUE(holds(warnings_in(survey), "dangling: left out: a symbolic link that leads nowhere"));
    EXPECT_TRUE(holds(warnings_in(survey), "art/up: left out: a symbolic link that leads round in a loop"));
}

TEST(Walk, RefusesLinksThatMultiplyWithoutEnd) {
    const TempFolder folder;
    for (int level = 0; level < 30; ++level) {
        const std::string next = "../" + std::to_string(level + 1);
        folder.write(std::to_string(level) + "/.keep", "");
        if (!make_link(folder, std::to_string(level) + "/a", next)) GTEST_SKIP() << "no symbolic links here";
        make_link(folder, std::to_string(level) + "/b", next);
    }
    EXPECT_TRUE(failed_with(internal::survey_content(folder.path()), ErrorCode::limit_exceeded, "4096 links"));
}

TEST(Walk, LeavesOutAPackInsideTheContent) {
    const TempFolder folder;
    write_all(folder, {{"a/b.txt", "b"}, {"out/notes.txt", "mine"}, {"out/unity.bundle", "UnityFS and more"}});
    const Lines before = addresses_in(survey_of(folder.path()));
    ASSERT_EQ(before.size(), 3U);
    ASSERT_TRUE(succeeded(build_pack(folder.path(), folder / "out")));
    EXPECT_EQ(addresses_in(survey_of(folder.path())), before);
}

TEST(Walk, NamesAFolderThatIsNotOne) {
    const TempFolder folder;
    folder.write("file", "");
    EXPECT_TRUE(failed_with(internal::survey_content(folder / "none"), ErrorCode::not_found, "none"));
    EXPECT_TRUE(failed_with(internal::survey_content(folder / "file"), ErrorCode::wrong_format, "file: not a folder"));
}

}  // namespace
}  // namespace larder::test
