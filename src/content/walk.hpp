#pragma once

#include "content/survey.hpp"

#include <string>
#include <vector>

namespace larder::internal {

struct Listing {
    std::vector<ContentFile> files;  ///< Sorted by address, with nothing but `address`, `path` and `status` set.
    std::vector<Error> warnings;
};

/// The files in `folder` that count as content. Fails on names that collide and on a folder that cannot be listed.
Result<Listing> walk_content(const std::string& folder, const ContentConfig& config);

}  // namespace larder::internal
