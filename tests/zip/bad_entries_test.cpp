#include "support/results.hpp"
#include "zip/zip_writer.hpp"

namespace larder::test {
namespace {

class LargestAllocation final : public std::pmr::memory_resource {
public:
    std::size_t largest = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        largest = std::max(largest, size);
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

Result<void> stream_through(Source& source, std::string_view address) {
    for (std::uint64_t offset = 0;; offset += 100) {
        const Result<ReadData> piece = source.read_now(address, {offset, 100});
        if (!piece) return piece.error();
        if (piece->bytes.size() < 100) return {};
    }
}

/// The entry fails by name however it is read, in little memory, and its neighbours work.
void expect_refused(ZipItem bad, ErrorCode code, std::string_view words) {
    SCOPED_TRACE(words);
    bad.name = "bad";
    if (bad.bytes.empty()) bad.bytes = varied_text(1000);
    LargestAllocation memory;
    const OpenZip zip{write_zip({{"before", varied_text(500)}, bad, {"later", "two", 0}}, {.zip64 = true}),
                      {.memory = &memory}};
    EXPECT_EQ(addresses_in(*zip.source), (Texts{"bad", "before", "later"}));
    EXPECT_TRUE(failed_with(zip->read_now("bad"), code, words));
    EXPECT_TRUE(failed_with(zip->read_now("bad"), code, "bad -> mod.zip: "));
    EXPECT_TRUE(failed_with(stream_through(*zip.source, "bad"), code, words));
    EXPECT_EQ(text_in(*zip.source, "before"), varied_text(500));
    EXPECT_EQ(text_in(*zip.source, "later"), "two");
    EXPECT_LT(memory.largest, 4096U);
    zip->list([](const AssetInfo& asset) { EXPECT_LT(asset.size, 4096U); });
}

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;

/// It is refused or admitted by what it claims, so it need not really inflate.
ZipItem grown_a_thousandfold(std::string name, std::uint64_t size) {
    return {.name = std::move(name), .size = size, .stored = std::string(size / 1000, '\0')};
}

}  // namespace

TEST(BadZipEntries, EncryptionAndOtherMethods) {
    expect_refused({.flags = 1}, ErrorCode::encrypted, "no password");
    expect_refused({.method = 99, .flags = 1}, ErrorCode::encrypted, "no password");
    expect_refused({.method = 14}, ErrorCode::unsupported, "LZMA");
    expect_refused({.method = 77}, ErrorCode::unsupported, "method 77");
}

TEST(BadZipEntries, FalseSizes) {
    expect_refused({.size = 999}, ErrorCode::corrupt, "holds more than the 999 bytes");
    expect_refused({.size = 0}, ErrorCode::corrupt, "holds more");
    expect_refused({.size = 1001}, ErrorCode::corrupt, "holds less");
    expect_refused({.bytes = std::string(8 * mebibyte, '\0'), .size = 200}, ErrorCode::corrupt, "holds more");
    expect_refused({.size = ~std::uint64_t{0}}, ErrorCode::corrupt, "its size is false");
    expect_refused({.method = 0, .size = 2000}, ErrorCode::corrupt, "its size is false");
    expect_refused({.stored_size = 200}, ErrorCode::corrupt, "bad");
    expect_refused({.method = 0, .size = 1010, .stored_size = 1010}, ErrorCode::corrupt, "overlaps");
    expect_refused({.size = ~std::uint64_t{0}, .stored_size = ~std::uint64_t{0}}, ErrorCode::corrupt, "overlaps");
}

TEST(BadZipEntries, Damage) {
    expect_refused({.crc = 1}, ErrorCode::corrupt, "CRC");
    expect_refused({.method = 0, .crc = 1}, ErrorCode::corrupt, "CRC");
    expect_refused({.stored = std::string(100, '\xFF')}, ErrorCode::corrupt, "cannot be inflated");
    expect_refused({.offset = 70}, ErrorCode::corrupt, "not where");
    expect_refused({.offset = ~std::uint64_t{0}}, ErrorCode::corrupt, "not where");
}

TEST(BadZipEntries, Bombs) {
    expect_refused(grown_a_thousandfold("", 400 * mebibyte), ErrorCode::limit_exceeded, "zip bomb");
    expect_refused({.bytes = varied_text(500), .offset = 0}, ErrorCode::corrupt, "overlaps");
}

TEST(BadZipEntries, ManyEntriesShareOneAllowanceAndTheLargestFail) {
    const std::vector items{grown_a_thousandfold("a", 130 * mebibyte), grown_a_thousandfold("b", 100 * mebibyte),
                            grown_a_thousandfold("c", 120 * mebibyte)};
    const OpenZip zip{items};
    EXPECT_TRUE(failed_with(zip->find("a", {}), ErrorCode::limit_exceeded, "max_ratio"));
    EXPECT_TRUE(succeeded(zip->find("b", {})));
    EXPECT_TRUE(succeeded(zip->find("c", {})));
    for (const std::uint32_t ratio : {0U, 1100U}) {
        EXPECT_TRUE(succeeded(OpenZip(items, {.max_ratio = ratio})->find("a", {})));
    }
}

TEST(BadZipEntries, LinksCannotMultiplyAnEntry) {
    const OpenZip zip{{grown_a_thousandfold("a", 200 * mebibyte), symbolic_link("b", "a")}};
    EXPECT_TRUE(succeeded(zip->find("a", {})));
    EXPECT_TRUE(failed_with(zip->find("b", {}), ErrorCode::limit_exceeded));
}

TEST(BadZipEntries, OneThatIsTooLargeToReadStillStreams) {
    const OpenZip zip{{{"a", varied_text(1000)}}, {.max_read_size = 100}};
    EXPECT_TRUE(failed_with(zip->read_now("a"), ErrorCode::limit_exceeded, "max_read_size"));
    EXPECT_TRUE(succeeded(stream_through(*zip.source, "a")));
}

}  // namespace larder::test
