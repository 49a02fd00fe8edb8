#include "assets/graph/record_store.hpp"

#include "core/address_parts.hpp"

#include <algorithm>

namespace larder::internal::assets {

RecordStore::RecordStore(Core& core, const AssetsOptions& options)
    : core_(&core),
      memory_(options.memory != nullptr ? options.memory : std::pmr::get_default_resource()),
      clock_(options.clock),
      grace_(to_time(options.grace)) {}

Record& RecordStore::make(std::string_view address, std::uint64_t type) {
    address = address.substr(0, max_address_size);
    auto* record = ::new (memory_->allocate(sizeof(Record) + address.size(), alignof(Record))) Record;
    std::ranges::copy(address, reinterpret_cast<char*>(record + 1));
    record->address_size = static_cast<std::uint16_t>(address.size());
    record->type = type;
    record->store = this;
    ++records_;
    return *record;
}

void RecordStore::free(Record& record) noexcept {
    const std::size_t size = sizeof(Record) + record.address_size;
    record.~Record();
    memory_->deallocate(&record, size, alignof(Record));
    --records_;
}

// The count falls under the lock, so the owner, which asks `is_dropped` before it frees, cannot get in between.
void RecordStore::drop(Record& record, std::uint64_t count, bool skip_grace) noexcept {
    std::unique_lock lock{mutex_};
    if (closed_) {
        if (record.counts.fetch_sub(count, std::memory_order_acq_rel) != count) return;
        free(record);
        if (records_ != 0) return;
        lock.unlock();
        delete this;
        return;
    }
    if (count == Record::one_handle) {
        const bool at_once = skip_grace || grace_ <= Time{};
        record.keep_until.store(at_once ? Record::no_grace : later(now(), grace_), std::memory_order_relaxed);
    }
    record.counts.fetch_sub(count, std::memory_order_acq_rel);
    if (std::exchange(record.dropped, true)) return;
    record.next_dropped = nullptr;
    (first_dropped_ != nullptr ? last_dropped_->next_dropped : first_dropped_) = &record;
    last_dropped_ = &record;
    has_drops_.store(true, std::memory_order_release);
}

Record* RecordStore::take_dropped() noexcept {
    if (!has_drops()) return nullptr;
    const std::lock_guard lock{mutex_};
    Record* record = first_dropped_;
    first_dropped_ = record->next_dropped;
    has_drops_.store(first_dropped_ != nullptr, std::memory_order_relaxed);
    record->dropped = false;
    return record;
}

bool RecordStore::is_dropped(const Record& record) noexcept {
    const std::lock_guard lock{mutex_};
    return record.dropped;
}

void RecordStore::close() noexcept {
    std::function<Time()> clock;  // What it captured may hold handles, so it dies outside the lock.
    std::unique_lock lock{mutex_};
    closed_ = true;
    clock.swap(clock_);
    if (records_ != 0) return;
    lock.unlock();
    delete this;
}

}  // namespace larder::internal::assets

namespace larder::detail {

using internal::assets::Record;

void drop_last_handle(Slot& slot, bool skip_grace) noexcept {
    auto& record = static_cast<Record&>(slot);
    record.store->drop(record, Slot::one_handle, skip_grace);
}

void drop_need(Slot& slot) noexcept {
    for (std::uint64_t counts = slot.counts.load(std::memory_order_relaxed); counts != Slot::one_need;) {
        if (slot.counts.compare_exchange_weak(counts, counts - Slot::one_need, std::memory_order_release)) return;
    }
    auto& record = static_cast<Record&>(slot);
    record.store->drop(record, Slot::one_need, false);
}

bool on_owner_thread(const Slot& slot) noexcept {
    return static_cast<const Record&>(slot).store->on_owner_thread();
}

}  // namespace larder::detail
