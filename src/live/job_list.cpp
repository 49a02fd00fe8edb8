#include "live/job_list.hpp"

namespace larder::internal::live {

JobList::~JobList() {
    for (const Entry& entry : entries_) entry.ticket->end(DownloadState::cancelled);
}

Download JobList::handle_of(Entry& entry) {
    std::shared_ptr<Ticket> handle = entry.handle.lock();
    if (!handle) {
        // Once nobody can start it, it would wait for ever.
        handle = {entry.ticket.get(), [ticket = entry.ticket](Ticket* /*same*/) {
                      if (!ticket->started()) ticket->cancel();
                  }};
        entry.handle = handle;
    }
    return Download{std::move(handle)};
}

Download JobList::add(Kind kind, std::string name, MakeJob make) {
    const auto ticket = std::make_shared<Ticket>(std::move(name), pump_);
    if (kind == Kind::revert || kind == Kind::unpin) {
        ticket->start();
        ticket->offer(0, 0);
        ticket->forbid_cancelling();
    }
    std::unique_lock lock{mutex_};
    std::shared_ptr<Ticket> replaced;
    const auto last = std::find_if(entries_.rbegin(), entries_.rend(),
                                   [](const Entry& entry) { return changes_release(entry.kind); });
    if (changes_release(kind) && last != entries_.rend() && last->kind == Kind::update) {
        const DownloadState state = last->ticket->state();
        const bool is_wanted = !last->handle.expired() || last->ticket->started();
        const bool is_busy = state == DownloadState::checking || state == DownloadState::downloading;
        if (kind == Kind::update && is_wanted && is_busy) return handle_of(*last);
        replaced = last->ticket;
    }
    Download download = handle_of(entries_.emplace_back(Entry{kind, ticket, {}, std::move(make)}));
    lock.unlock();
    if (replaced) replaced->cancel();
    pump_->wake();
    return download;
}

std::vector<Download> JobList::unfinished() {
    std::vector<Download> downloads;
    const std::lock_guard lock{mutex_};
    for (Entry& entry : entries_) {
        if (!entry.ticket->ended()) downloads.push_back(handle_of(entry));
    }
    return downloads;
}

void JobList::step(StepReport& report) {
    bool release_is_changing = false;
    std::unique_lock lock{mutex_};
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        lock.unlock();
        if (!entry->ticket->ended() && !(changes_release(entry->kind) && release_is_changing)) {
            if (!entry->job) entry->job = entry->make(entry->ticket);
            if (entry->job.step()) report.worked = true;
            if (entry->job.done()) {
                const Result<DownloadState> state = std::exchange(entry->job, {}).take_outcome();
                entry->ticket->end(state ? *state : DownloadState::failed,
                                   state ? std::nullopt : std::optional{state.error()});
            }
        }
        const bool has_ended = entry->ticket->ended();
        if (has_ended) entry->job = {};
        report.worked = report.worked || has_ended;
        release_is_changing = release_is_changing || (changes_release(entry->kind) && !has_ended);
        lock.lock();
        entry = has_ended ? entries_.erase(entry) : std::next(entry);
    }
}

}  // namespace larder::internal::live
