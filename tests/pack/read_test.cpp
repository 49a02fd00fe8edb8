#include "pack/format1.hpp"
#include "pack/memory_pack.hpp"
#include "support/threads.hpp"

#include <algorithm>
#include <memory_resource>
#include <random>
#include <thread>

namespace larder::test {
namespace {

constexpr std::size_t chunk = internal::pack::chunk_size;

/// In each codec's bundle: sizes around a chunk's, and a file whose chunks are of both kinds.
struct VariedPack {
    VariedPack() {
        const Files each{{"empty", ""},
                         {"one", "1"},
                         {"exact", prose(chunk)},
                         {"over", prose(chunk + 1, 2)},
                         {"noise", noise(chunk + 1000)},
                         {"mixed", prose(chunk, 3) + noise(chunk, 2) + prose(500)}};
        for (const std::string folder : {"lz4/", "none/", "zstd/"}) {
            for (const auto& [name, bytes] : each) files[folder + name] = bytes;
        }
        for (const auto& [address, bytes] : files) project.write(address, bytes);
        project.write("larder.toml", R"(bundle = [{name = "lz4", codec = "lz4", include = ["lz4/*"]},
                                                  {name = "none", codec = "none", include = ["none/*"]},
                                                  {name = "zstd", include = ["zstd/*"]}])");
        EXPECT_TRUE(succeeded(project.build()));
    }

    Files files;
    Project project;
};

const VariedPack& varied() {
    static const VariedPack pack;
    return pack;
}

std::ptrdiff_t open_bundles(Source& source) {
    return std::ranges::count(source.bundles(), true, &BundleInfo::open);
}

void read_random_ranges(Source& source, unsigned seed) {
    std::mt19937 random{seed};
    for (const auto& [address, bytes] : varied().files) {
        for (int round = 0; round < 8; ++round) {
            // Half of them start at a chunk's edge, or next to it.
            const std::size_t offset = round % 2 == 0 ? random() % (bytes.size() + 2) : chunk - 1 + random() % 3;
            const std::size_t size = random() % (round < 4 ? 5 : 2 * chunk);
            EXPECT_TRUE(read_text(source, address, {offset, size}) ==
                        std::string_view{bytes}.substr(std::min(offset, bytes.size()), size))
                << address << " from " << offset << " for " << size;
        }
    }
}

class Reading : public ::testing::TestWithParam<PackAccess> {
protected:
    std::shared_ptr<Source> pack = varied().project.open({.access = GetParam(), .max_open_files = 1});
};

TEST(PackReadAhead, KeepsOpenTheMappedBundlesThatItWasToldOf) {
    const std::vector<std::string> coming{"lz4/mixed", "lz4/one", "none/empty", "zstd/noise", "absent"};
    const std::shared_ptr<Source> mapped = varied().project.open();
    Storage kept = mapped->read_ahead(coming);
    EXPECT_EQ(open_bundles(*mapped), 2);
    kept = nullptr;
    EXPECT_EQ(open_bundles(*mapped), 0);
    const std::shared_ptr<Source> ranged = varied().project.open({.access = PackAccess::ranged});
    kept = ranged->read_ahead(coming);
    EXPECT_EQ(open_bundles(*ranged), 0);
}

TEST_P(Reading, GivesEachAssetWholeAndAligned) {
    Files listed;
    pack->list([&](const AssetInfo& asset) {
        const Bytes bytes = pack->read_now(asset.address)->bytes;
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(bytes.data()) % ByteBuffer::alignment, 0U);
        EXPECT_EQ(asset.size, bytes.size());
        EXPECT_EQ(asset.version, internal::pack::hash_bytes(bytes));
        listed[asset.address] = bytes.text();
    });
    EXPECT_TRUE(listed == varied().files);
}

TEST_P(Reading, GivesAnyRangeToSeveralThreadsAtOnce) {
    std::vector<JoiningThread> threads;
    for (const unsigned seed : {1U, 2U, 3U}) threads.emplace_back([this, seed] { read_random_ranges(*pack, seed); });
    threads.clear();
    EXPECT_EQ(open_bundles(*pack), 0);
}

TEST_P(Reading, ClampsARangeToTheEnd) {
    EXPECT_EQ(read_text(*pack, "zstd/one", {~std::uint64_t{0}}), "");
    EXPECT_EQ(read_text(*pack, "zstd/over", {chunk}), varied().files.at("zstd/over").substr(chunk));
}

TEST_P(Reading, KeepsABundleOpenForAsLongAsItsStorageLives) {
    pack->list(
        [&](const AssetInfo& asset) { EXPECT_TRUE(pack->find(asset.address, {}) && pack->edges(asset.address)); });
    EXPECT_EQ(open_bundles(*pack), 0);
    Storage first = pack->read_now("lz4/exact", {0, 0})->storage;
    Storage second = pack->read_now("lz4/over")->storage;
    EXPECT_EQ(open_bundles(*pack), 1);
    second.reset();
    EXPECT_EQ(open_bundles(*pack), 1);
    first.reset();
    EXPECT_EQ(open_bundles(*pack), 0);
}

TEST_P(Reading, GivesBytesThatOutliveThePack) {
    const ReadData stored = *pack->read_now("none/mixed");
    const ReadData compressed = *pack->read_now("zstd/mixed");
    pack.reset();
    EXPECT_TRUE(stored.bytes.text() == varied().files.at("none/mixed"));
    EXPECT_TRUE(compressed.bytes.text() == stored.bytes.text());
}

TEST_P(Reading, ComparesAddressesByteForByte) {
    for (const char* address : {"zstd/One", "zstd/on", "zstd", ""}) {
        EXPECT_TRUE(failed_with(pack->find(address, {}), ErrorCode::not_found));
        EXPECT_TRUE(failed_with(pack->read_now(address), ErrorCode::not_found));
        EXPECT_TRUE(failed_with(pack->edges(address), ErrorCode::not_found));
    }
}

TEST_P(Reading, StopsWhenAsked) {
    StopSource stop;
    stop.request_stop();
    int answers = 0;
    pack->read({.address = "zstd/mixed", .stop = stop.get_token()}, [&](const Result<ReadData>& data) {
        EXPECT_TRUE(failed_with(data, ErrorCode::cancelled));
        ++answers;
    });
    EXPECT_EQ(answers, 1);
}

INSTANTIATE_TEST_SUITE_P(Access, Reading, ::testing::Values(PackAccess::mapped, PackAccess::ranged));

TEST(MappedReading, GivesViewsOfStoredAssets) {
    const std::shared_ptr<Source> pack = varied().project.open();
    const auto is_view = [&](const char* address) {
        return pack->read_now(address)->bytes.data() == pack->read_now(address)->bytes.data();
    };
    EXPECT_TRUE(is_view("none/exact"));
    EXPECT_TRUE(is_view("zstd/noise"));
    EXPECT_FALSE(is_view("zstd/exact"));
}

TEST(MappedReading, HoldsNoFile) {
    MemoryPack memory{format1_folder};
    const std::shared_ptr<Source> pack = *memory.open();
    const ReadData held = *pack->read_now("plain/tiles.bin");
    EXPECT_EQ(memory.open_files, 0);
}

TEST(RangedReading, HoldsNoMoreFilesThanItMay) {
    for (const int most : {0, 2}) {
        MemoryPack memory{format1_folder};
        PackOptions options = memory.options(PackAccess::ranged);
        options.max_open_files = most;
        const std::shared_ptr<Source> pack = *open_pack("memory", options);
        std::vector<ReadData> held;
        for (const char* address : {"lz4/prose.txt", "zstd/prose.txt", "plain/tiles.bin", "lz4/next.refs"}) {
            held.push_back(*pack->read_now(address));
            EXPECT_EQ(held.back().bytes.text(), format1_content()[address]);
        }
        EXPECT_EQ(memory.open_files, most);
        held.clear();
        EXPECT_EQ(memory.open_files, 0);
    }
}

TEST(RangedReading, FetchesAChunkOnceForManySmallReads) {
    MemoryPack memory{varied().project.output};
    const std::shared_ptr<Source> pack = *memory.open(PackAccess::ranged);
    const Storage bundle = pack->read_now("none/mixed", {0, 0})->storage;
    memory.bytes_read = 0;
    for (std::size_t offset = chunk; offset < 2 * chunk; offset += 4096) {
        ASSERT_TRUE(succeeded(pack->read_now("none/mixed", {offset, 4096})));
    }
    EXPECT_EQ(memory.bytes_read, chunk);
}

TEST(PackMemory, ComesFromTheGivenResourceAndRunningOutIsAnError) {
    std::vector<std::byte> arena(chunk / 2);
    std::pmr::monotonic_buffer_resource memory{arena.data(), arena.size(), std::pmr::null_memory_resource()};
    const std::shared_ptr<Source> pack = *open_pack(format1_folder, {.memory = &memory});
    const Bytes small = pack->read_now("zstd/prose.txt")->bytes;
    EXPECT_TRUE(std::less{}(arena.data(), const_cast<std::byte*>(small.data())) &&
                std::less{}(const_cast<std::byte*>(small.data()), &arena.back()));
    EXPECT_TRUE(failed_with(pack->read_now("zstd/two chunks.txt"), ErrorCode::limit_exceeded, "no memory"));
    EXPECT_TRUE(failed_with(pack->read_now("zstd/two chunks.txt", {0, 1}), ErrorCode::limit_exceeded, "no memory"));
}

TEST(PackMemory, AReadOverTheLimitIsRefused) {
    const std::shared_ptr<Source> pack = *open_pack(format1_folder, {.max_read_size = 899});
    EXPECT_TRUE(failed_with(pack->read_now("zstd/prose.txt"), ErrorCode::limit_exceeded, "max_read_size"));
    EXPECT_TRUE(succeeded(pack->read_now("zstd/prose.txt", {1})));
}

TEST(Verify, CountsEveryByte) {
    std::vector<std::uint64_t> steps;
    std::uint64_t total = 0;
    const auto progress = [&](std::uint64_t done, std::uint64_t all) {
        steps.push_back(done);
        total = all;
    };
    const VerifyReport report = *verify_pack(varied().project.output, {.on_progress = progress});
    std::uint64_t on_disk = 0;
    for (const auto& [name, bytes] : files_in(varied().project.output)) on_disk += bytes.size();
    EXPECT_EQ(report.bytes, on_disk);
    EXPECT_EQ(report.bundles, 3U);
    ASSERT_GT(steps.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(steps));
    EXPECT_EQ(steps.back(), total);
}

}  // namespace
}  // namespace larder::test
