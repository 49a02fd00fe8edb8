#include "builder/file_syncs.hpp"

#include <algorithm>

namespace larder::internal::builder {
namespace {

constexpr std::size_t most_syncing = 32;

}  // namespace

FileSyncs::FileSyncs(std::size_t files, Executor executor)
    : workers_("larder-sync", static_cast<unsigned>(std::min(files, most_syncing)), std::move(executor),
               [this](unsigned /*worker*/) { return sync_next(); }) {}

Result<void> FileSyncs::add(File file) {
    if (auto room = await(most_syncing - 1); !room) return room;
    {
        const std::lock_guard lock{mutex_};
        waiting_.push_back(std::move(file));
        ++unfinished_;
    }
    workers_.wake();
    return {};
}

Result<void> FileSyncs::await(std::size_t left) {
    std::unique_lock lock{mutex_};
    while (unfinished_ > left) {
        if (waiting_.empty()) {
            synced_.wait(lock);
        } else {
            lock.unlock();
            sync_next();
            lock.lock();
        }
    }
    return outcome_;
}

bool FileSyncs::sync_next() {
    std::unique_lock lock{mutex_};
    if (waiting_.empty()) return false;
    Result<void> synced;
    {
        const File file = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        synced = file.sync();
    }
    lock.lock();
    if (outcome_) outcome_ = std::move(synced);
    --unfinished_;
    synced_.notify_one();
    return true;
}

}  // namespace larder::internal::builder
