#pragma once

#include "pack/sample.hpp"

#include <larder/http.hpp>

#include <list>

namespace larder::test {

/// What a host means to send for one request.
struct Answer {
    enum class End : std::uint8_t { clean, cut, stall, never };

    HttpResponse head{};  ///< With status 0, it sends nothing at all.
    std::string body{};
    End end = End::clean;
};

/// What a correct static host answers.
Answer answer_from(const Files& site, const std::string& path, const std::optional<ByteRange>& range);

/// A static host that answers only when it is stepped, as a browser's does, and by a clock that the test moves.
class FakeHost final : public Http {
public:
    struct Request {
        std::string host;  ///< Such as "cdn.test".
        std::string path;
        std::optional<ByteRange> range;
        std::vector<HttpHeader> headers;
        std::chrono::nanoseconds time;
    };

    ~FakeHost() override;
    void send(HttpRequest request, std::shared_ptr<HttpSink> sink) override;

    /// Sends each open reply's next slice. False if nothing happened.
    bool step();
    std::size_t open_replies() const { return replies_.size(); }

    /// How many requests were for a path with that start.
    std::size_t count(std::string_view start) const;
    void forget_traffic();

    Files site;
    std::function<void(const Request&, Answer&)> tamper;
    std::size_t slice = 50'000;
    std::chrono::nanoseconds now{};

    std::vector<Request> requests;
    std::uint64_t sent_bytes = 0;

private:
    struct Reply {
        HttpRequest request;
        std::shared_ptr<HttpSink> sink;
        Answer answer;
        std::chrono::nanoseconds began;
        std::chrono::nanoseconds last_moved;
        bool has_begun = false;
        std::size_t sent = 0;
    };

    /// Gives the outcome once it has ended.
    std::optional<Result<void>> advance(Reply& reply, bool& moved);

    std::list<Reply> replies_;
};

}  // namespace larder::test
