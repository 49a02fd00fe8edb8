#include "assets/support/garbage.hpp"

#include "assets/support/heap_relief.hpp"

namespace larder {
namespace {

thread_local internal::assets::Garbage::Batch* batch_being_gathered = nullptr;

}  // namespace

void detail::free_on_worker(std::shared_ptr<const void> garbage) noexcept {
    auto* batch = batch_being_gathered;
    if (batch == nullptr || !garbage) return;
    // Assets of one bundle come in runs, and one share of it is enough to keep it from closing here.
    const bool repeated =
        !batch->empty() && !batch->back().owner_before(garbage) && !garbage.owner_before(batch->back());
    if (!repeated) batch->push_back(std::move(garbage));
}

namespace internal::assets {

Garbage::Gathering::Gathering(Garbage& garbage) noexcept
    : outer_(std::exchange(batch_being_gathered, garbage.has_workers_ ? &garbage.batch_ : nullptr)) {}

Garbage::Gathering::~Gathering() {
    batch_being_gathered = outer_;
}

void Garbage::relieve_heaps(std::uint64_t work_done) {
    constexpr std::uint64_t work_between_reliefs = 512;
    if (work_done - relieved_at_ < work_between_reliefs) return;
    relieved_at_ = work_done;
    relieve_heap();
    worker_relief_due_ = has_workers_;
}

Garbage::Batch Garbage::take_batch() {
    // A worker relieves its heap after any batch.
    if (std::exchange(worker_relief_due_, false)) batch_.emplace_back();
    return std::exchange(batch_, {});
}

bool Garbage::sweep() {
    if (sweepers_.empty()) return false;
    if (sweepers_.back()()) sweepers_.pop_back();
    return true;
}

}  // namespace internal::assets
}  // namespace larder
