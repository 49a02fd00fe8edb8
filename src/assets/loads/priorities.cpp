#include "assets/loads/priorities.hpp"

#include "assets/loads/awaited.hpp"
#include "assets/support/queue.hpp"

namespace larder::internal::assets {

void Priorities::request(Job& job, Priority priority) {
    job.ranking.requested = priority;
    if (priority >= job.ranking.rank.priority) return raise(job, {priority, 0});
    reconsider(job);
}

void Priorities::raise(Job& job, Rank rank) {
    if (part_ == Part::reading_dependants && &*current_ == job.record) highest_ = std::max(highest_, rank.priority);
    const Rank before = job.ranking.rank;
    rank = {std::max(rank.priority, before.priority), before.depth > 0 ? before.depth : rank.depth};
    if (job.stage == Job::Stage::created) {
        job.ranking.rank = rank;
        return stages_.move(job, Job::Stage::with_workers);
    }
    if (rank == before) return;
    stages_.set_rank(job, rank);
    if (rank.priority == before.priority || job.linking.awaited == 0) return;
    job.ranking.changed = true;
    enqueue(job);
}

void Priorities::pass_on(const Link& link) {
    Job* need = awaited_job(link);
    if (need == nullptr) return;
    const Record& dependant = link.owner();
    const Rank rank = dependant.job->ranking.rank;
    raise(*need, {rank.priority, dependant.kind == Record::Kind::group ? 0 : rank.depth + 1});
}

void Priorities::reconsider(Job& job) {
    if (job.ranking.rank.priority <= job.ranking.requested) return;
    job.ranking.may_fall = true;
    enqueue(job);
}

void Priorities::enqueue(Job& job) {
    if (!std::exchange(job.ranking.queued, true)) queue_.emplace_back(*job.record);
}

bool Priorities::advance() {
    if (part_ == Part::none && queue_.empty()) return false;
    for (int visited = 0; visited < visits_in_a_slice && (part_ != Part::none || !queue_.empty()); ++visited) {
        graph_.count_visit();
        if (part_ == Part::none) {
            begin_next();
        } else if (!current_->is(State::pending)) {
            part_ = Part::none;
        } else if (part_ == Part::reading_dependants) {
            read_dependant(*current_->job);
        } else {
            tell_need(*current_->job);
        }
    }
    if (part_ == Part::none) current_ = {};
    return true;
}

void Priorities::begin_next() {
    current_ = std::move(queue_.front());
    drop_front(queue_);
    if (!current_->is(State::pending)) return;
    Job& job = *current_->job;
    job.ranking.queued = false;
    if (!std::exchange(job.ranking.may_fall, false)) return begin_telling(job);
    part_ = Part::reading_dependants;
    dependants_.start(waited_on(job));
    highest_ = unrequested;
}

void Priorities::read_dependant(Job& job) {
    const Priority found = std::max(highest_, job.ranking.requested);
    if (found < job.ranking.rank.priority && !dependants_.at_end()) {
        const Link& link = dependants_.take();
        if (!link.awaited || !link.owner().is(State::pending)) return;
        highest_ = std::max(highest_, link.owner().job->ranking.rank.priority);
        return;
    }
    if (found < job.ranking.rank.priority) {
        stages_.set_rank(job, {found, job.ranking.rank.depth});
        job.ranking.changed = true;
    }
    begin_telling(job);
}

void Priorities::begin_telling(Job& job) noexcept {
    part_ = std::exchange(job.ranking.changed, false) ? Part::telling_needs : Part::none;
    next_need_ = job.record->needs();
}

void Priorities::tell_need(const Job& job) {
    if (next_need_ == nullptr) {
        part_ = Part::none;
        return;
    }
    Job* need = awaited_job(*std::exchange(next_need_, next_need_->next));
    if (need == nullptr) return;
    const Priority priority = job.ranking.rank.priority;
    if (need->ranking.rank.priority < priority) {
        raise(*need, {priority, need->ranking.rank.depth});
    } else if (need->ranking.rank.priority > priority) {
        reconsider(*need);
    }
}

}  // namespace larder::internal::assets
