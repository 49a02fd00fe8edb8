#pragma once

#include "assets/graph/record.hpp"

#include <functional>
#include <memory_resource>
#include <mutex>
#include <thread>

namespace larder::internal::assets {

class Core;

/// Allocates records, and is how other threads tell the owner that they let go of one. Handles can outlive `Assets`,
/// so once closed it frees each record with its last count, and itself with the last record.
class RecordStore {
public:
    RecordStore(Core& core, const AssetsOptions& options);

    /// For the members of handles. Null once `Assets` has begun to end. Owner thread.
    Core* core() const noexcept { return core_; }
    void forget_core() noexcept { core_ = nullptr; }

    /// The game's resource. Any thread.
    std::pmr::memory_resource* memory() const noexcept { return memory_; }

    /// Any thread, until closed.
    Time now() const { return clock_ ? clock_() : steady_now(); }

    void take_ownership() noexcept { owner_ = std::this_thread::get_id(); }
    bool on_owner_thread() const noexcept { return owner_ == std::this_thread::get_id(); }

    Record& make(std::string_view address, std::uint64_t type);
    void free(Record& record) noexcept;

    /// For links and jobs. Owner thread.
    template <class Part>
    Part& make_part() {
        return *::new (memory_->allocate(sizeof(Part), alignof(Part))) Part;
    }
    template <class Part>
    void free_part(Part& part) noexcept {
        part.~Part();
        memory_->deallocate(&part, sizeof(Part), alignof(Part));
    }

    /// Takes off a count that may be the last of its kind, and queues the record for the owner. Any thread.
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

/// Keeps a record's memory while it waits in a queue. It is not a count: the record can be cancelled or destroyed
/// meanwhile, so look at its state again. Owner thread.
class RecordRef {
public:
    RecordRef() noexcept = default;
    explicit RecordRef(Record& record) noexcept : record_(&record) { ++record.references; }
    RecordRef(RecordRef&& other) noexcept : record_(std::exchange(other.record_, nullptr)) {}
    RecordRef& operator=(RecordRef other) noexcept {
        std::swap(record_, other.record_);
        return *this;
    }
    ~RecordRef() {
        if (record_ == nullptr || --record_->references > 0) return;
        if (record_->kind == Record::Kind::removed) record_->store->free(*record_);
    }

    explicit operator bool() const noexcept { return record_ != nullptr; }
    Record& operator*() const noexcept { return *record_; }
    Record* operator->() const noexcept { return record_; }

private:
    Record* record_ = nullptr;
};

}  // namespace larder::internal::assets
