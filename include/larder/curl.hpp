#pragma once

#include <larder/core/path.hpp>
#include <larder/http.hpp>

#include <memory>

namespace larder {

struct CurlOptions {
    /// A PEM file of the authorities to trust, in place of the system's.
    Path ca_file{};
};

/// An HTTP client on libcurl. It has one thread, on which it calls the sinks, and it reuses connections. It obeys
/// `https_proxy` and its relatives in the environment. If it cannot start, each request ends with the reason.
/// Any thread; the first call initialises libcurl.
std::shared_ptr<Http> curl_http(const CurlOptions& options = {});

}  // namespace larder
