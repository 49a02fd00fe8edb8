#include "project/tree.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace larder::test {

// MinGW has many of POSIX's headers and all of GCC's extensions, so building with it does not prove this.
TEST(Portability, OnlyThePlatformFilesUseASystemHeaderOrAnExtension) {
    const std::vector<ProjectFile> files = project_files({"include", "src"}, {".cpp", ".hpp"});
    ASSERT_FALSE(files.empty());
    for (const ProjectFile& file : files) {
        if (file.path.starts_with("src/core/platform/") || file.path.ends_with("/android.hpp")) continue;
        for (const char* word :
             {"<sys/", "<unistd.h>", "<fcntl.h>", "<dirent.h>", "<pthread.h>", "<strings.h>", "<windows.h>", "<io.h>",
              "<bits/", "<ext/", "__attribute__", "__builtin_", "__int128"}) {
            EXPECT_EQ(file.text.find(word), std::string::npos) << file.path << " uses " << word;
        }
    }
}

namespace {

void expect_none_of(std::initializer_list<const char*> words, std::initializer_list<std::string_view> exempt) {
    for (const ProjectFile& file : project_files({"include", "src"}, {".cpp", ".hpp"})) {
        if (std::ranges::any_of(exempt, [&](std::string_view start) { return file.path.starts_with(start); })) continue;
        for (const char* word : words) EXPECT_EQ(file.text.find(word), std::string::npos) << file.path << ": " << word;
    }
}

}  // namespace

TEST(Portability, EveryThreadStartsInOnePlace) {
    expect_none_of({"std::jthread", "std::async", "std::thread{", "std::thread(", "std::thread ", "<std::thread>",
                    "pthread_create", "_beginthread", "CreateThread", "hardware_concurrency"},
                   {"src/core/platform/thread."});
    expect_none_of({"std::stop_", "<stop_token>"},
                   {"include/larder/core/stop.hpp", "include/larder/core/detail/stop."});
}

// On Windows these fail past 260 characters. src/core/platform/files.hpp has calls that do not.
TEST(Portability, TheDiskIsNotReachedThroughTheStandardLibrary) {
    expect_none_of(
        {"<fstream>", "fopen(", "directory_iterator", "filesystem::canonical", "filesystem::weakly", "filesystem::copy",
         "filesystem::create", "filesystem::equivalent", "filesystem::exists", "filesystem::file_size",
         "filesystem::is_", "filesystem::last_write", "filesystem::remove", "filesystem::rename", "filesystem::status"},
        {"src/core/platform/"});
}

}  // namespace larder::test
