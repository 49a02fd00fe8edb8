#include "curl/transfer.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <limits>

namespace larder::internal::curl {
namespace {

constexpr long most_redirects = 10;
constexpr std::size_t most_header_bytes = 256 << 10;

bool has_scheme(std::string_view url, std::string_view scheme) {
    return ascii_lower(url.substr(0, scheme.size())) == scheme;
}

bool has_control_character(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char letter) { return letter < ' ' && letter != '\t'; });
}

std::string_view without_blanks(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

Result<void> check_request(const HttpRequest& request) {
    const auto wrong = [](const char* reason) { return Error{ErrorCode::invalid_argument, reason}; };
    if (!has_scheme(request.url, "http://") && !has_scheme(request.url, "https://")) {
        return wrong("the URL must start with http:// or https://");
    }
    if (has_control_character(request.url)) return wrong("the URL holds a control character");
    for (const auto& [name, value] : request.headers) {
        if (name.empty() || name.find_first_of(":; \t") != std::string::npos || has_control_character(name + value)) {
            return wrong("a header's name or value holds a character that HTTP forbids");
        }
    }
    if (request.range && (request.range->size == 0 || request.method != HttpMethod::get)) {
        return wrong("a range must belong to a GET, and hold at least one byte");
    }
    if (!request.stall_limit.valid() || !request.time_limit.valid()) return wrong("a time limit is negative");
    return {};
}

std::string range_text(const ByteRange& range) {
    constexpr std::uint64_t last_offset = std::numeric_limits<std::int64_t>::max();
    const bool to_the_end = range.offset >= last_offset || range.size >= last_offset - range.offset;
    return std::to_string(range.offset) + '-' + (to_the_end ? "" : std::to_string(range.offset + range.size - 1));
}

}  // namespace

Transfer::Transfer(HttpRequest request, std::shared_ptr<HttpSink> sink)
    : request_(std::move(request)), sink_(std::move(sink)) {}

Transfer::~Transfer() {
    curl_easy_cleanup(handle_);
    curl_slist_free_all(request_headers_);
}

Result<void> Transfer::prepare(const CurlOptions& options) {
    if (Result<void> sound = check_request(request_); !sound) return sound;
    if (Result<void> added = add_headers(); !added) return added;
    handle_ = curl_easy_init();
    CURLcode code = handle_ != nullptr ? CURLE_OK : CURLE_OUT_OF_MEMORY;
    const auto set = [&](CURLoption option, auto value) {
        if (code == CURLE_OK) code = curl_easy_setopt(handle_, option, value);
    };
    set(CURLOPT_ERRORBUFFER, &curl_message_[0]);
    set(CURLOPT_URL, request_.url.c_str());
    set(CURLOPT_HTTPHEADER, request_headers_);
    set(CURLOPT_USERAGENT, "Larder");
    set(CURLOPT_ACCEPT_ENCODING, "identity");
    set(CURLOPT_NOSIGNAL, 1L);
#if LIBCURL_VERSION_NUM >= 0x075500
    set(CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
#else
    set(CURLOPT_REDIR_PROTOCOLS, long{CURLPROTO_HTTP | CURLPROTO_HTTPS});
#endif
    if (const std::string& file = options.ca_file.utf8(); !file.empty()) {
        set(CURLOPT_CAINFO, file.c_str());
        if (code == CURLE_OK) curl_easy_setopt(handle_, CURLOPT_CAPATH, nullptr);  // Not every TLS library has one.
    }
    if (request_.method == HttpMethod::put) {
        set(CURLOPT_CUSTOMREQUEST, "PUT");
        set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body.size()));
        set(CURLOPT_POSTFIELDS, request_.body.empty() ? "" : request_.body.text().data());
    } else {
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_MAXREDIRS, most_redirects);
        if (request_.range) set(CURLOPT_RANGE, range_text(*request_.range).c_str());
    }
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEDATA, this);
    const curl_write_callback on_header = [](char* line, std::size_t /*one*/, std::size_t size, void* self) {
        Transfer& transfer = *static_cast<Transfer*>(self);
        return transfer.answer(transfer.take_header({line, size}), size);
    };
    const curl_write_callback on_body = [](char* piece, std::size_t /*one*/, std::size_t size, void* self) {
        Transfer& transfer = *static_cast<Transfer*>(self);
        return transfer.answer(transfer.take_body(std::as_bytes(std::span{piece, size})), size);
    };
    set(CURLOPT_HEADERFUNCTION, on_header);
    set(CURLOPT_WRITEFUNCTION, on_body);
    if (code != CURLE_OK)
        return Error{ErrorCode::io, std::string{"cannot set up libcurl: "} + curl_easy_strerror(code)};
    return {};
}

Result<void> Transfer::add_headers() {
    std::vector<std::string> lines;
    bool has_type = false;
    for (const auto& [name, value] : request_.headers) {
        // To libcurl, "Name:" removes a header and "Name;" sends an empty one.
        lines.emplace_back(name).append(value.empty() ? ";" : ": ").append(value);
        has_type = has_type || ascii_lower(name) == "content-type";
    }
    if (request_.method == HttpMethod::put) {
        lines.emplace_back("Expect:");
        if (!has_type) lines.emplace_back("Content-Type: application/octet-stream");
    }
    for (const std::string& line : lines) {
        curl_slist* longer = curl_slist_append(request_headers_, line.c_str());
        if (longer == nullptr) return Error{ErrorCode::io, "libcurl is out of memory"};
        request_headers_ = longer;
    }
    return {};
}

std::size_t Transfer::answer(Result<void> taken, std::size_t size) {
    last_moved_ = Clock::now();
    if (taken) return size;
    verdict_ = std::move(taken);
    return size == 0 ? 1 : 0;
}

Result<void> Transfer::take_header(std::string_view line) {
    header_bytes_ += line.size();
    if (header_bytes_ > most_header_bytes) return Error{ErrorCode::network, "the reply's headers do not end"};
    if (line.starts_with("HTTP/")) {
        response_.headers.clear();
    } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
        const HttpHeader& header = response_.headers.emplace_back(
            HttpHeader{ascii_lower(line.substr(0, colon)), std::string{without_blanks(line.substr(colon + 1))}});
        if (header.name == "location" && redirect_steps_down(header.value)) {
            return Error{ErrorCode::network, "the server redirects from HTTPS to HTTP"};
        }
    }
    return {};
}

/// libcurl's list of protocols is for the whole chain, so it cannot forbid HTTP only after HTTPS.
bool Transfer::redirect_steps_down(std::string_view location) const {
    long status = 0;
    const char* current = nullptr;
    curl_easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(handle_, CURLINFO_EFFECTIVE_URL, &current);
    if (status / 100 != 3 || current == nullptr || !has_scheme(current, "https:")) return false;
    while (!location.empty() && static_cast<unsigned char>(location.front()) <= ' ') location.remove_prefix(1);
    return has_scheme(location, "http:");
}

Result<void> Transfer::begin_once() {
    if (std::exchange(begun_, true)) return {};
    long status = 0;
    curl_easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &status);
    response_.status = static_cast<int>(status);
    return sink_->begin(response_);
}

Result<void> Transfer::take_body(std::span<const std::byte> piece) {
    if (request_.stop.stop_requested()) return Error{ErrorCode::cancelled};
    if (Result<void> begun = begin_once(); !begun) return begun;
    return piece.empty() ? Result<void>{} : sink_->write(piece);
}

Result<std::chrono::nanoseconds> Transfer::time_left(Clock::time_point now) {
    if (request_.stop.stop_requested()) return Error{ErrorCode::cancelled};
    curl_off_t uploaded = 0;
    curl_easy_getinfo(handle_, CURLINFO_SIZE_UPLOAD_T, &uploaded);
    if (std::exchange(uploaded_, uploaded) != uploaded) last_moved_ = now;

    const std::chrono::nanoseconds in_all = request_.time_limit.nanoseconds() - (now - started_);
    if (in_all.count() <= 0) return Error{ErrorCode::timed_out, "the request took too long"};
    const std::chrono::nanoseconds stalled = request_.stall_limit.nanoseconds() - (now - last_moved_);
    if (stalled.count() <= 0) return Error{ErrorCode::timed_out, "the server has stopped answering"};
    return std::min(in_all, stalled);
}

Result<void> Transfer::outcome_of(CURLcode code) {
    if (!verdict_) return verdict_;
    if (code == CURLE_OK) return begin_once();
    ErrorCode kind = ErrorCode::network;
    if (code == CURLE_OPERATION_TIMEDOUT) kind = ErrorCode::timed_out;
    if (code == CURLE_URL_MALFORMAT && header_bytes_ == 0) kind = ErrorCode::invalid_argument;
    return Error{kind, printable(without_blanks(curl_message_[0] != '\0' ? curl_message_ : curl_easy_strerror(code)))};
}

}  // namespace larder::internal::curl
