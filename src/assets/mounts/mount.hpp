#pragma once

#include <larder/assets/assets.hpp>

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>

namespace larder::internal::assets {

/// A source that may still have to be opened. Any thread.
class Mount {
public:
    using Opened = Result<std::shared_ptr<Source>>;

    Mount(MountId id, std::function<Opened()> open) : id_(id), open_(std::move(open)) {}

    MountId id() const noexcept { return id_; }

    /// Whether `open` has run, so that nothing here blocks.
    bool settled() const noexcept { return settled_.load(std::memory_order_acquire); }

    /// Opens it, or waits for the thread that is doing so.
    const Opened& open();

    /// As `open`, but null if that failed. Code that is opening a mount sees only the earlier ones.
    std::shared_ptr<Source> source();

private:
    MountId id_;
    std::function<Opened()> open_;
    std::mutex mutex_;
    std::optional<Opened> opened_;
    std::atomic<bool> settled_{false};
};

}  // namespace larder::internal::assets
