#include "support/results.hpp"
#include "zip/zip_writer.hpp"

namespace larder::test {
namespace {

std::vector<ZipItem> named(const Texts& names) {
    std::vector<ZipItem> items;
    items.reserve(names.size());
    for (const std::string& name : names) items.push_back({name, name});
    return items;
}

Texts addresses_of(const Texts& names, ZipOptions options = {}) {
    const OpenZip zip{named(names), std::move(options)};
    EXPECT_EQ(zip.warnings, Texts{});
    return addresses_in(*zip.source);
}

}  // namespace

TEST(ZipNames, SeparatorsAreForgiven) {
    EXPECT_EQ(addresses_of({"a\\b\\c", "/d", "./e//f", "\\g", "h/", "i\\"}), (Texts{"a/b/c", "d", "e/f", "g"}));
}

TEST(ZipNames, LitterIsLeftOutInSilence) {
    EXPECT_EQ(addresses_of({"__MACOSX/art/._a.png", "__MACOSX/b", "art/.DS_Store", "art/._a.png", "art/Thumbs.db",
                            ".git/config", "art/a.png"}),
              Texts{"art/a.png"});
}

TEST(ZipNames, AFolderNeedNotEndInASlash) {
    const OpenZip zip{
        {{.name = "dos", .attributes = 0x10}, {.name = "unix", .attributes = 040755U << 16U}, {"bare"}, {"bare/a"}}};
    EXPECT_EQ(addresses_in(*zip.source), Texts{"bare/a"});
    EXPECT_EQ(zip.warnings, Texts{});
}

TEST(ZipNames, EveryEncodingGivesNfc) {
    EXPECT_EQ(addresses_of({"café"}), Texts{"café"});
    EXPECT_EQ(addresses_of({"cafe\xCC\x81"}), Texts{"café"});
    EXPECT_EQ(addresses_of({"caf\x82"}), Texts{"café"});
    EXPECT_EQ(addresses_of({"caf\xE9"}, {.code_page = 1252}), Texts{"café"});
    EXPECT_EQ(addresses_of({"s\x9B"}, {.code_page = 850}), Texts{"sø"});
    EXPECT_EQ(addresses_of({"\xAC\xA8\xE0", "мор"}, {.code_page = 866}), (Texts{"мир", "мор"}));
    EXPECT_TRUE(failed_with(open_zip_in_memory(Bytes::copy_of(write_zip({})), "mod.zip", {.code_page = 932}),
                            ErrorCode::invalid_argument, "decode_name"));
}

TEST(ZipNames, ANameIsDecodedBeforeItsBackslashesAreRead) {
    const auto shift_jis = [](std::string_view name) { return name == "\x95\\.txt" ? "表.txt" : "wrong"; };
    EXPECT_EQ(addresses_of({"\x95\\.txt", "plain"}, {.decode_name = shift_jis}), (Texts{"plain", "表.txt"}));
}

TEST(ZipNames, TheUnicodeFieldCountsUnlessTheEntryWasRenamed) {
    const OpenZip zip{{{.name = "???", .extra = unicode_name_field("???", "мир")},
                       {.name = "renamed", .extra = unicode_name_field("old", "старый")}}};
    EXPECT_EQ(addresses_in(*zip.source), (Texts{"renamed", "мир"}));
}

TEST(ZipNames, ANameThatCanBeNoAddressIsNamedAndLeftOut) {
    const OpenZip zip{named({"../up", "a\\..\\..\\up", "a/../b", "C:\\c", std::string{"n\0l", 3}, "",
                             std::string(5000, 'x'), "a..b", "good"})};
    EXPECT_EQ(addresses_in(*zip.source), (Texts{"a..b", "good"}));
    ASSERT_EQ(zip.warnings.size(), 7U);
    EXPECT_EQ(zip.warnings[0], "../up -> mod.zip: left out: \"..\" in its name could lead out of the zip");
}

TEST(ZipNames, TheLastOfNamesThatCollideWins) {
    const OpenZip zip{named({"a/b", "a\\b", "cafe\xCC\x81", "café", "Case", "case", "x", "x.png", "x/y"})};
    EXPECT_EQ(addresses_in(*zip.source), (Texts{"Case", "a/b", "café", "case", "x.png", "x/y"}));
    EXPECT_EQ(text_in(*zip.source, "a/b"), "a\\b");
    EXPECT_EQ(zip.warnings, (Texts{"a/b -> mod.zip: left out: a later entry has the same address",
                                   "café -> mod.zip: left out: a later entry has the same address",
                                   "x -> mod.zip: left out: a folder has its name"}));
}

TEST(ZipNames, TheConfigCanBeReadButIsNoAsset) {
    const OpenZip zip{named({"Larder.toml", "inner/larder.toml", "larder.remove"})};
    EXPECT_EQ(addresses_in(*zip.source), (Texts{"inner/larder.toml", "larder.remove"}));
    EXPECT_TRUE(failed_with(zip->find("larder.toml", {}), ErrorCode::not_found));
    EXPECT_EQ(text_in(*zip.source, "larder.toml"), "Larder.toml");
}

TEST(ZipNames, AContentFolderThatWasZippedWholeIsEntered) {
    EXPECT_EQ(addresses_of({"mod/", "mod/larder.toml", "mod/a", "__MACOSX/mod/._a"}), Texts{"a"});
    EXPECT_EQ(addresses_of({"mod/larder.remove"}), Texts{"larder.remove"});
    EXPECT_EQ(addresses_of({"music/a"}), Texts{"music/a"});
    EXPECT_EQ(addresses_of({"mod/larder.toml", "b"}), (Texts{"b", "mod/larder.toml"}));
    EXPECT_EQ(addresses_of({"mod/larder.toml"}, {.root = "/"}), Texts{"mod/larder.toml"});
    EXPECT_EQ(addresses_of({"mod/data/a", "mod/database"}, {.root = "mod\\data/"}), Texts{"a"});
    for (const char* folder : {"other", ".."}) {
        EXPECT_TRUE(
            failed_with(open_zip_in_memory(Bytes::copy_of(write_zip(named({"mod/a"}))), "mod.zip", {.root = folder}),
                        ErrorCode::not_found, "no file in the folder"));
    }
}

TEST(ZipNames, ALinkIsFollowedOnlyToAFileInTheZip) {
    const OpenZip zip{{{"art/a", "bytes"},
                       symbolic_link("b/link", "../art/a"),
                       symbolic_link("chain", "b/link"),
                       symbolic_link("loop", "loop"),
                       symbolic_link("out", "../art/a"),
                       symbolic_link("rooted", "/art/a")}};
    EXPECT_EQ(addresses_in(*zip.source), (Texts{"art/a", "b/link", "chain"}));
    EXPECT_EQ(text_in(*zip.source, "chain"), "bytes");
    EXPECT_EQ(zip.warnings.size(), 3U);
}

}  // namespace larder::test
