// A source whose files must be downloaded before they can be read, by a client that the main loop polls.
#include <larder/assets.hpp>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <map>
#include <mutex>
#include <thread>

namespace {

using namespace std::chrono_literals;

struct Download final : larder::Fetch {
    void set_priority(int now) override { priority = now; }
    void cancel() override { wanted = false; }

    std::string address;
    larder::Source::FetchDone done;
    std::atomic<int> priority = 0;
    std::atomic<bool> wanted = true;
};

class DownloadingSource final : public larder::Source {
public:
    std::string name() const override { return "downloads"; }

    void list(const std::function<void(const larder::AssetInfo&)>& visit) override {
        for (const auto& [address, text] : server_) visit({.address = address, .size = text.size()});
    }

    larder::Result<larder::AssetInfo> find(std::string_view address, larder::TypeId /*type*/) override {
        const auto file = server_.find(address);
        if (file == server_.end()) return larder::Error{larder::ErrorCode::not_found};
        return larder::AssetInfo{.address = file->first, .size = file->second.size()};
    }

    std::shared_ptr<larder::Fetch> prepare(const larder::FetchRequest& request, const FetchDone& done) override {
        const std::lock_guard lock{mutex_};
        if (downloaded_.contains(request.address)) return nullptr;
        const auto download = queue_.emplace_back(std::make_shared<Download>());
        download->address = request.address;
        download->priority = request.priority;
        download->done = done;
        return download;
    }

    bool can_wait() const noexcept override { return std::this_thread::get_id() != main_thread_; }

    void read(const larder::ReadRequest& request, ReadDone done) override {
        const std::lock_guard lock{mutex_};
        const auto file = downloaded_.find(request.address);
        if (file == downloaded_.end()) return done(larder::Error{larder::ErrorCode::would_block, "not downloaded yet"});
        done(larder::ReadData{.bytes = file->second.slice(request.range.offset, request.range.size)});
    }

    /// Stands in for a network: each call brings the most urgent file.
    void poll() {
        const std::lock_guard lock{mutex_};
        std::erase_if(queue_, [](const auto& download) { return !download->wanted; });
        const auto next = std::ranges::max_element(queue_, {}, [](const auto& one) { return one->priority.load(); });
        if (next == queue_.end()) return;
        downloaded_.emplace((*next)->address, larder::Bytes::copy_of(server_.at((*next)->address)));
        (*next)->done({});
        queue_.erase(next);
    }

private:
    const std::map<std::string, std::string, std::less<>> server_{{"winter.level", "Snow"}, {"credits.txt", "Thanks"}};
    const std::thread::id main_thread_ = std::this_thread::get_id();
    std::mutex mutex_;
    std::map<std::string, larder::Bytes, std::less<>> downloaded_;
    std::vector<std::shared_ptr<Download>> queue_;
};

}  // namespace

int main() {
    larder::Assets assets;
    const auto source = std::make_shared<DownloadingSource>();
    if (!assets.mount(source)) return 1;

    const auto credits = assets.load<std::string>("credits.txt");
    const auto level = assets.load<std::string>("winter.level", {.priority = 10});
    while (level.pending() || credits.pending()) {
        source->poll();
        assets.update({.budget = 1ms});
    }
    if (!level.ready() || !credits.ready()) return 1;
    std::cout << *level << '\n' << *credits << '\n';
}
