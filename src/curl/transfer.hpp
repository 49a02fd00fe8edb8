#pragma once

#include <larder/curl.hpp>

#include <curl/curl.h>

#include <chrono>

namespace larder::internal::curl {

using Clock = std::chrono::steady_clock;

/// One request, as an easy handle that feeds a sink. The client's thread alone uses it.
class Transfer {
public:
    Transfer(HttpRequest request, std::shared_ptr<HttpSink> sink);
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer();

    /// Checks the request, and makes `handle`.
    Result<void> prepare(const CurlOptions& options);

    CURL* handle() const noexcept { return handle_; }
    const StopToken& stop() const noexcept { return request_.stop; }

    /// How long it may go on if nothing more moves, or else why it must end now.
    Result<std::chrono::nanoseconds> time_left(Clock::time_point now);

    /// What libcurl's verdict means to the sink.
    Result<void> outcome_of(CURLcode code);

    void end(Result<void> outcome) { sink_->end(std::move(outcome)); }

private:
    Result<void> add_headers();
    Result<void> take_header(std::string_view line);
    Result<void> take_body(std::span<const std::byte> piece);
    Result<void> begin_once();
    bool redirect_steps_down(std::string_view location) const;

    /// What a libcurl callback returns for `size` bytes. It keeps an error for `outcome_of`.
    std::size_t answer(Result<void> taken, std::size_t size);

    HttpRequest request_;
    std::shared_ptr<HttpSink> sink_;
    CURL* handle_ = nullptr;
    curl_slist* request_headers_ = nullptr;
    char curl_message_[CURL_ERROR_SIZE] = {};

    HttpResponse response_;
    std::size_t header_bytes_ = 0;
    bool begun_ = false;
    Result<void> verdict_;

    Clock::time_point started_ = Clock::now();
    Clock::time_point last_moved_ = started_;
    curl_off_t uploaded_ = 0;
};

}  // namespace larder::internal::curl
