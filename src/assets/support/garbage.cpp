#include "assets/support/garbage.hpp"

#include "assets/support/error_access.hpp"

namespace larder {
namespace {

thread_local internal::assets::Garbage* gathering_for = nullptr;

}  // namespace

void detail::free_on_worker(std::shared_ptr<const void> garbage) noexcept {
    if (gathering_for == nullptr || !gathering_for->has_workers_ || !garbage) return;
    auto& batch = gathering_for->batch_;
    // Assets of one bundle come in runs, and one share of it is enough to keep it from closing here.
    const bool repeated = !batch.empty() && !batch.back().owner_before(garbage) && !garbage.owner_before(batch.back());
    if (!repeated) batch.push_back(std::move(garbage));
}

namespace internal::assets {

Garbage::Gathering::Gathering(Garbage& garbage) noexcept : outer_(std::exchange(gathering_for, &garbage)) {}

Garbage::Gathering::~Gathering() {
    gathering_for = outer_;
}

void Garbage::relieve_heaps(std::uint64_t work_done) {
    constexpr std::uint64_t work_between_reliefs = 512;
    work_done += swept_;
    if (work_done - relieved_at_ < work_between_reliefs) return;
    relieved_at_ = work_done;
    lid_.relieve();
    worker_relief_due_ = has_workers_;
}

Garbage::Batch Garbage::take_batch() {
    // A worker relieves its heap after any batch.
    if (std::exchange(worker_relief_due_, false)) batch_.emplace_back();
    return std::exchange(batch_, {});
}

void Garbage::discard_error(std::optional<Error> error) {
    if (error && gathering_for != nullptr) gathering_for->errors_.push_back(*std::move(error));
}

bool Garbage::sweep() {
    if (errors_.empty() && sweepers_.empty()) return false;
    swept_ += items_in_a_slice;
    for (std::size_t freed = 0; freed < items_in_a_slice && !errors_.empty(); ++freed) {
        if (!detail::ErrorAccess::free_head(errors_.back())) errors_.pop_back();
    }
    if (!sweepers_.empty() && sweepers_.back()()) sweepers_.pop_back();
    return true;
}

}  // namespace internal::assets
}  // namespace larder
