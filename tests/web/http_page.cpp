// Holds `browser_http` to the contract of `Http`, against the server of scripts/web.
#include "page.hpp"

#include <larder/browser.hpp>

#include <string>
#include <vector>

namespace {

using namespace std::chrono_literals;
using larder::ErrorCode;

class Reply final : public larder::HttpSink {
public:
    larder::Result<void> begin(const larder::HttpResponse& head) override {
        response = head;
        return {};
    }
    larder::Result<void> write(std::span<const std::byte> piece) override {
        body.append(reinterpret_cast<const char*>(piece.data()), piece.size());
        return refuses ? larder::Error{ErrorCode::limit_exceeded} : larder::Result<void>{};
    }
    void end(larder::Result<void> result) override {
        expect(!outcome, "a reply ends once");
        outcome = std::move(result);
    }

    bool failed_with(ErrorCode code) const { return !*outcome && outcome->error().code() == code; }

    bool refuses = false;
    larder::HttpResponse response;
    std::string body;
    std::optional<larder::Result<void>> outcome;
};

class Requests {
public:
    Requests() {
        refused_->refuses = true;
        stop_.request_stop();
        dropped_ = send({.url = origin() + "/stall"}, *larder::browser_http());
        expect(dropped_->failed_with(ErrorCode::cancelled), "destroying a client ends its requests");
    }

    /// False once it is over.
    bool frame() {
        if (std::ranges::any_of(all_, [](const auto& reply) { return !reply->outcome; })) return true;
        expect(*whole_->outcome && whole_->response.status == 200, "a whole file");
        expect(whole_->body.starts_with("<!doctype html>"), "its bytes");
        expect(whole_->response.header("content-type").starts_with("text/html"), "its headers");
        expect(part_->response.status == 206 && part_->body == "doctype", "a range");
        expect(rest_->body == whole_->body.substr(9), "a range with no end");
        expect(refused_->failed_with(ErrorCode::limit_exceeded), "the sink's own error");
        expect(stopped_->failed_with(ErrorCode::cancelled), "a request that is stopped");
        expect(stalled_->failed_with(ErrorCode::timed_out), "a server that stalls");
        expect(slow_->failed_with(ErrorCode::timed_out), "the limit on the whole exchange");
        expect(elsewhere_->failed_with(ErrorCode::invalid_argument), "a URL that is not HTTP");
        expect(forged_->failed_with(ErrorCode::invalid_argument), "a line break in a header");
        std::puts("passed");
        return false;
    }

private:
    std::shared_ptr<Reply> send(larder::HttpRequest request, larder::Http& http) {
        http.send(std::move(request), all_.emplace_back(std::make_shared<Reply>()));
        return all_.back();
    }

    std::shared_ptr<larder::Http> http_ = larder::browser_http();
    std::vector<std::shared_ptr<Reply>> all_;
    larder::StopSource stop_;
    std::string file_ = origin() + "/index.html";
    std::shared_ptr<Reply> whole_ = send({.url = file_}, *http_);
    std::shared_ptr<Reply> part_ = send({.url = file_, .range = larder::ByteRange{2, 7}}, *http_);
    std::shared_ptr<Reply> rest_ = send({.url = file_, .range = larder::ByteRange{9}}, *http_);
    std::shared_ptr<Reply> refused_ = send({.url = file_}, *http_);
    std::shared_ptr<Reply> stopped_ = send({.url = origin() + "/stall", .stop = stop_.get_token()}, *http_);
    std::shared_ptr<Reply> stalled_ = send({.url = origin() + "/stall", .stall_limit = 200ms}, *http_);
    std::shared_ptr<Reply> slow_ = send({.url = origin() + "/stall", .time_limit = 200ms}, *http_);
    std::shared_ptr<Reply> elsewhere_ = send({.url = "data:,text"}, *http_);
    std::shared_ptr<Reply> forged_ = send({.url = file_, .headers = {{"a", "b\nc:d"}}}, *http_);
    std::shared_ptr<Reply> dropped_;
};

}  // namespace

int main() {
    run_frames(new Requests);
}
