#include "team_cache/exchange.hpp"

#include <algorithm>
#include <condition_variable>

namespace larder::internal::team_cache {
namespace {

using Clock = std::chrono::steady_clock;

std::chrono::nanoseconds expected_time(std::uint64_t bytes) {
    return std::chrono::milliseconds{250 + static_cast<std::int64_t>(bytes * 4000 >> 20)};
}

class WaitingSink final : public HttpSink {
public:
    WaitingSink(const HttpRequest& request, BodyCheck check)
        : is_get_(request.method == HttpMethod::get), sent_(request.body.size()), check_(check) {}

    Result<void> begin(const HttpResponse& response) override {
        const std::scoped_lock lock{mutex_};
        reply_.status = response.status;
        return {};
    }

    Result<void> write(std::span<const std::byte> piece) override {
        const std::scoped_lock lock{mutex_};
        if (is_get_ && reply_.status == 200) {
            reply_.body.append(reinterpret_cast<const char*>(piece.data()), piece.size());
            return check_(reply_.body);
        }
        // An error page is read to its end so that the connection can be used again.
        skipped_ += piece.size();
        if (skipped_ <= 1 << 20) return {};
        return Error{ErrorCode::io, "the server's page for status " + std::to_string(reply_.status) + " does not end"};
    }

    void end(Result<void> outcome) override {
        const std::scoped_lock lock{mutex_};
        outcome_ = std::move(outcome);
        ended_.notify_one();
    }

    Result<Reply> wait(Clock::time_point start, Patience& patience) {
        std::unique_lock lock{mutex_};
        const auto moved = [this] { return sent_ + reply_.body.size(); };
        const auto deadline = [&] { return start + patience.allowance(moved()); };
        while (!outcome_ && Clock::now() < deadline()) ended_.wait_until(lock, deadline());
        patience.record(moved(), Clock::now() - start);
        if (!outcome_) return Error{ErrorCode::timed_out, "the server is too slow"};
        if (!*outcome_) return outcome_->error();
        return std::move(reply_);
    }

private:
    const bool is_get_;
    const std::uint64_t sent_;
    const BodyCheck check_;
    std::mutex mutex_;
    std::condition_variable ended_;
    Reply reply_;
    std::size_t skipped_ = 0;
    std::optional<Result<void>> outcome_;
};

}  // namespace

std::chrono::nanoseconds Patience::allowance(std::uint64_t bytes) const {
    const std::scoped_lock lock{mutex_};
    return expected_time(bytes) + (limit_ - behind_);
}

void Patience::record(std::uint64_t bytes, std::chrono::nanoseconds took) {
    const std::scoped_lock lock{mutex_};
    behind_ = std::clamp(behind_ + took - expected_time(bytes), std::chrono::nanoseconds{}, limit_);
}

Result<Reply> exchange(Http& http, HttpRequest request, Patience& patience, BodyCheck check) {
    const auto sink = std::make_shared<WaitingSink>(request, check);
    StopSource stop;
    request.stop = stop.get_token();
    const Clock::time_point start = Clock::now();
    http.send(std::move(request), sink);
    Result<Reply> reply = sink->wait(start, patience);
    if (!reply) stop.request_stop();
    return reply;
}

}  // namespace larder::internal::team_cache
