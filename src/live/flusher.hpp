#pragma once

#include "core/workers.hpp"
#include "live/disk.hpp"

#include <mutex>
#include <optional>

namespace larder::internal::live {

/// One sync of a file, done by whoever asks first. Any thread.
class Flush {
public:
    explicit Flush(std::shared_ptr<WritableFile> file) : file_(std::move(file)) {}

    /// Blocks. Everyone gets the one outcome, since the system reports a lost write only once.
    Result<void> run() {
        const std::lock_guard lock{mutex_};
        if (file_) outcome_ = std::exchange(file_, nullptr)->sync();
        return outcome_;
    }

private:
    std::mutex mutex_;
    std::shared_ptr<WritableFile> file_;
    Result<void> outcome_;
};

/// Gives a flush a head start on a thread of its own, where there may be one, so that a download goes on while the disk
/// catches up. Whoever needs the flush must still run it. For steps.
class Flusher {
public:
    explicit Flusher(bool may_start_a_thread) : may_start_a_thread_(may_start_a_thread) {}

    void start(const std::shared_ptr<Flush>& flush) {
        if (!may_start_a_thread_) return;
        if (!worker_) worker_.emplace("larder sync", 1, Executor{}, [this](unsigned) { return run_latest(); });
        {
            const std::lock_guard lock{mutex_};
            latest_ = flush;
        }
        worker_->wake();
    }

private:
    bool run_latest() {
        std::unique_lock lock{mutex_};
        const std::shared_ptr<Flush> flush = latest_.lock();
        lock.unlock();
        if (flush) static_cast<void>(flush->run());
        return false;
    }

    const bool may_start_a_thread_;
    std::mutex mutex_;
    std::weak_ptr<Flush> latest_;
    std::optional<Workers> worker_;
};

}  // namespace larder::internal::live
