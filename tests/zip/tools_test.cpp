// Zips that other programs wrote. They are also the fuzzer's seeds.
#include "support/results.hpp"
#include "zip/zip_writer.hpp"

namespace larder::test {
namespace {

std::shared_ptr<Source> open_seed(const std::string& name) {
    return *open_zip(std::string{ZIP_SEEDS_FOLDER} + '/' + name, {.on_warning = [](const Error&) {}});
}

std::string repeated_line() {
    std::string text;
    for (int count = 0; count < 40; ++count) text += "a line that repeats. ";
    return text + '\n';
}

}  // namespace

TEST(ZipTools, InfoZipWithAFolderAndALinkAsZip64AndThroughAPipe) {
    for (const char* name : {"wrapped.zip", "zip64.zip", "descriptors.zip"}) {
        SCOPED_TRACE(name);
        const std::shared_ptr<Source> zip = open_seed(name);
        EXPECT_EQ(addresses_in(*zip), (Texts{"art/long.txt", "café", "empty", "link", "short"}));
        EXPECT_EQ(text_in(*zip, "link"), repeated_line());
        EXPECT_EQ(text_in(*zip, "café") + text_in(*zip, "empty") + text_in(*zip, "short"), "accenthi");
    }
    EXPECT_TRUE(failed_with(open_seed("encrypted.zip")->read_now("short"), ErrorCode::encrypted));
}

TEST(ZipTools, CMakeAndPython) {
    EXPECT_EQ(text_in(*open_seed("libarchive.zip"), "art/long.txt"), repeated_line());
    const std::shared_ptr<Source> odd = open_seed("odd.zip");
    EXPECT_EQ(addresses_in(*odd), (Texts{"a/b", "bz", "café", "мир"}));
    EXPECT_TRUE(failed_with(odd->read_now("bz"), ErrorCode::unsupported, "bzip2"));
    EXPECT_TRUE(text_in(*open_seed("long.zip"), "zeros") == std::string(1'100'000, '\0'));
}

}  // namespace larder::test
