#pragma once

#include "content/walk.hpp"

#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Listing a few paths of a content folder again, at a cost that does not depend on the rest of it.
namespace larder::internal {

/// Whether `path` is `folder` or lies under it. The empty folder holds everything.
bool is_at_or_under(std::string_view path, std::string_view folder);

/// `path`, which is at or under `folder`, as a path from there.
std::string_view path_from(std::string_view folder, std::string_view path);

/// Files and folders, by their paths from the content folder as the disk spells them. A folder stands for all that is
/// in it, so the empty path stands for everything.
class PathSet {
public:
    void add(std::string_view path) { paths_.emplace(path); }

    bool empty() const { return paths_.empty(); }
    bool covers(std::string_view path) const;
    bool covers_everything() const { return covers({}); }

    /// The entries of `folder` that are in the set, or on the way to something that is.
    std::set<std::string_view> names_in(std::string_view folder) const;

    /// Those of `files`, a listing of `root`, that the set covers, in the same order.
    std::vector<const ContentFile*> select(std::string_view root, std::span<const ContentFile> files) const;

private:
    std::set<std::string, std::less<>> paths_;
};

struct WalkObserver {
    /// Told of each folder, by its canonical path, before it is listed whole.
    std::function<void(const std::string& real_path)> entering{};
    /// Told of each entry, content or not, before it is looked into.
    std::function<void(const std::string& folder, const FolderEntry&)> found{};
};

/// The part of what `walk_content` would give that `paths` covers. It cannot see that one of these names collides with
/// one outside it.
Result<Listing> walk_paths(const std::string& folder, const ContentConfig& config, const PathSet& paths,
                           const WalkObserver& observer = {});

/// Whether a file or folder of `added` has a neighbour in `known` whose name differs only in letter case or Unicode
/// form. Both are sorted by address.
bool may_collide(std::span<const ContentFile> known, std::span<const ContentFile> added);

}  // namespace larder::internal
