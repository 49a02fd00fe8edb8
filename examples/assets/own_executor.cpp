// Loading on the game's own job system. Usage: own_executor CONTENT
#include <larder/assets.hpp>
#include <larder/content.hpp>

#include <condition_variable>
#include <deque>
#include <iostream>
#include <mutex>
#include <thread>

namespace {

/// Stands for the engine's.
class JobSystem {
public:
    ~JobSystem() {
        submit(nullptr);
        thread_.join();
    }

    void submit(std::function<void()> job) {
        const std::lock_guard lock{mutex_};
        jobs_.push_back(std::move(job));
        ready_.notify_one();
    }

private:
    void work() {
        std::unique_lock lock{mutex_};
        while (true) {
            ready_.wait(lock, [this] { return !jobs_.empty(); });
            const std::function<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            if (!job) return;
            lock.unlock();
            job();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable ready_;
    std::deque<std::function<void()>> jobs_;
    std::thread thread_{[this] { work(); }};
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    JobSystem jobs;
    larder::Assets assets{{.workers = 2,  // the most tasks that it has with the job system at once
                           .executor = [&jobs](std::function<void()> task) { jobs.submit(std::move(task)); }}};
    if (!assets.mount(larder::open_folder(argv[1]))) return 1;
    const larder::Group everything = assets.load_group({.glob = "**"});
    while (everything.pending()) assets.update();
    std::cout << everything.members().size() << " assets, " << everything.progress().done << " bytes\n";
    return everything.ready() ? 0 : 1;
}
