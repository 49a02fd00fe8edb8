// What the rest of Larder relies on from every system's platform file.
#include "core/platform/files.hpp"

#include "support/files.hpp"
#include "support/results.hpp"

#include <array>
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
}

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
