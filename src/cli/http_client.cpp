#include "cli/http_client.hpp"

#include <larder/curl.hpp>

#include "cli/environment.hpp"

namespace larder::internal::cli {

Result<std::shared_ptr<Http>> http_client() {
#ifdef LARDER_HAS_CURL
    return curl_http({.ca_file = environment("SSL_CERT_FILE")});
#else
    return Error{ErrorCode::unsupported,
                 "this program takes no URL, because it was built without libcurl; install libcurl's development "
                 "package and build it again, or give a folder"};
#endif
}

}  // namespace larder::internal::cli
