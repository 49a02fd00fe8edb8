#pragma once

#include "core/platform/files.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {
class Glob;
}

namespace larder::internal::cook {

/// Nanoseconds since 1970, on the clock that the files' times are compared with.
using Clock = std::function<std::int64_t()>;

struct FoundFile {
    std::string path;
    FileStatus status;
};

/// Finds the files of a content folder as they are now, excluded ones too, and gives the same answers on every system:
/// letter case and Unicode form are ignored. What is hidden, or lies outside behind a link, is absent. Any thread.
class FileFinder {
public:
    FileFinder(std::string folder, Clock now);

    const std::string& folder() const noexcept { return folder_; }

    std::optional<FoundFile> find(std::string_view address, FileKind kind = FileKind::regular);

    /// The sorted addresses of the files in the folder `base` whose paths from there match `pattern`.
    std::vector<std::string> list(std::string_view base, std::string_view pattern);

private:
    struct Name {
        std::string folded;
        std::string written;
        FileKind kind;
    };
    using Names = std::shared_ptr<const std::vector<Name>>;

    struct Search {
        const Glob& glob;
        bool any_depth;
        std::size_t base_size;
        std::vector<std::string> found;
    };

    /// Sorted by `folded`. A folder is listed again only when it has changed.
    Names names_in(const std::string& path);
    std::string path_ignoring_case(std::string_view address);
    std::optional<FileStatus> status_inside(const std::string& path) const;
    void search(const std::string& path, const std::string& address, std::size_t depth, Search& state);

    std::string folder_;
    std::string real_folder_;
    Clock now_;
    std::mutex mutex_;
    std::map<std::string, std::pair<FileStatus, Names>> listed_;
};

}  // namespace larder::internal::cook
