#pragma once

#include "content/partial_walk.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace larder::internal {

/// The symlinks in a content folder. The system tells of a change to a link's target under the target's name, or not
/// at all if that lies in a hidden folder, so this says which links have changed with it.
class LinkTracker {
public:
    explicit LinkTracker(std::string folder) : folder_(std::move(folder)) {}

    /// Notes where the link at `path`, from the content folder, leads now.
    void add(std::string_view path);
    void remove(const PathSet& paths);

    /// Adds the paths by which links to folders reach `real_path`, or anything under it.
    void add_aliases(std::string_view real_path, PathSet& changed) const;

    /// Looks at the next `count` links, in rotation, and adds those whose targets are not what they were.
    void check(std::size_t count, PathSet& changed);

private:
    struct Target {
        std::optional<FileStatus> status;  ///< Unset if the link leads nowhere. A folder's has no size or times.
        std::string real_folder;           ///< Empty unless it is a folder.

        friend bool operator==(const Target&, const Target&) = default;
    };

    Target target_of(std::string_view path) const;

    std::string folder_;
    std::map<std::string, Target, std::less<>> links_;
    std::map<std::string, std::string, std::less<>> real_folders_;  ///< Of the links that lead to folders.
    std::string last_checked_;
};

}  // namespace larder::internal
