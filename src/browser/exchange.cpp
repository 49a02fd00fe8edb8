#include "browser/exchange.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace larder::internal::browser {

Result<void> check_request(const HttpRequest& request) {
    const auto wrong = [](const char* reason) { return Error{ErrorCode::invalid_argument, reason}; };
    const std::string start = ascii_lower(std::string_view{request.url}.substr(0, 8));
    if (!start.starts_with("http://") && !start.starts_with("https://"))
        return wrong("a URL starts with http:// or https://");
    if (request.range && request.range->size == 0) return wrong("the range is empty");
    for (const auto& [name, value] : request.headers) {
        if (name.empty() || name.find_first_of(":\r\n") != std::string::npos ||
            value.find_first_of("\r\n") != std::string::npos) {
            return wrong("a header has no name, or holds a line break");
        }
    }
    return {};
}

std::string Exchange::header_lines() const {
    std::string lines;
    for (const auto& [name, value] : request_.headers) lines.append(name).append(":").append(value).append("\n");
    if (!request_.range) return lines;
    const auto [offset, size] = *request_.range;
    const bool to_the_end = size > ByteRange{}.size - offset - 1;
    return lines + "range:bytes=" + std::to_string(offset) + '-' +
           (to_the_end ? "" : std::to_string(offset + size - 1)) + '\n';
}

bool Exchange::goes_on() {
    const std::lock_guard lock{mutex_};
    const auto has_passed = [now = Clock::now()](Clock::time_point since, Duration limit) {
        return now - since >= limit.nanoseconds();
    };
    if (request_.stop.stop_requested()) return ends_unless(Error{ErrorCode::cancelled});
    if (has_passed(started_, request_.time_limit))
        return ends_unless(Error{ErrorCode::timed_out, "the request took too long"});
    // A browser does not tell how an upload is going.
    const bool may_be_sending = request_.method == HttpMethod::put && last_news_ == started_;
    if (!may_be_sending && has_passed(last_news_, request_.stall_limit)) {
        return ends_unless(Error{ErrorCode::timed_out, "the server has stopped answering"});
    }
    return sink_ != nullptr;
}

bool Exchange::begin(int status, std::string_view header_lines) {
    HttpResponse response{status};
    while (!header_lines.empty()) {
        const std::string_view line = header_lines.substr(0, header_lines.find('\n'));
        header_lines.remove_prefix(std::min(line.size() + 1, header_lines.size()));
        const std::size_t colon = line.find(':');
        response.headers.push_back({std::string{line.substr(0, colon)}, std::string{line.substr(colon + 1)}});
    }
    const std::lock_guard lock{mutex_};
    last_news_ = Clock::now();
    return goes_on() && ends_unless(sink_->begin(response));
}

bool Exchange::write(std::span<const std::byte> piece) {
    const std::lock_guard lock{mutex_};
    last_news_ = Clock::now();
    return goes_on() && ends_unless(sink_->write(piece));
}

void Exchange::end(Result<void> outcome) {
    const std::lock_guard lock{mutex_};
    if (const std::shared_ptr<HttpSink> sink = std::exchange(sink_, nullptr)) sink->end(std::move(outcome));
}

bool Exchange::ends_unless(Result<void> outcome) {
    if (outcome) return true;
    end(std::move(outcome));
    return false;
}

}  // namespace larder::internal::browser
