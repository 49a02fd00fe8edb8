#pragma once

#include "assets/record.hpp"

#include <functional>
#include <memory_resource>
#include <mutex>
#include <thread>

namespace larder::internal::assets {

class Core;

/// Where records live, and how other threads tell the owner that they let go of one. Handles can outlive `Assets`,
/// so once closed it frees each record with its last count, and itself with the last record.
class Home {
public:
    Home(Core& core, const AssetsOptions& options);

    /// Null once closed. Owner thread.
    Core* core() const noexcept { return core_; }
    std::pmr::memory_resource* memory() const noexcept { return memory_; }

    /// Any thread, until closed.
    Time now() const { return clock_ ? clock_() : std::chrono::steady_clock::now().time_since_epoch(); }

    void take_ownership() noexcept { owner_ = std::this_thread::get_id(); }
    bool on_owner_thread() const noexcept { return owner_ == std::this_thread::get_id(); }

    Record& make(std::string_view address, std::uint64_t type);
    void free(Record& record) noexcept;

    /// Takes off a count that may be the last of its kind. Any thread.
    void drop(Record& record, std::uint64_t count, bool skip_grace) noexcept;

    bool has_drops() const noexcept { return has_drops_.load(std::memory_order_acquire); }

    /// The record that has waited longest since a drop, or null.
    Record* take_dropped() noexcept;

    /// Whether the queue of drops points at it, so that it must not be freed yet.
    bool is_dropped(const Record& record) noexcept;

    /// The caller has a count on every record, and gives them up afterwards.
    void close() noexcept;

private:
    Core* core_;
    std::pmr::memory_resource* memory_;
    std::function<Time()> clock_;
    Time grace_;
    std::atomic<std::thread::id> owner_{std::this_thread::get_id()};
    std::size_t records_ = 0;

    std::mutex mutex_;
    Record* first_dropped_ = nullptr;
    Record* last_dropped_ = nullptr;
    std::atomic<bool> has_drops_{false};
    bool closed_ = false;
};

}  // namespace larder::internal::assets
