#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/duration.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>
#include <larder/core/stop.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder {

enum class HttpMethod : std::uint8_t { get, put };

struct HttpHeader {
    std::string name{};
    std::string value{};
};

struct HttpRequest {
    std::string url{};  ///< `http://` or `https://`, with its path percent-encoded.
    HttpMethod method = HttpMethod::get;
    std::vector<HttpHeader> headers{};

    /// A part to GET, of at least one byte. A server may ignore it: look for status 206, and at `content-range`.
    std::optional<ByteRange> range{};

    Bytes body{};  ///< What to PUT.

    /// How long no byte may move in either direction, connecting included.
    Duration stall_limit = std::chrono::seconds{30};
    /// How long the whole exchange may take.
    Duration time_limit = Duration::forever();

    StopToken stop{};
};

/// The head of the last reply, after any redirects.
struct HttpResponse {
    int status = 0;
    /// With names in lower case. A browser shows only those that the server exposes.
    std::vector<HttpHeader> headers{};

    /// The first header of that lower-case name; empty if there is none.
    std::string_view header(std::string_view name) const noexcept {
        for (const HttpHeader& candidate : headers) {
            if (candidate.name == name) return candidate.value;
        }
        return {};
    }
};

/// Receives one reply: `begin`, then `write` for each piece, then `end`. The calls never overlap, but come on any
/// thread, even inside `Http::send`. They must be brief and must not throw. They may send further requests.
class HttpSink {
public:
    HttpSink() = default;
    HttpSink(const HttpSink&) = delete;
    HttpSink& operator=(const HttpSink&) = delete;
    virtual ~HttpSink() = default;

    /// Any status comes here, 404 and 500 too. An error abandons the reply, and is passed to `end`.
    virtual Result<void> begin(const HttpResponse& response) = 0;

    /// `piece` is valid only during the call. Nothing else bounds a reply's size, so return an error to abandon it.
    virtual Result<void> write(std::span<const std::byte> piece) = 0;

    /// Called exactly once, even if nothing else was. Success means that the whole reply arrived. Otherwise it is the
    /// sink's own error, `cancelled`, `timed_out`, `invalid_argument`, or `network`, which covers TLS too.
    virtual void end(Result<void> outcome) = 0;
};

/// All that Larder needs of an HTTP client. `curl_http` gives one, and a game may bring its own or wrap another.
///
/// A client verifies TLS, asks for the body with no content encoding, and does not retry. It follows a GET's redirects,
/// but only to HTTP and HTTPS and never from HTTPS to HTTP, and keeps `Authorization` from other hosts. It does not
/// follow a PUT's.
class Http {
public:
    Http() = default;
    Http(const Http&) = delete;
    Http& operator=(const Http&) = delete;

    /// Ends what is unfinished with `cancelled`. It may wait for a sink's call, so a sink must not destroy its client.
    virtual ~Http() = default;

    /// Starts the request at once, and keeps `sink` until its `end`. Any thread; does not block.
    virtual void send(HttpRequest request, std::shared_ptr<HttpSink> sink) = 0;
};

}  // namespace larder
