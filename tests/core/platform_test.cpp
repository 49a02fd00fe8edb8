// What the rest of Larder relies on from every system's platform file.
#include "core/platform/files.hpp"

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/threads.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include <array>
#include <csignal>
#include <set>
#include <thread>

namespace larder::test {

TEST(Platform, AListingAgreesWithEachFilesOwnStatus) {
    const TempFolder folder;
    folder.write("\u5730\u56f3 \U0001F5FA.txt", "seven b");
    const auto entries = internal::list_folder(folder.path());
    ASSERT_TRUE(succeeded(entries));
    ASSERT_EQ(entries->size(), 1U);
    const internal::FolderEntry& entry = entries->front();
    EXPECT_EQ(entry.name, "\u5730\u56f3 \U0001F5FA.txt");
    EXPECT_EQ(entry.status.kind, internal::FileKind::regular);
    EXPECT_EQ(entry.status.size, 7U);
    EXPECT_EQ(entry.status, *internal::file_status(folder / entry.name));
}

TEST(Platform, TimesCountFrom1970) {
    const TempFolder folder;
    folder.write("new", "");
    const std::chrono::nanoseconds modified{internal::file_status(folder / "new")->modified_ns};
    EXPECT_LT(std::chrono::abs(std::chrono::system_clock::now().time_since_epoch() - modified), std::chrono::days{2});
}

TEST(Platform, ALargeFolderIsListedWhole) {
    const TempFolder folder;
    std::set<std::string> names;
    for (int index = 0; index < 300; ++index) names.insert(std::string(60, 'n') + std::to_string(index));
    for (const std::string& name : names) folder.write(name, "");
    const auto entries = internal::list_folder(folder.path());
    ASSERT_TRUE(succeeded(entries));
    for (const internal::FolderEntry& entry : *entries) EXPECT_EQ(names.erase(entry.name), 1U) << entry.name;
    EXPECT_TRUE(names.empty());
}

TEST(Platform, OnlyAFolderCanBeListed) {
    const TempFolder folder;
    folder.write("file", "");
    EXPECT_TRUE(failed_with(internal::list_folder(folder / "file"), ErrorCode::not_found, "file"));
    EXPECT_TRUE(failed_with(internal::list_folder(folder / "absent"), ErrorCode::not_found, "absent"));
    EXPECT_TRUE(failed_with(internal::file_status(folder / "file/below"), ErrorCode::not_found, "below"));
}

TEST(Platform, APathMayBeLongerThan260Characters) {
    const TempFolder folder;
    const std::string deep = std::string(120, 'a') + '/' + std::string(120, 'b') + '/' + std::string(120, 'c');
    ASSERT_TRUE(succeeded(internal::create_folders(folder / deep)));
    ASSERT_TRUE(succeeded(internal::write_file(folder / (deep + "/file"), std::as_bytes(std::span{"far", 3}))));
    EXPECT_EQ(folder.read(deep + "/file"), "far");
    EXPECT_EQ(internal::list_folder(folder / deep)->at(0).name, "file");
    EXPECT_EQ(internal::canonical_path(folder / (deep + "/.")), *internal::canonical_path(folder.path()) + '/' + deep);
    EXPECT_TRUE(internal::is_same_file(folder / deep, folder / (deep + "/.")));
    EXPECT_FALSE(internal::is_same_file(folder / deep, folder / (deep + "/..")));
    EXPECT_TRUE(succeeded(internal::remove_tree(folder / std::string(120, 'a'))));
    EXPECT_TRUE(internal::list_folder(folder.path())->empty());
}

TEST(Platform, RemovingATreeFollowsNoLink) {
    const TempFolder folder;
    folder.write("kept/file", "mine");
    folder.write("tree/file", "");
    std::error_code no_links;
    for (const char* link : {"link", "tree/link"}) {
        std::filesystem::create_directory_symlink(internal::to_native(folder / "kept"),
                                                  internal::to_native(folder / link), no_links);
    }
    if (!internal::is_link(folder / "link")) GTEST_SKIP() << "this system makes no links";
    for (const char* name : {"link", "tree", "absent"}) EXPECT_TRUE(succeeded(internal::remove_tree(folder / name)));
    EXPECT_EQ(internal::list_folder(folder.path())->size(), 1U);
    EXPECT_EQ(folder.read("kept/file"), "mine");
}

TEST(Platform, AListingShowsWhatAnOpenFileHoldsNow) {
    const TempFolder folder;
    const Result<internal::File> file = internal::File::create(folder / "file");
    ASSERT_TRUE(succeeded(file->write_at(0, std::as_bytes(std::span{"four", 4}))));
    EXPECT_EQ(internal::list_folder(folder.path())->at(0).status.size, 4U);
}

// Windows would write out the gap, where other systems leave a hole.
#ifndef _WIN32
TEST(Platform, AFileMayBeLargerThan4GiB) {
    const TempFolder folder;
    constexpr std::uint64_t offset = (std::uint64_t{4} << 30U) + 5;
    ASSERT_TRUE(succeeded(internal::File::create(folder / "big")->write_at(offset, std::as_bytes(std::span{"z", 1}))));
    EXPECT_EQ(internal::file_status(folder / "big")->size, offset + 1);
    EXPECT_EQ(internal::list_folder(folder.path())->at(0).status.size, offset + 1);
    const Result<internal::File> file = internal::File::open(folder / "big");
    ASSERT_TRUE(succeeded(file));
    std::array<std::byte, 1> byte{};
    ASSERT_TRUE(succeeded(file->read_at(offset, byte)));
    EXPECT_EQ(byte[0], std::byte{'z'});
    if (sizeof(void*) == 4) {
        EXPECT_TRUE(failed_with(file->map(), ErrorCode::limit_exceeded, "big"));
        EXPECT_TRUE(failed_with(internal::read_file(folder / "big"), ErrorCode::limit_exceeded, "big"));
    }
}
#endif

#ifdef __linux__
TEST(Platform, OpeningWaitsForAFileServerToGiveUpItsLease) {
    const TempFolder folder;
    folder.write("file", "shared");
    const int server = ::open((folder / "file").c_str(), O_RDWR);
    const auto handler = std::signal(SIGIO, SIG_IGN);
    const bool leased = ::fcntl(server, F_SETLEASE, F_WRLCK) == 0;
    if (leased) {
        const JoiningThread giver{[&](const StopToken& stop) {
            while (!stop.stop_requested() && ::fcntl(server, F_GETLEASE) == F_WRLCK) std::this_thread::yield();
            ::fcntl(server, F_SETLEASE, F_UNLCK);
        }};
        EXPECT_TRUE(succeeded(internal::read_file(folder / "file")));
    }
    ::close(server);
    std::signal(SIGIO, handler);
    if (!leased) GTEST_SKIP() << "this file system has no leases";
}
#endif

TEST(Platform, AFileIsWrittenAtOffsetsAndResized) {
    const TempFolder folder;
    folder.write("file", "what was there before");
    const Result<internal::File> file = internal::File::create(folder / "file");
    ASSERT_TRUE(succeeded(file));
    ASSERT_TRUE(succeeded(file->write_at(2, std::as_bytes(std::span{"cdef", 4}))));
    ASSERT_TRUE(succeeded(file->write_at(0, std::as_bytes(std::span{"ab", 2}))));
    ASSERT_TRUE(succeeded(file->resize(5)));
    ASSERT_TRUE(succeeded(file->sync()));
    EXPECT_EQ(folder.read("file"), "abcde");

    std::array<std::byte, 1> byte{};
    EXPECT_TRUE(failed_with(file->read_at(std::uint64_t{1} << 32U, byte), ErrorCode::corrupt, "4294967296"));
}

TEST(Platform, ReplacingLeavesOneFile) {
    const TempFolder folder;
    folder.write("catalog", "old");
    folder.write("catalog.new", "new");
    ASSERT_TRUE(succeeded(internal::replace_file(folder / "catalog.new", folder / "catalog")));
    ASSERT_TRUE(succeeded(internal::sync_folder(folder.path())));
    EXPECT_EQ(folder.read("catalog"), "new");
    EXPECT_EQ(internal::list_folder(folder.path())->size(), 1U);
}

TEST(Platform, ALockAdmitsOneHolderAtATime) {
    const TempFolder folder;
    folder.write("count", "");
    const auto add_ten_marks = [&] {
        for (int round = 0; round < 10; ++round) {
            const Result<internal::File> lock = internal::File::lock(folder / "lock");
            ASSERT_TRUE(succeeded(lock));
            const std::string marks = folder.read("count");
            std::this_thread::yield();
            folder.write("count", marks + '|');
        }
    };
    std::thread other{add_ten_marks};
    add_ten_marks();
    other.join();
    EXPECT_EQ(folder.read("count").size(), 20U);
}

}  // namespace larder::test
