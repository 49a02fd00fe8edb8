#include "core/platform/thread.hpp"
#include "curl/transfer.hpp"

#include <algorithm>
#include <list>
#include <mutex>

namespace larder {
namespace internal::curl {
namespace {

struct Wake {
    CURLM* multi;
    void operator()() const noexcept { curl_multi_wakeup(multi); }
};

/// The transfers that are under way. One thread uses it.
class Running {
public:
    explicit Running(CURLM* multi) : multi_(multi) {}
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() {
        while (!entries_.empty()) end(entries_.begin(), Error{ErrorCode::cancelled});
    }

    void start(std::unique_ptr<Transfer> transfer, const CurlOptions& options) {
        if (transfer->stop().stop_requested()) return transfer->end(Error{ErrorCode::cancelled});
        if (Result<void> prepared = transfer->prepare(options); !prepared) return transfer->end(prepared);
        if (const CURLMcode code = curl_multi_add_handle(multi_, transfer->handle()); code != CURLM_OK) {
            return transfer->end(Error{ErrorCode::io, curl_multi_strerror(code)});
        }
        entries_.emplace_back(std::move(transfer), multi_);
    }

    /// Moves what bytes it can, ends what is over, and then sleeps until there is more to do or it is woken.
    void step() {
        int count = 0;
        curl_multi_perform(multi_, &count);
        while (const CURLMsg* done = curl_multi_info_read(multi_, &count)) {
            const auto entry = std::ranges::find(entries_, done->easy_handle, &Entry::handle);
            end(entry, entry->transfer->outcome_of(done->data.result));
        }
        std::chrono::nanoseconds sleep = std::chrono::minutes{1};
        for (auto entry = entries_.begin(); entry != entries_.end();) {
            const auto current = entry++;
            if (const auto left = current->transfer->time_left(Clock::now())) {
                sleep = std::min(sleep, *left);
            } else {
                end(current, left.error());
            }
        }
        const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(sleep).count();
        curl_multi_poll(multi_, nullptr, 0, static_cast<int>(milliseconds), nullptr);
    }

private:
    struct Entry {
        Entry(std::unique_ptr<Transfer> started, CURLM* multi)
            : transfer(std::move(started)), wake_on_stop(transfer->stop(), Wake{multi}) {}
        CURL* handle() const { return transfer->handle(); }

        std::unique_ptr<Transfer> transfer;
        StopCallback<Wake> wake_on_stop;
    };

    void end(std::list<Entry>::iterator entry, Result<void> outcome) {
        curl_multi_remove_handle(multi_, entry->handle());
        entry->transfer->end(std::move(outcome));
        entries_.erase(entry);
    }

    CURLM* multi_;
    std::list<Entry> entries_;
};

class Client final : public Http {
public:
    explicit Client(CurlOptions options) : options_(std::move(options)) {
        // It is never undone, since the game may use libcurl too.
        static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
        if (initialised == CURLE_OK) multi_ = curl_multi_init();
        if (multi_ == nullptr) {
            open_ = Error{ErrorCode::io, "libcurl does not start"};
        } else if (Result<Thread> started =
                       Thread::start("larder http", [this](const StopToken& stop) { run(stop); })) {
            thread_ = *std::move(started);
        } else {
            open_ = started.error();
        }
    }

    ~Client() override {
        {
            const std::scoped_lock lock{mutex_};
            open_ = Error{ErrorCode::cancelled};
        }
        thread_ = {};
        for (const auto& transfer : take_waiting()) transfer->end(Error{ErrorCode::cancelled});
        curl_multi_cleanup(multi_);
    }

    void send(HttpRequest request, std::shared_ptr<HttpSink> sink) override {
        std::unique_lock lock{mutex_};
        if (const Result<void> open = open_; !open) {
            lock.unlock();
            return sink->end(open);
        }
        waiting_.push_back(std::make_unique<Transfer>(std::move(request), std::move(sink)));
        curl_multi_wakeup(multi_);
    }

private:
    void run(const StopToken& stop) {
        const StopCallback<Wake> wake_on_stop{stop, Wake{multi_}};
        Running running{multi_};
        while (!stop.stop_requested()) {
            for (auto& transfer : take_waiting()) running.start(std::move(transfer), options_);
            running.step();
        }
    }

    std::vector<std::unique_ptr<Transfer>> take_waiting() {
        const std::scoped_lock lock{mutex_};
        return std::exchange(waiting_, {});
    }

    const CurlOptions options_;
    CURLM* multi_ = nullptr;
    std::mutex mutex_;
    Result<void> open_;  ///< Why it takes no more requests, if it does not.
    std::vector<std::unique_ptr<Transfer>> waiting_;
    Thread thread_;
};

}  // namespace
}  // namespace internal::curl

std::shared_ptr<Http> curl_http(const CurlOptions& options) {
    return std::make_shared<internal::curl::Client>(options);
}

}  // namespace larder
