// The shapes that a zip comes in.
#include "support/files.hpp"
#include "support/results.hpp"
#include "zip/zip_writer.hpp"

namespace larder::test {
namespace {

std::vector<ZipItem> sample_items(std::uint16_t flags = 0) {
    return {{.name = "b/deflated.txt", .bytes = varied_text(5000), .flags = flags},
            {.name = "a.bin", .bytes = "stored", .method = 0, .flags = flags},
            {.name = "empty", .flags = flags},
            {.name = "empty, with no data", .flags = flags, .stored = ""}};
}

void expect_sample(Source& source) {
    EXPECT_EQ(addresses_in(source), (Texts{"a.bin", "b/deflated.txt", "empty", "empty, with no data"}));
    for (const ZipItem& item : sample_items()) {
        EXPECT_EQ(text_in(source, item.name), item.bytes);
        EXPECT_EQ(source.find(item.name, {})->size, item.bytes.size());
    }
    EXPECT_EQ(text_in(source, "b/deflated.txt", {4990, 100}), varied_text(5000).substr(4990));
    EXPECT_EQ(text_in(source, "a.bin", {2, 3}), "ore");
    EXPECT_EQ(text_in(source, "a.bin", {99, 3}), "");
    EXPECT_TRUE(failed_with(source.find("b", {}), ErrorCode::not_found));
    EXPECT_TRUE(failed_with(source.read_now("A.bin"), ErrorCode::not_found));
}

Result<std::shared_ptr<Source>> open_text(const std::string& zip) {
    return open_zip_in_memory(Bytes::copy_of(zip), "mod.zip");
}

}  // namespace

TEST(ZipFormats, Zip64DescriptorsCommentsAndAProgramInFrontAllReadAlike) {
    const std::string comment = "PK\5\6" + std::string(30, '\0');
    for (unsigned form = 0; form < 32; ++form) {
        SCOPED_TRACE(form);
        const auto has = [form](unsigned bit) { return (form >> bit & 1U) != 0; };
        const std::string zip = write_zip(sample_items(has(0) ? 8 : 0), {has(1), has(2) ? comment : ""});
        const OpenZip opened{(has(3) ? "MZ program" : "") + zip + (has(4) ? "padding" : "")};
        expect_sample(*opened.source);
        EXPECT_EQ(opened.warnings, Texts{});
    }
}

TEST(ZipFormats, AFileOnDiskReadsAlikeMappedOrNot) {
    const TempFolder folder;
    folder.write("mod.zip", write_zip(sample_items()));
    for (const bool map : {true, false}) {
        const auto source = open_zip(folder / "mod.zip", {.map = map});
        ASSERT_TRUE(succeeded(source));
        expect_sample(**source);
        EXPECT_EQ((*source)->name(), folder / "mod.zip");
        EXPECT_TRUE((*source)->lists_everything());
    }
    EXPECT_TRUE(failed_with(open_zip(folder / "none.zip"), ErrorCode::not_found, "none.zip"));
    EXPECT_TRUE(failed_with(open_zip(folder.path()), ErrorCode::wrong_format, "open it with open_folder"));
}

TEST(ZipFormats, AStoredEntryIsAViewThatOutlivesTheSource) {
    OpenZip zip{{{.name = "a", .bytes = "stored", .method = 0}}, {.max_read_size = 1}};
    const Bytes whole = zip->read_now("a")->bytes;
    EXPECT_EQ(whole.data(), zip.bytes.data() + 31);
    EXPECT_EQ(zip->read_now("a", {2, 2})->bytes.data(), zip.bytes.data() + 33);
    zip.source.reset();
    zip.bytes = {};
    EXPECT_EQ(whole.text(), "stored");
}

TEST(ZipFormats, AlignCopiesOnlyWhatIsNotAligned) {
    const OpenZip zip{{{.name = "on", .bytes = "stored", .method = 0}, {.name = "off", .bytes = "x", .method = 0}},
                      {.align = true}};
    EXPECT_EQ(zip->read_now("on")->bytes.data(), zip.bytes.data() + 32);
    const Bytes copy = zip->read_now("off")->bytes;
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(copy.data()) % ByteBuffer::alignment, 0U);
    EXPECT_EQ(copy.text(), "x");
}

TEST(ZipFormats, TheVersionFollowsTheBytes) {
    const OpenZip zip{{{"a", "one"}, {"b", "one", 0}, {"c", "two"}, {"d", ""}}};
    EXPECT_EQ(zip->find("a", {})->version, zip->find("b", {})->version);
    EXPECT_NE(zip->find("a", {})->version, zip->find("c", {})->version);
    EXPECT_NE(zip->find("d", {})->version, 0U);
}

TEST(ZipFormats, ACountThatWrappedLosesNoEntry) {
    std::string zip = write_zip(sample_items());
    zip[zip.size() - 14] = zip[zip.size() - 12] = 1;
    expect_sample(*OpenZip{zip}.source);
}

TEST(ZipFormats, AnEmptyZipIsAnEmptySource) {
    EXPECT_EQ(addresses_in(*OpenZip{write_zip({})}.source), Texts{});
}

TEST(ZipFormats, WhatIsNoWholeZipSaysWhatItIs) {
    EXPECT_TRUE(failed_with(open_text(""), ErrorCode::wrong_format, "mod.zip: not a zip file"));
    EXPECT_TRUE(failed_with(open_text("Rar!\x1A\x07"), ErrorCode::wrong_format, "a RAR file"));
    EXPECT_TRUE(failed_with(open_text("7z\xBC\xAF\x27"), ErrorCode::wrong_format, "a 7z file"));
    const std::string zip = write_zip({{"a", "one"}, {"b", "two"}});
    for (std::size_t size = 4; size < zip.size(); ++size) {
        EXPECT_TRUE(failed_with(open_text(zip.substr(0, size)), ErrorCode::corrupt, "cut short")) << size;
    }
    std::string last_part = zip;
    last_part[zip.size() - 18] = 1;
    EXPECT_TRUE(failed_with(open_text(last_part), ErrorCode::unsupported, "split"));
    std::string damaged = zip;
    damaged[zip.rfind("PK\1\2")] = 'x';
    EXPECT_TRUE(failed_with(open_text(damaged), ErrorCode::corrupt, "damaged at entry 2"));
}

TEST(ZipFormats, ACutDownloadIsNotTakenForAZipThatItHolds) {
    const std::string outer = write_zip({{"inner.zip", write_zip({{"a", "one"}}), 0}, {"b", varied_text(900)}});
    EXPECT_TRUE(failed_with(open_text(outer.substr(0, outer.size() - 200)), ErrorCode::corrupt, "cut short"));
}

}  // namespace larder::test
