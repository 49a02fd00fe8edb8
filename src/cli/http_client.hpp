#pragma once

#include <larder/http.hpp>

namespace larder::internal::cli {

/// Set up from the environment. Fails if this program was built without libcurl.
Result<std::shared_ptr<Http>> http_client();

}  // namespace larder::internal::cli
