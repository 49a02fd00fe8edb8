#pragma once

#include <larder/core/source.hpp>

#include "core/platform/thread.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

namespace larder::internal {

/// Whether a late answer from `source` can come while the calling thread is blocked.
inline bool may_wait_for(const Source& source) noexcept {
    return can_have_threads() && source.can_wait();
}

inline Error would_block(std::string_view address) {
    return {ErrorCode::would_block, "its bytes have not arrived, and this thread cannot wait for them",
            std::string{address}};
}

/// Where a source puts an answer that its caller may have stopped waiting for. Any thread.
class LateAnswer {
public:
    /// False, and does nothing, after the first time.
    bool give(Result<ReadData> answer) {
        const std::lock_guard lock{mutex_};
        if (std::exchange(given_, true)) return false;
        answer_.emplace(std::move(answer));
        arrived_.notify_one();
        return true;
    }

    bool given() {
        const std::lock_guard lock{mutex_};
        return given_;
    }

    /// Empty if it does not come within `patience`.
    std::optional<Result<ReadData>> take(std::chrono::milliseconds patience) {
        std::unique_lock lock{mutex_};
        if (patience.count() > 0) arrived_.wait_for(lock, patience, [this] { return given_; });
        return std::exchange(answer_, std::nullopt);
    }

private:
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::optional<Result<ReadData>> answer_;
    bool given_ = false;
};

}  // namespace larder::internal
