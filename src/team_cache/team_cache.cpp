#include "core/text.hpp"
#include "team_cache/exchange.hpp"

#include <larder/team_cache.hpp>

#include <zstd.h>

#include <algorithm>

namespace larder {
namespace internal::team_cache {
namespace {

// On the server an entry is one zstd frame, since raw pixels take longer to download than to cook.
constexpr int compression_level = 3;
constexpr std::size_t longest_frame_header = 18;
constexpr std::uint64_t largest_entry = std::uint64_t{2} << 30;

Error not_an_entry() {
    return {ErrorCode::corrupt, "the server sent something that is not a cache entry"};
}

Result<std::size_t> size_of_entry(std::string_view frame) {
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    // The values for an error and for an unknown size are larger too.
    if (size > largest_entry) return not_an_entry();
    return static_cast<std::size_t>(size);
}

Result<void> check_frame_so_far(std::string_view frame) {
    if (frame.size() < longest_frame_header) return {};
    const Result<std::size_t> size = size_of_entry(frame);
    if (!size) return size.error();
    if (frame.size() > ZSTD_compressBound(*size)) return Error{ErrorCode::io, "the server's reply does not end"};
    return {};
}

Result<Bytes> decompress(std::string_view frame) {
    const Result<std::size_t> size = size_of_entry(frame);
    // Four bytes of zstd give at most 128 KiB, so a few cannot claim much memory.
    if (!size || *size >> 15 > frame.size()) return not_an_entry();
    ByteBuffer entry{*size};
    if (ZSTD_decompress(entry.data(), entry.size(), frame.data(), frame.size()) != entry.size()) return not_an_entry();
    return std::move(entry).freeze();
}

Result<Bytes> compress(const Bytes& entry) {
    ByteBuffer frame{ZSTD_compressBound(entry.size())};
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), entry.data(), entry.size(), compression_level);
    if (ZSTD_isError(size) != 0)
        return Error{ErrorCode::io, std::string{"cannot compress: "} + ZSTD_getErrorName(size)};
    return std::move(frame).freeze().slice(0, size);
}

Error refusal(HttpMethod method, int status) {
    const bool is_put = method == HttpMethod::put;
    std::string reason =
        std::string{"the server answers a "} + (is_put ? "PUT" : "GET") + " with status " + std::to_string(status);
    if (status == 401 || status == 403) reason += "; check the token";
    if (is_put && (status == 401 || status == 403 || status == 405)) reason += "; or use the cache read-only";
    if (status == 413) reason += "; raise its limit on the size of a request";
    return {ErrorCode::io, std::move(reason)};
}

/// A URL in the parts that go before and after a key.
struct Location {
    std::string folder;
    std::string query;
    std::string shown;  ///< Without the user's name, password and query, any of which may be secret.
};

Result<Location> parse_location(std::string_view url) {
    const std::string scheme = ascii_lower(url.substr(0, url.find("://")));
    const auto wrong = [](const std::string& why) {
        return Error{ErrorCode::invalid_argument, "the cache's URL " + why};
    };
    if (scheme.size() == url.size() || (scheme != "http" && scheme != "https")) {
        return wrong("must start with http:// or https://");
    }
    if (std::ranges::any_of(url, [](unsigned char letter) { return letter <= ' ' || letter == '#'; })) {
        return wrong("holds a space, a control character or '#'; percent-encode it");
    }
    const std::size_t query = std::min(url.find('?'), url.size());
    std::string_view folder = url.substr(0, query).substr(scheme.size() + 3);
    while (folder.ends_with('/')) folder.remove_suffix(1);
    const std::string_view shown = folder.substr(folder.substr(0, folder.find('/')).rfind('@') + 1);
    if (shown.empty() || shown.front() == '/') return wrong("names no host");
    return Location{scheme + "://" + std::string{folder} + '/', std::string{url.substr(query)},
                    scheme + "://" + std::string{shown}};
}

class HttpCache final : public TeamCache {
public:
    HttpCache(Location location, std::shared_ptr<Http> http, const TeamCacheOptions& options)
        : location_(std::move(location)),
          http_(std::move(http)),
          options_(options),
          patience_(options.patience.nanoseconds()) {}

    std::string name() const override { return location_.shown; }

    Result<Bytes> get(std::string_view key) override {
        const Result<Reply> reply = ask(HttpMethod::get, key, {});
        if (!reply) return reply.error();
        if (reply->status == 404) return Error{ErrorCode::not_found};
        if (reply->status != 200) return refusal(HttpMethod::get, reply->status);
        return decompress(reply->body);
    }

    Result<void> put(std::string_view key, const Bytes& entry) override {
        if (options_.read_only) return {};
        const Result<Bytes> frame = compress(entry);
        if (!frame) return frame.error();
        const Result<Reply> reply = ask(HttpMethod::put, key, *frame);
        if (!reply) return reply.error();
        if (reply->status / 100 != 2) return refusal(HttpMethod::put, reply->status);
        return {};
    }

private:
    Result<Reply> ask(HttpMethod method, std::string_view key, Bytes body) {
        HttpRequest request{.url = location_.folder + std::string{key} + location_.query,
                            .method = method,
                            .body = std::move(body),
                            .stall_limit = options_.patience.nanoseconds() + std::chrono::seconds{1}};
        if (!options_.token.empty()) request.headers.push_back({"Authorization", "Bearer " + options_.token});
        return exchange(*http_, std::move(request), patience_, check_frame_so_far);
    }

    const Location location_;
    const std::shared_ptr<Http> http_;
    const TeamCacheOptions options_;
    Patience patience_;
};

}  // namespace
}  // namespace internal::team_cache

Result<std::shared_ptr<TeamCache>> open_team_cache(std::string_view url, std::shared_ptr<Http> http,
                                                   const TeamCacheOptions& options) {
    using namespace internal::team_cache;
    Result<Location> location = parse_location(url);
    if (!location) return location.error();
    if (!http) return Error{ErrorCode::invalid_argument, "the cache was given no HTTP client"};
    if (!options.patience.valid()) return Error{ErrorCode::invalid_argument, "the cache's patience is negative"};
    if (std::ranges::any_of(options.token, [](unsigned char letter) { return letter <= ' ' || letter > '~'; })) {
        return Error{ErrorCode::invalid_argument, "the cache's token must be printable ASCII with no spaces"};
    }
    return std::make_shared<HttpCache>(*std::move(location), std::move(http), options);
}

}  // namespace larder
