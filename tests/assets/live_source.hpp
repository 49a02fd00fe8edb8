#pragma once

#include "assets/fake_source.hpp"

#include <atomic>
#include <thread>

namespace larder::test {

/// A `FakeSource` that watches its files, and whose bytes a test can put behind a fetch.
class LiveSource final : public Source {
public:
    class Download final : public Fetch {
    public:
        void set_priority(int now) override { priority = now; }
        void cancel() override { cancelled = true; }

        std::string address;
        FetchDone done;
        std::atomic<int> priority = 0;
        std::atomic<bool> cancelled = false;
    };

    /// Loads of it fetch, until one of those fetches succeeds.
    void make_remote(const std::string& address) {
        const std::lock_guard lock{mutex_};
        remote_.insert(address);
    }

    std::vector<std::shared_ptr<Download>> downloads() {
        const std::lock_guard lock{mutex_};
        return downloads_;
    }

    void complete(std::size_t index, const Result<void>& outcome = {}) {
        std::unique_lock lock{mutex_};
        const std::shared_ptr<Download> download = downloads_.at(index);
        downloads_.erase(downloads_.begin() + static_cast<std::ptrdiff_t>(index));
        if (outcome) remote_.erase(download->address);
        lock.unlock();
        download->done(outcome);
    }

    void complete_all() {
        while (!downloads().empty()) complete(0);
    }

    std::string name() const override { return "live"; }
    void list(const std::function<void(const AssetInfo&)>& visit) override {
        if (on_list) on_list();
        files->list(visit);
    }
    Result<AssetInfo> find(std::string_view address, TypeId type) override { return files->find(address, type); }
    void read(const ReadRequest& request, ReadDone done) override { files->read(request, std::move(done)); }
    Result<std::vector<Edge>> edges(std::string_view address) override { return files->edges(address); }
    std::vector<std::string> take_changes() override { return files->take_changes(); }
    bool watches_files() const noexcept override { return true; }
    bool can_wait() const noexcept override { return std::this_thread::get_id() != main_loop; }

    std::shared_ptr<Fetch> prepare(const FetchRequest& request, const FetchDone& done) override {
        const std::lock_guard lock{mutex_};
        if (!remote_.contains(request.address)) return nullptr;
        const auto download = downloads_.emplace_back(std::make_shared<Download>());
        download->address = request.address;
        download->done = done;
        download->priority = request.priority;
        return download;
    }

    const std::shared_ptr<FakeSource> files = std::make_shared<FakeSource>();
    std::thread::id main_loop;  ///< If set, late answers come only from that thread.
    std::function<void()> on_list;

private:
    std::mutex mutex_;
    std::set<std::string, std::less<>> remote_;
    std::vector<std::shared_ptr<Download>> downloads_;
};

}  // namespace larder::test
