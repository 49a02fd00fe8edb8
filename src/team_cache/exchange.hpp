#pragma once

#include <larder/http.hpp>

#include <chrono>
#include <mutex>

namespace larder::internal::team_cache {

/// How far a server has fallen behind a modest pace. A limit on each request alone would let a server that is always a
/// little slow hold a large build for hours. Any thread.
class Patience {
public:
    explicit Patience(std::chrono::nanoseconds limit) : limit_(limit) {}

    /// How long a request that moves `bytes` may take.
    std::chrono::nanoseconds allowance(std::uint64_t bytes) const;

    /// A slow request uses patience up, and a quick one restores it.
    void record(std::uint64_t bytes, std::chrono::nanoseconds took);

private:
    const std::chrono::nanoseconds limit_;
    mutable std::mutex mutex_;
    std::chrono::nanoseconds behind_{};
};

struct Reply {
    int status = 0;
    std::string body;  ///< Kept only from a GET with status 200.
};

/// Sees the body so far as it grows, and abandons the reply with an error.
using BodyCheck = Result<void> (*)(std::string_view body);

/// Sends a request and blocks until it is answered, or `patience` runs out.
Result<Reply> exchange(Http& http, HttpRequest request, Patience& patience, BodyCheck check);

}  // namespace larder::internal::team_cache
