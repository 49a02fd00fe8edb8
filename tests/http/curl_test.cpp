#include "http/nginx.hpp"
#include "support/results.hpp"

#include <larder/curl.hpp>

#include <future>

namespace larder::test {
namespace {

using namespace std::chrono_literals;

/// Keeps a reply. A second `end` would throw.
class Recording : public HttpSink {
public:
    Result<void> begin(const HttpResponse& head) override {
        EXPECT_EQ(std::exchange(response, head).status, 0);
        return {};
    }
    Result<void> write(std::span<const std::byte> piece) override {
        EXPECT_NE(response.status, 0);
        body.append(reinterpret_cast<const char*>(piece.data()), piece.size());
        if (body.size() > 4 << 20) return Error{ErrorCode::limit_exceeded, "the sink is full"};
        return {};
    }
    void end(Result<void> result) override { ended_.set_value(std::move(result)); }

    /// Waits for it.
    Result<void> outcome() const { return outcome_.get(); }

    HttpResponse response;
    std::string body;

private:
    std::promise<Result<void>> ended_;
    std::shared_future<Result<void>> outcome_ = ended_.get_future();
};

class CurlTest : public ::testing::Test {
protected:
    std::shared_ptr<Recording> start(HttpRequest request) const {
        auto sink = std::make_shared<Recording>();
        http->send(std::move(request), sink);
        return sink;
    }
    Result<void> fetch(HttpRequest request) {
        last = start(std::move(request));
        return last->outcome();
    }

    std::shared_ptr<Http> http = curl_http();
    std::shared_ptr<Recording> last;
};

TEST_F(CurlTest, AnyStatusIsAReplyWithItsHeadersAndBody) {
    const MockServer server{[](const Call& call) { call.reply(404, "absent", "X-Reason:  none such \r\n"); }};
    ASSERT_TRUE(succeeded(fetch({.url = server.url("/a%20b"), .headers = {{"X-Game", "7"}, {"X-Empty", ""}}})));
    EXPECT_EQ(last->response.status, 404);
    EXPECT_EQ(last->response.header("x-reason"), "none such");
    EXPECT_EQ(last->body, "absent");
    for (const char* line : {"GET /a%20b ", "X-Game: 7\r\n", "X-Empty:\r\n", "Accept-Encoding: identity\r\n"}) {
        EXPECT_TRUE(server.calls().at(0).has(line)) << line;
    }
}

TEST_F(CurlTest, APutSendsItsBodyAndIsNotRedirected) {
    const MockServer server{[](const Call& call) { call.reply(303, {}, "Location: /other\r\n"); }};
    for (const std::string& body : {std::string{}, std::string(3 << 20, '\0')}) {
        ASSERT_TRUE(
            succeeded(fetch({.url = server.url("/k"), .method = HttpMethod::put, .body = Bytes::copy_of(body)})));
        EXPECT_EQ(last->response.status, 303);
        EXPECT_TRUE(server.calls().back().has("PUT /k "));
        EXPECT_TRUE(server.calls().back().body == body);
    }
    EXPECT_EQ(server.calls().size(), 2U);
}

TEST_F(CurlTest, ARedirectShowsOnlyTheLastReplyAndKeepsTheTokenFromAnotherServer) {
    const MockServer second{[](const Call& call) { call.reply(200, "here"); }};
    const MockServer first{
        [&](const Call& call) { call.reply(302, "moved", "X-First: 1\r\nLocation: " + second.url("/b") + "\r\n"); }};
    ASSERT_TRUE(succeeded(
        fetch({.url = first.url(), .headers = {{"Authorization", "Bearer secret"}}, .range = ByteRange{5, 10}})));
    EXPECT_EQ(last->body, "here");
    EXPECT_EQ(last->response.header("x-first"), "");
    EXPECT_TRUE(first.calls().at(0).has("secret"));
    EXPECT_FALSE(second.calls().at(0).has("secret"));
    EXPECT_TRUE(second.calls().at(0).has("Range: bytes=5-14\r\n"));
}

TEST_F(CurlTest, RedirectsThatLoopOrLeaveHttpFail) {
    const MockServer loop{[](const Call& call) { call.reply(302, {}, "Location: /again\r\n"); }};
    EXPECT_TRUE(failed_with(fetch({.url = loop.url()}), ErrorCode::network, "redirects"));
    EXPECT_EQ(loop.calls().size(), 11U);

    const TempFolder folder;
    folder.write("file", "private");
    const MockServer to_file{
        [&](const Call& call) { call.reply(302, {}, "Location: file://" + folder / "file" + "\r\n"); }};
    EXPECT_TRUE(failed_with(fetch({.url = to_file.url()}), ErrorCode::network, "file"));
    EXPECT_EQ(last->body, "");
}

TEST_F(CurlTest, AMalformedRequestIsNeverSent) {
    const MockServer server{[](const Call& call) { call.reply(200); }};
    const std::string url = server.url();
    for (const HttpRequest& request : std::vector<HttpRequest>{{.url = ""},
                                                               {.url = url.substr(7)},
                                                               {.url = url + "/a b"},
                                                               {.url = url, .headers = {{"A", "b\r\nC: d"}}},
                                                               {.url = url, .headers = {{"A: b", "c"}}},
                                                               {.url = url, .range = ByteRange{4, 0}},
                                                               {.url = url, .time_limit = -1s}}) {
        EXPECT_TRUE(failed_with(fetch(request), ErrorCode::invalid_argument)) << request.url;
    }
    EXPECT_TRUE(server.calls().empty());
}

TEST_F(CurlTest, AServerThatIsDownOrBreaksOffFails) {
    const OwnPort closed;
    EXPECT_TRUE(failed_with(fetch({.url = "http://" + closed.address()}), ErrorCode::network, "onnect"));
    for (const char* reply : {"", "SSH-2.0\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort"}) {
        const MockServer server{[&](const Call& call) { call.send(reply); }};
        EXPECT_TRUE(failed_with(fetch({.url = server.url()}), ErrorCode::network)) << reply;
    }
}

TEST_F(CurlTest, AReplyThatNeverEndsIsCutOff) {
    const MockServer server{[](const Call& call) {
        call.send(call.path() == "/headers" ? "HTTP/1.1 200 OK\r\n" : "HTTP/1.1 200 OK\r\n\r\n");
        while (call.send("X-More: " + std::string(4000, 'x') + "\r\n")) {
            if (call.path() == "/drip") std::this_thread::sleep_for(10ms);
        }
    }};
    EXPECT_TRUE(failed_with(fetch({.url = server.url("/body")}), ErrorCode::limit_exceeded, "the sink is full"));
    EXPECT_TRUE(failed_with(fetch({.url = server.url("/headers")}), ErrorCode::network, "headers do not end"));
    EXPECT_TRUE(
        failed_with(fetch({.url = server.url("/drip"), .time_limit = 100ms}), ErrorCode::timed_out, "too long"));
}

TEST_F(CurlTest, AStalledRequestHoldsUpNoOtherAndEndsByLimitStopOrDestruction) {
    const MockServer server{
        [](const Call& call) { call.path() == "/ok" ? call.reply(200) : call.hang_until_closed(); }};
    StopSource stop;
    const auto stopped = start({.url = server.url(), .stall_limit = Duration::forever(), .stop = stop.get_token()});
    const auto abandoned = start({.url = server.url(), .stall_limit = Duration::forever()});
    EXPECT_TRUE(succeeded(fetch({.url = server.url("/ok")})));
    EXPECT_TRUE(
        failed_with(fetch({.url = server.url(), .stall_limit = 50ms}), ErrorCode::timed_out, "stopped answering"));

    stop.request_stop();
    EXPECT_TRUE(failed_with(stopped->outcome(), ErrorCode::cancelled));
    EXPECT_TRUE(failed_with(fetch({.url = server.url("/ok"), .stop = stop.get_token()}), ErrorCode::cancelled));
    http.reset();
    EXPECT_TRUE(failed_with(abandoned->outcome(), ErrorCode::cancelled));
    EXPECT_EQ(abandoned.use_count(), 1);
}

TEST_F(CurlTest, ASinkMaySendTheNextRequest) {
    struct Chain : Recording {
        std::function<void()> next;
        void end(Result<void> /*result*/) override { next(); }
    };
    const MockServer server{[](const Call& call) { call.reply(200, call.path()); }};
    const auto first = std::make_shared<Chain>();
    const auto second = std::make_shared<Recording>();
    first->next = [&] { http->send({.url = server.url("/2")}, second); };
    http->send({.url = server.url("/1")}, first);
    ASSERT_TRUE(succeeded(second->outcome()));
    EXPECT_EQ(first->body + second->body, "/1/2");
}

TEST_F(CurlTest, NginxServesRangesOverVerifiedTlsAndCannotStepDown) {
    if (!Nginx::available()) GTEST_SKIP() << "nginx or openssl is not installed";
    const Nginx nginx;
    nginx.folder().write("cooked/digits", "0123456789");
    HttpRequest request{.url = nginx.url("/cooked/digits"), .headers = {{"Authorization", "Bearer READ_TOKEN"}}};
    EXPECT_TRUE(failed_with(fetch(request), ErrorCode::network, "certificate"));

    http = curl_http({.ca_file = nginx.certificate()});
    request.range = ByteRange{2, 3};
    ASSERT_TRUE(succeeded(fetch(request)));
    EXPECT_EQ(last->response.status, 206);
    EXPECT_EQ(last->response.header("content-range"), "bytes 2-4/10");
    EXPECT_EQ(last->body, "234");
    request.range = ByteRange{.offset = 7};
    ASSERT_TRUE(succeeded(fetch(request)));
    EXPECT_EQ(last->body, "789");

    const MockServer plain{
        [&](const Call& call) { call.reply(302, {}, "Location: " + nginx.url(call.path()) + "\r\n"); }};
    ASSERT_TRUE(succeeded(fetch({.url = plain.url("/cooked/digits")})));
    EXPECT_EQ(last->response.status, 403) << "it steps up, and reaches nginx";
    const std::string back_down = "/moved?to=" + plain.url("/down");
    EXPECT_TRUE(failed_with(fetch({.url = nginx.url(back_down)}), ErrorCode::network, "from HTTPS to HTTP"));
    EXPECT_TRUE(failed_with(fetch({.url = plain.url(back_down)}), ErrorCode::network, "from HTTPS to HTTP"));
    EXPECT_EQ(plain.calls().size(), 2U);
}

}  // namespace
}  // namespace larder::test
