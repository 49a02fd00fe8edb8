#include "browser/fetch.hpp"

#include <larder/browser.hpp>

#include <vector>

namespace larder {
namespace {

using internal::browser::Exchange;

class BrowserHttp final : public Http {
public:
    ~BrowserHttp() override {
        std::unique_lock lock{mutex_};
        closed_ = true;
        lock.unlock();
        for (const std::weak_ptr<Exchange>& sent : sent_) {
            if (const std::shared_ptr<Exchange> exchange = sent.lock()) exchange->end(Error{ErrorCode::cancelled});
        }
    }

    void send(HttpRequest request, std::shared_ptr<HttpSink> sink) override {
        if (Result<void> sound = internal::browser::check_request(request); !sound) return sink->end(std::move(sound));
        auto exchange = std::make_shared<Exchange>(std::move(request), std::move(sink));
        if (!remember(exchange)) return exchange->end(Error{ErrorCode::cancelled});
        if (exchange->goes_on()) internal::browser::fetch(std::move(exchange));
    }

private:
    bool remember(const std::shared_ptr<Exchange>& exchange) {
        const std::lock_guard lock{mutex_};
        if (closed_) return false;
        std::erase_if(sent_, [](const std::weak_ptr<Exchange>& sent) { return sent.expired(); });
        sent_.push_back(exchange);
        return true;
    }

    std::mutex mutex_;
    std::vector<std::weak_ptr<Exchange>> sent_;
    bool closed_ = false;  ///< A sink may send again while the destructor ends it.
};

}  // namespace

std::shared_ptr<Http> browser_http() {
    return std::make_shared<BrowserHttp>();
}

}  // namespace larder
