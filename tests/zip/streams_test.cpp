#include "core/parallel.hpp"
#include "support/results.hpp"
#include "zip/entry_stream.hpp"
#include "zip/index.hpp"
#include "zip/zip_writer.hpp"

namespace larder::test {
namespace {

namespace zip = internal::zip;

constexpr std::uint64_t long_size = (std::uint64_t{12} << 20U) + 5;
constexpr std::uint64_t block = std::uint64_t{256} << 10U;

const std::string& long_text() {
    static const std::string text = [] {
        const std::string piece = varied_text(1009);
        std::string whole;
        while (whole.size() < long_size) whole += piece + std::to_string(whole.size());
        return whole.substr(0, long_size);
    }();
    return text;
}

const std::string& long_zip() {
    static const std::string bytes = write_zip({{"long", long_text()}});
    return bytes;
}

/// The stream of the long entry, which counts its work.
struct LongStream {
    void expect_block(std::uint64_t offset) {
        const std::uint64_t count = std::min(block, long_size - offset);
        const Result<Bytes> bytes = stream.read(offset, count, nullptr, {});
        ASSERT_TRUE(succeeded(bytes));
        EXPECT_TRUE(bytes->text() == std::string_view{long_text()}.substr(offset, count)) << offset;
    }

    std::shared_ptr<zip::ZipFile> file = std::make_shared<zip::ZipFile>(Bytes::copy_of(long_zip()));
    zip::Entry entry = zip::make_index(*file, {}, {})->members[0].entry;
    zip::DeflatedStream stream{file, entry, *zip::find_data(*file, entry)};
};

}  // namespace

TEST(ZipStreams, ReadingForwardsInflatesEachByteOnceAndKeepsOneInflater) {
    LongStream reader;
    for (std::uint64_t offset = 0; offset < long_size; offset += block) {
        reader.expect_block(offset);
        EXPECT_LE(reader.stream.inflaters_kept(), 1U);
    }
    EXPECT_EQ(reader.stream.inflated(), long_size);
}

TEST(ZipStreams, TwoReadersDoNotSendEachOtherBack) {
    LongStream reader;
    for (std::uint64_t offset = 0; offset < long_size / 2; offset += block) {
        reader.expect_block(long_size / 2 + offset);
        reader.expect_block(offset);
    }
    EXPECT_LE(reader.stream.inflated(), long_size * 2);
}

// From the start each time, it would be 24 times the size.
TEST(ZipStreams, ReadingBackwardsIsNotQuadratic) {
    LongStream reader;
    for (std::uint64_t blocks = long_size / block + 1; blocks > 0; --blocks) reader.expect_block((blocks - 1) * block);
    EXPECT_LE(reader.stream.inflated(), long_size * 5);
}

TEST(ZipStreams, ThreadsMayShareAnEntry) {
    const OpenZip opened{long_zip()};
    internal::for_each_in_parallel(40, 4, [&](std::size_t index) {
        const std::size_t offset = index * 7'654'321 % long_size;
        EXPECT_TRUE(text_in(*opened.source, "long", {offset, 5000}) == long_text().substr(offset, 5000)) << offset;
    });
}

TEST(ZipStreams, AStreamLastsWhileItsStorageIsHeldAndOtherwiseOnlyAWhile) {
    std::vector<ZipItem> items;
    items.reserve(40);
    for (int number = 0; number < 40; ++number) items.push_back({std::to_string(number), "some text"});
    const OpenZip opened{items};
    const Storage held = opened->read_now("0", {0, 0})->storage;
    const std::weak_ptr<const void> dropped = opened->read_now("1", {0, 2})->storage;
    EXPECT_EQ(opened->read_now("1", {2, 2})->storage, dropped.lock());
    for (std::size_t number = 2; number < items.size(); ++number) {
        EXPECT_EQ(text_in(*opened.source, items[number].name, {5, 4}), "text");
    }
    EXPECT_TRUE(dropped.expired());
    EXPECT_EQ(opened->read_now("0", {0, 2})->storage, held);
}

TEST(ZipStreams, AStoppedReadIsCancelled) {
    LongStream reader;
    StopSource stop;
    stop.request_stop();
    EXPECT_TRUE(failed_with(reader.stream.read(long_size - 1, 1, nullptr, stop.get_token()), ErrorCode::cancelled));
    EXPECT_EQ(reader.stream.inflated(), 0U);
}

}  // namespace larder::test
