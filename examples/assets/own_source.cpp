// A source whose reads complete later on another thread, as those of a network client do.
#include <larder/assets.hpp>

#include <iostream>
#include <map>
#include <mutex>
#include <thread>

namespace {

/// Stands for an asynchronous client library.
class Client {
public:
    ~Client() {
        for (std::thread& transfer : transfers_) transfer.join();
    }

    void later(std::function<void()> deliver) {
        const std::lock_guard lock{mutex_};
        transfers_.emplace_back(std::move(deliver));
    }

private:
    std::mutex mutex_;
    std::vector<std::thread> transfers_;
};

class RemoteSource final : public larder::Source {
public:
    explicit RemoteSource(Client& client) : client_(client) {}

    std::string name() const override { return "remote"; }

    void list(const std::function<void(const larder::AssetInfo&)>& visit) override {
        for (const auto& [address, bytes] : files_) visit({.address = address, .size = bytes.size()});
    }

    larder::Result<larder::AssetInfo> find(std::string_view address, larder::TypeId /*type*/) override {
        const auto file = files_.find(address);
        if (file == files_.end()) return larder::Error{larder::ErrorCode::not_found};
        return larder::AssetInfo{.address = file->first, .size = file->second.size()};
    }

    void read(const larder::ReadRequest& request, ReadDone done) override {
        const auto file = files_.find(request.address);
        if (file == files_.end()) return done(larder::Error{larder::ErrorCode::not_found});
        client_.later([bytes = file->second, range = request.range, stop = request.stop, done = std::move(done)] {
            if (stop.stop_requested()) return done(larder::Error{larder::ErrorCode::cancelled});
            done(larder::ReadData{.bytes = bytes.slice(range.offset, range.size)});
        });
    }

private:
    Client& client_;
    std::map<std::string, larder::Bytes, std::less<>> files_{{"news.txt", larder::Bytes::copy_of("Double loot today")}};
};

}  // namespace

int main() {
    Client client;
    larder::Assets assets;
    if (!assets.mount(std::make_shared<RemoteSource>(client))) return 1;
    const auto news = assets.load<std::string>("news.txt");
    if (!assets.wait(news)) return 1;
    std::cout << *news << '\n';
}
