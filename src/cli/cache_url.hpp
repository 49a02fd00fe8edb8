#pragma once

#include <larder/content/cooker.hpp>

namespace larder::internal::cli {

/// The team's cache at `url`, set up from the environment. Fails if this program was built without libcurl.
Result<std::shared_ptr<TeamCache>> open_cache_url(const std::string& url);

}  // namespace larder::internal::cli
