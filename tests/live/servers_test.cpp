// Through libcurl: against nginx, and against a server that misbehaves on purpose.
#include "core/platform/files.hpp"
#include "http/nginx.hpp"
#include "live/real_player.hpp"

#include <larder/curl.hpp>

namespace larder::test {
namespace {

class Servers : public RealLiveTest {
protected:
    void publish_update() {
        ship(shipped_files);
        report = studio.release(updated_files);
        site = tree_of(studio.site);
    }

    Answer correct_answer(const Call& call) const {
        std::optional<ByteRange> range;
        if (const std::size_t start = call.head.find("Range: bytes="); start != std::string::npos) {
            const std::string text = call.head.substr(start + 13);
            const std::uint64_t first = std::stoull(text);
            range = {first, std::stoull(text.substr(text.find('-') + 1)) + 1 - first};
        }
        return answer_from(site, call.path().substr(1), range);
    }

    /// `length` is the whole header line, if any.
    static bool send_answer(const Call& call, const Answer& answer, const std::string& length) {
        std::string head = "HTTP/1.1 " + std::to_string(answer.head.status) + " X\r\nConnection: close\r\n" + length;
        for (const auto& [name, value] : answer.head.headers)
            head.append(name).append(": ").append(value).append("\r\n");
        return call.send(head + "\r\n" + answer.body);
    }
    static std::string length_line(std::size_t size) { return "Content-Length: " + std::to_string(size) + "\r\n"; }

    std::shared_ptr<Live> open_anew(const std::string& url, const CurlOptions& curl = {}) {
        EXPECT_TRUE(succeeded(internal::remove_tree(updates)));
        options.url = url;
        options.http = curl_http(curl);
        return open();
    }

    PublishReport report;
    Files site;
};

TEST_F(Servers, NginxServesAPatchAndOnDemandContentOverHttpAndTls) {
    if (!Nginx::available()) GTEST_SKIP();
    publish_update();
    for (const Nginx::Scheme scheme : {Nginx::Scheme::http, Nginx::Scheme::https}) {
        Nginx nginx{Nginx::Manual::publishing, scheme};
        for (const auto& [path, bytes] : site) nginx.folder().write("game/" + path, bytes);
        std::shared_ptr<Live> live = open_anew(nginx.url("/game"), {.ca_file = nginx.certificate()});
        ASSERT_TRUE(succeeded(update_now(*live)));
        std::uint64_t bytes = 0;
        const std::vector<LoggedRequest> requests = nginx.take_requests();
        for (const LoggedRequest& request : requests) bytes += request.body_bytes;
        EXPECT_EQ(requests.size(), 3U);
        EXPECT_EQ(bytes, report.patches.at(0).download_bytes);
        EXPECT_TRUE(serves(*live->source(), updated_files));

        live = nullptr;
        if (scheme == Nginx::Scheme::http) continue;
        EXPECT_TRUE(failed_with(update_now(*open_anew(nginx.url("/game"))), ErrorCode::network, "certificate"));
    }
}

TEST_F(Servers, AWrongLengthOrNoneStillCompletesFetchingEachFileOnce) {
    publish_update();
    for (const int excess : {-1, 0, 50}) {
        const MockServer server{[&](const Call& call) {
            const Answer answer = correct_answer(call);
            send_answer(call, answer, excess < 0 ? "" : length_line(answer.body.size() + excess));
        }};
        const std::shared_ptr<Live> live = open_anew(server.url());
        ASSERT_TRUE(succeeded(update_now(*live))) << excess;
        EXPECT_EQ(server.calls().size(), 3U);
        EXPECT_TRUE(serves(*live->source(), updated_files));
        for (const Call& call : server.calls()) {
            EXPECT_TRUE(call.head.starts_with("GET ") && call.has("Accept-Encoding: identity") && !call.has("If-"));
        }
    }

    const MockServer too_short{[&](const Call& call) {
        const Answer answer = correct_answer(call);
        send_answer(call, answer, length_line(std::min<std::size_t>(answer.body.size(), 5000)));
    }};
    const std::shared_ptr<Live> live = open_anew(too_short.url());
    ASSERT_TRUE(succeeded(update_now(*live)));
    EXPECT_EQ(live->status().received_bytes, report.patches.at(0).download_bytes);
}

TEST_F(Servers, AHostThatIgnoresRangeCannotOutrunTheMemoryBound) {
    Files files;
    const std::string filler = noise(1'000'000);
    for (int number = 0; number < 48; ++number) files[std::to_string(number)] = std::to_string(number) + filler;
    studio.release(files);
    site = tree_of(studio.site);
    const MockServer server{[&](const Call& call) { call.reply(200, site.at(call.path().substr(1))); }};
    options.shipped = {};
    options.background = false;
    const std::shared_ptr<Live> live = open_anew(server.url());
    const Update update = live->check();
    update.start();
    // The game polls only until the bundle is on its way.
    while (update.progress().done_bytes < 100'000 && update.state() <= DownloadState::downloading)
        live->poll(Duration{});
    for (int tries = 0; tries < 60'000 && update.download_bytes() > 0; ++tries) {
        const DownloadProgress progress = update.progress();
        ASSERT_LT(progress.done_bytes, progress.written_bytes + (std::uint64_t{26} << 20));
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    ASSERT_TRUE(succeeded(update.wait()));
    EXPECT_EQ(server.calls().size(), 3U);
}

TEST_F(Servers, AStallAnEndlessReplyAndAPortalGiveNamedErrors) {
    publish_update();
    options.attempts = 2;
    const MockServer endless{[](const Call& call) {
        for (bool open = send_answer(call, {{200}}, ""); open;) open = call.send(std::string(10'000, 'x'));
    }};
    EXPECT_TRUE(failed_with(update_now(*open_anew(endless.url())), ErrorCode::untrusted, "stable.head"));
    const MockServer portal{[](const Call& call) { call.reply(200, "<html>Sign in</html>"); }};
    EXPECT_TRUE(failed_with(update_now(*open_anew(portal.url())), ErrorCode::untrusted, "sign-in page"));
    EXPECT_EQ(tree_of(updates), (Files{{"larder.lock", ""}}));
    const OwnPort closed;
    EXPECT_TRUE(failed_with(update_now(*open_anew("http://" + closed.address())), ErrorCode::network, "onnect"));

    const MockServer silent{[](const Call& call) { call.hang_until_closed(); }};
    Update left;
    {
        const std::shared_ptr<Live> live = open_anew(silent.url());
        left = live->check();
        EXPECT_TRUE(failed_with(left.wait(std::chrono::milliseconds{20}), ErrorCode::timed_out));
    }
    EXPECT_EQ(left.state(), DownloadState::cancelled);
    options.stall_limit = std::chrono::milliseconds{30};
    EXPECT_TRUE(failed_with(update_now(*open_anew(silent.url())), ErrorCode::network, "stable.head"));
}

}  // namespace
}  // namespace larder::test
