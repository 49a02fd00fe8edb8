#pragma once

#include <larder/http.hpp>

#include <chrono>
#include <mutex>

namespace larder::internal::browser {

/// One request and its sink, which hears of the end exactly once. Any thread. Each call that gives false has ended it,
/// or found it ended, and the browser should then drop the request.
class Exchange {
public:
    Exchange(HttpRequest request, std::shared_ptr<HttpSink> sink) noexcept
        : request_(std::move(request)), sink_(std::move(sink)) {}

    const HttpRequest& request() const noexcept { return request_; }

    /// Every header to send, as lines of `name:value`.
    std::string header_lines() const;

    /// Whether it is still wanted, and within its limits of time.
    bool goes_on();

    /// `header_lines` are as above.
    bool begin(int status, std::string_view header_lines);
    bool write(std::span<const std::byte> piece);
    void end(Result<void> outcome);

private:
    using Clock = std::chrono::steady_clock;

    bool ends_unless(Result<void> outcome);

    const HttpRequest request_;
    std::recursive_mutex mutex_;      ///< Held across the sink's calls, so that they never overlap.
    std::shared_ptr<HttpSink> sink_;  ///< Null once it has ended.
    const Clock::time_point started_ = Clock::now();
    Clock::time_point last_news_ = started_;
};

/// Why the request must not be sent, if there is a reason.
Result<void> check_request(const HttpRequest& request);

}  // namespace larder::internal::browser
