#include "project/tree.hpp"

#include <gtest/gtest.h>

namespace larder::test {

// MinGW has many of POSIX's headers and all of GCC's extensions, so building with it does not prove this.
TEST(Portability, OnlyThePlatformFilesUseASystemHeaderOrAnExtension) {
    const std::vector<ProjectFile> files = project_files({"include", "src"}, {".cpp", ".hpp"});
    ASSERT_FALSE(files.empty());
    for (const ProjectFile& file : files) {
        if (file.path.starts_with("src/core/platform/")) continue;
        for (const char* word :
             {"<sys/", "<unistd.h>", "<fcntl.h>", "<dirent.h>", "<pthread.h>", "<strings.h>", "<windows.h>", "<io.h>",
              "<bits/", "<ext/", "__attribute__", "__builtin_", "__int128"}) {
            EXPECT_EQ(file.text.find(word), std::string::npos) << file.path << " uses " << word;
        }
    }
}

}  // namespace larder::test
