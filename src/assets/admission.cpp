#include "assets/admission.hpp"

namespace larder::internal::assets {

void Admission::push_back(Job& job) {
    queue_of(job).push_back(job, job.ticket.rank);
    job.ticket.queued = true;
}

void Admission::push_front(Job& job) {
    queue_of(job).push_front(job, job.ticket.rank);
    job.ticket.queued = true;
}

void Admission::remove(Job& job) noexcept {
    queue_of(job).remove(job, job.ticket.rank);
    job.ticket.queued = false;
}

Job* Admission::next() const noexcept {
    Job* root = roots_.front();
    Job* need = needs_.front();
    if (root != nullptr && (need == nullptr || root->ticket.rank > need->ticket.rank) && admits(*root)) return root;
    return need != nullptr && admits(*need) ? need : nullptr;
}

bool Admission::admits(const Job& job) const noexcept {
    const Job::Ticket& ticket = job.ticket;
    const Ledger& ledger = ticket.rank.priority == urgent ? waited_for_ : everyone_;
    const std::uint64_t used = ticket.rank.depth > 0 ? ledger.unblocked : ledger.all;
    return used == 0 || (used < cap_ && ticket.file_size <= cap_ - used);
}

void Admission::set_rank(Job& job, Rank rank) {
    const bool queued = job.ticket.queued;
    if (queued) remove(job);
    add_to_ledgers(job.ticket, 0 - job.ticket.bytes);
    job.ticket.rank = rank;
    add_to_ledgers(job.ticket, job.ticket.bytes);
    if (queued) push_back(job);
}

void Admission::set_bytes(Job& job, std::uint64_t bytes, bool blocked) noexcept {
    add_to_ledgers(job.ticket, 0 - job.ticket.bytes);
    job.ticket.bytes = bytes;
    job.ticket.blocked = blocked;
    add_to_ledgers(job.ticket, bytes);
}

void Admission::add_to_ledgers(const Job::Ticket& ticket, std::uint64_t bytes) noexcept {
    const auto add = [&](Ledger& ledger) {
        ledger.all += bytes;
        if (!ticket.blocked) ledger.unblocked += bytes;
    };
    add(everyone_);
    if (ticket.rank.priority == urgent) add(waited_for_);
}

}  // namespace larder::internal::assets
