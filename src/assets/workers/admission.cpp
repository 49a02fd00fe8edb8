#include "assets/workers/admission.hpp"

namespace larder::internal::assets {

void Admission::push_back(Job& job) {
    queue_of(job).push_back(job, job.scheduling.rank);
    job.scheduling.queued = true;
}

void Admission::push_front(Job& job) {
    queue_of(job).push_front(job, job.scheduling.rank);
    job.scheduling.queued = true;
}

void Admission::remove(Job& job) noexcept {
    queue_of(job).remove(job, job.scheduling.rank);
    job.scheduling.queued = false;
}

Job* Admission::next() const noexcept {
    Job* root = roots_.front();
    Job* need = needs_.front();
    if (root != nullptr && (need == nullptr || root->scheduling.rank > need->scheduling.rank) && admits(*root))
        return root;
    return need != nullptr && admits(*need) ? need : nullptr;
}

bool Admission::admits(const Job& job) const noexcept {
    const Job::Scheduling& state = job.scheduling;
    const Ledger& ledger = state.rank.priority == urgent ? waited_for_ : everyone_;
    const std::uint64_t used = state.rank.depth > 0 ? ledger.unblocked : ledger.all;
    return used == 0 || (used < cap_ && state.file_size <= cap_ - used);
}

void Admission::set_rank(Job& job, Rank rank) {
    const bool queued = job.scheduling.queued;
    if (queued) remove(job);
    add_to_ledgers(job.scheduling, 0 - job.scheduling.bytes);
    job.scheduling.rank = rank;
    add_to_ledgers(job.scheduling, job.scheduling.bytes);
    if (queued) push_back(job);
}

void Admission::set_bytes(Job& job, std::uint64_t bytes, bool blocked) noexcept {
    add_to_ledgers(job.scheduling, 0 - job.scheduling.bytes);
    job.scheduling.bytes = bytes;
    job.scheduling.blocked = blocked;
    add_to_ledgers(job.scheduling, bytes);
}

void Admission::add_to_ledgers(const Job::Scheduling& state, std::uint64_t bytes) noexcept {
    const auto add = [&](Ledger& ledger) {
        ledger.all += bytes;
        if (!state.blocked) ledger.unblocked += bytes;
    };
    add(everyone_);
    if (state.rank.priority == urgent) add(waited_for_);
}

}  // namespace larder::internal::assets
