#pragma once

#include <string>
#include <string_view>

namespace larder::test {

/// A new empty folder that is removed with everything in it. Paths are UTF-8.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const std::string& path() const { return path_; }
    std::string operator/(std::string_view relative) const;

    /// Creates the file and its parent folders.
    void write(std::string_view relative, std::string_view contents) const;
    std::string read(std::string_view relative) const;

private:
    std::string path_;
};

/// `relative` under the folder that LARDER_CORPUS names; empty if that is not set, and the test should skip.
std::string corpus_path(std::string_view relative);

}  // namespace larder::test
