#include "core/mapped_file.hpp"

#include "core/platform/files.hpp"
#include "support/files.hpp"
#include "support/results.hpp"

// Only Linux can be made to forget a file, and an emulator drops the hints.
#if defined(__linux__) && defined(__x86_64__)
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

namespace larder::test {

class ColdFile : public ::testing::Test {
protected:
    static constexpr std::size_t page = 4096;
    static constexpr std::size_t pages = 2048;

    void SetUp() override {
        folder_.write("file", std::string(pages * page, 'x'));
        const int descriptor = ::open((folder_ / "file").c_str(), O_RDONLY | O_CLOEXEC);
        ::fsync(descriptor);
        ::posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
        ::close(descriptor);
        file = std::make_shared<internal::MappedFile>(*internal::File::open(folder_ / "file")->map());
        if (cached(0, pages) > 0) GTEST_SKIP() << "temporary files are in memory here";
    }

    std::ptrdiff_t cached(std::size_t first, std::size_t count) const {
        std::vector<unsigned char> flags(count);
        ::mincore(const_cast<std::byte*>(file->bytes().data()) + first * page, count * page, flags.data());
        return std::ranges::count_if(flags, [](unsigned char flag) { return (flag & 1U) != 0; });
    }

    bool arrives(std::size_t first, std::ptrdiff_t count) const {
        for (int tries = 0; tries < 10'000 && cached(first, count) < count; ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        return cached(first, count) == count;
    }

    std::shared_ptr<internal::MappedFile> file;

private:
    TempFolder folder_;
};

TEST_F(ColdFile, AScatteredReadTakesOnlyItsOwnPagesFromTheDisk) {
    file->begin_read({1000 * page + 10, 200 * page});
    const std::span part = file->bytes().subspan(1000 * page + 10, 200 * page);
    EXPECT_EQ(std::ranges::count(part, std::byte{'x'}), std::ssize(part));
    EXPECT_EQ(cached(0, pages), 201);
}

TEST_F(ColdFile, ReadingAheadJoinsNeighboursAndKeepsTheFileOpen) {
    internal::ReadAhead plan;
    plan.add(file, {902 * page, page});
    plan.add(file, {100 * page, 3 * page});
    plan.add(file, {900 * page, page});
    plan.add(file, {(pages - 1) * page});
    plan.add(file, {2 * pages * page, page});
    const Storage kept = std::move(plan).start();
    EXPECT_TRUE(arrives(100, 3) && arrives(900, 3) && arrives(pages - 1, 1));
    EXPECT_EQ(cached(0, pages), 7);
    EXPECT_GT(file.use_count(), 1);
}

}  // namespace larder::test
#endif
