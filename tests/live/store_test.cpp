#include "live/store.hpp"

#include "live/memory_disk.hpp"
#include "pack/hash.hpp"
#include "support/results.hpp"

namespace larder::test {

/// Puts enough to fill two parts and begin a third. The parameter says whether there are threads.
class FullParts : public ::testing::TestWithParam<bool> {
protected:
    static constexpr std::uint64_t chunks = 260;

    struct Run {
        Run(DiskImage& image, bool background)
            : folder(image.start_run().disk, nullptr), store(folder, {.background = background}) {}

        internal::live::Folder folder;
        internal::live::Store store;
    };

    static internal::live::ChunkKey key(std::uint64_t number) { return {{internal::pack::chunk_size, number}, 0}; }

    void SetUp() override {
        const std::vector<std::byte> bytes(internal::pack::chunk_size, std::byte{7});
        const std::uint64_t hash = internal::pack::hash_bytes(bytes);
        run.emplace(*image, GetParam());
        for (std::uint64_t number = 0; number < chunks; ++number) {
            ASSERT_TRUE(succeeded(run->store.put(internal::live::Lane::kept,
                                                 {key(number), internal::pack::ChunkCodec::stored, bytes, hash})));
        }
    }

    void expect_all_in_the_next_run() {
        Run next{*image, false};
        ASSERT_TRUE(succeeded(next.store.scan().run()));
        ASSERT_TRUE(succeeded(next.store.recover().run()));
        for (std::uint64_t number = 0; number < chunks; ++number) ASSERT_TRUE(next.store.index().has(key(number)));
        EXPECT_EQ(image->names_ending(".part").size(), 0U);
    }

    std::shared_ptr<DiskImage> image = std::make_shared<DiskImage>();
    std::optional<Run> run;
};

INSTANTIATE_TEST_SUITE_P(Threads, FullParts, ::testing::Bool());

TEST_P(FullParts, AreAllOnTheDiskOnceSealed) {
    ASSERT_TRUE(succeeded(run->store.seal()));
    ASSERT_TRUE(succeeded(run->folder.disk().sync()));
    run.reset();
    std::mt19937 random{1};
    image->cut_power(random);
    expect_all_in_the_next_run();
}

TEST_P(FullParts, ThatWereStillBeingSyncedAreRecovered) {
    EXPECT_EQ(image->names_ending(".part").size(), 2U);
    run.reset();
    expect_all_in_the_next_run();
}

}  // namespace larder::test
