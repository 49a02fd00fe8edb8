#include "live/fake_host.hpp"

#include <algorithm>

namespace larder::test {

Answer answer_from(const Files& site, const std::string& path, const std::optional<ByteRange>& range) {
    const auto file = site.find(path);
    if (file == site.end()) return {{404}, "no such file"};
    const std::string& bytes = file->second;
    if (!range) return {{200}, bytes};
    if (range->offset >= bytes.size()) return {{416}};
    std::string part = bytes.substr(range->offset, range->size);
    const std::string place = "bytes " + std::to_string(range->offset) + '-' +
                              std::to_string(range->offset + part.size() - 1) + '/' + std::to_string(bytes.size());
    return {{206, {{"content-range", place}}}, std::move(part)};
}

FakeHost::~FakeHost() {
    for (const Reply& reply : replies_) reply.sink->end(Error{ErrorCode::cancelled});
}

void FakeHost::send(HttpRequest request, std::shared_ptr<HttpSink> sink) {
    const std::size_t host = request.url.find("//") + 2;
    const std::size_t slash = request.url.find('/', host);
    const Request& seen = requests.emplace_back(Request{
        request.url.substr(host, slash - host), request.url.substr(slash + 1), request.range, request.headers, now});
    if (seen.range && site.contains(seen.path)) {
        EXPECT_LE(seen.range->offset + seen.range->size, site.at(seen.path).size()) << "past the end of " << seen.path;
    }
    Answer answer = answer_from(site, seen.path, seen.range);
    if (tamper) tamper(seen, answer);
    replies_.push_back({std::move(request), std::move(sink), std::move(answer), now, now});
}

bool FakeHost::step() {
    bool moved = false;
    for (auto reply = replies_.begin(); reply != replies_.end();) {
        const std::optional<Result<void>> outcome = advance(*reply, moved);
        if (outcome) reply->sink->end(*outcome);
        moved = moved || outcome;
        reply = outcome ? replies_.erase(reply) : std::next(reply);
    }
    return moved;
}

std::optional<Result<void>> FakeHost::advance(Reply& reply, bool& moved) {
    const Answer& answer = reply.answer;
    if (reply.request.stop.stop_requested()) return Error{ErrorCode::cancelled};
    if (now - reply.began >= reply.request.time_limit.nanoseconds()) return Error{ErrorCode::timed_out, "too long"};
    Result<void> taken;
    if (answer.head.status != 0 && !std::exchange(reply.has_begun, true)) {
        taken = reply.sink->begin(answer.head);
    } else if (reply.sent < answer.body.size() || answer.end == Answer::End::never) {
        const std::string bytes =
            reply.sent < answer.body.size() ? answer.body.substr(reply.sent, slice) : std::string(slice, 'x');
        reply.sent += bytes.size();
        sent_bytes += bytes.size();
        taken = reply.sink->write(std::as_bytes(std::span{bytes}));
    } else if (answer.end != Answer::End::stall) {
        return answer.end == Answer::End::clean ? Result<void>{} : Error{ErrorCode::network, "the connection broke"};
    } else if (now - reply.last_moved >= reply.request.stall_limit.nanoseconds()) {
        return Error{ErrorCode::timed_out, "the server has stopped answering"};
    } else {
        return std::nullopt;
    }
    moved = true;
    reply.last_moved = now;
    return taken ? std::nullopt : std::optional{taken};
}

std::size_t FakeHost::count(std::string_view start) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(requests, [&](const Request& request) { return request.path.starts_with(start); }));
}

void FakeHost::forget_traffic() {
    requests.clear();
    sent_bytes = 0;
}

}  // namespace larder::test
