#pragma once

#include "content/survey.hpp"

#include <functional>
#include <string>
#include <vector>

namespace larder::internal {

/// A one-file pack with this ending is no content. Files with other endings are not opened to find out.
constexpr std::string_view one_file_extension = ".pack";

struct Listing {
    std::vector<ContentFile> files;  ///< Sorted by address, with nothing but `address`, `path` and `status` set.
    std::vector<Error> warnings;
    GlobSet removed{};  ///< What its `larder.remove` takes from the base. `Base::lay_under` sets it.
};

struct WalkOptions {
    /// Stands in for `list_folder`. It also gets the folder's canonical path.
    std::function<Result<std::vector<FolderEntry>>(const std::string& path, const std::string& real_path)> list{};
    /// `list` leaves entries out, so an `exclude` that matches nothing is no mistake.
    bool partial = false;
};

/// The files in `folder` that count as content. Fails on names that collide and on a folder that cannot be listed.
Result<Listing> walk_content(const std::string& folder, const ContentConfig& config, const WalkOptions& options = {});

/// Whether a file or folder of this name is never content.
bool is_hidden_name(std::string_view name);

/// The builder wrote a file that has such a name, and such a first eight bytes.
bool has_name_of_pack_file(std::string_view path);
bool is_start_of_pack_file(std::string_view magic);

/// The canonical path; empty if `path` leads nowhere.
std::string real_path_of(const std::string& path);

}  // namespace larder::internal
