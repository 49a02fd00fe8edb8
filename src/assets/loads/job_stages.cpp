#include "assets/loads/job_stages.hpp"

#include "assets/support/checks.hpp"

namespace larder::internal::assets {
namespace {

constexpr StateSet<Job::Stage> stages_after(Job::Stage stage) noexcept {
    using enum Job::Stage;
    switch (stage) {
        case created:
            return {with_workers};
        case with_workers:
            return {with_workers, fetching, linking, discarded, ended};
        case fetching:
            return {with_workers, discarded};
        case linking:
            return {linking, waiting, finishable, discarded};
        case waiting:
        case resting:
        case explaining:
            return {finishable, discarded};
        case finishable:
            return {finishing, discarded};
        case finishing:
            return {finishable, resting, explaining, ended};
        case discarded:
            return {ended};
        default:
            return {};
    }
}

}  // namespace

void JobStages::move(Job& job, Stage stage) {
    check(stages_after(job.stage).contains(stage), "a job moves only as its table says", job.record->address());
    graph_.count_visit();
    leave(job);
    job.stage = stage;
    enter(job);
}

void JobStages::leave(Job& job) {
    switch (job.stage) {
        case Stage::fetching:
            return fetching_[job.fetch_needs_owner ? 1 : 0].remove(job, job.ranking.rank);
        case Stage::linking:
            return linking_.remove(job);
        case Stage::waiting:
            cycles_.forget(job);
            return scheduler_.set_blocked(job, false);
        case Stage::finishable:
            return finishable_.remove(job, job.ranking.rank);
        case Stage::resting:
            return resting_.remove(job);
        case Stage::discarded:
            return discarded_.remove(job);
        default:
            return;
    }
}

void JobStages::enter(Job& job) {
    switch (job.stage) {
        case Stage::with_workers:
            scheduler_.release_bytes(job);
            return scheduler_.submit(job);
        case Stage::fetching:
            job.fetch_needs_owner = !may_wait_for(job.work->late_bytes->source());
            return fetching_[job.fetch_needs_owner ? 1 : 0].push_back(job, job.ranking.rank);
        case Stage::linking:
            return linking_.push_back(job);
        case Stage::waiting:
            cycles_.consider(job);
            return scheduler_.set_blocked(job, true);
        case Stage::finishable:
            return finishable_.push_back(job, job.ranking.rank);
        case Stage::resting:
            job.rested_in = turn_;
            return resting_.push_back(job);
        case Stage::explaining:
            scheduler_.release_bytes(job);
            return scheduler_.explain(job);
        case Stage::discarded:
            scheduler_.release_bytes(job);
            return discarded_.push_back(job);
        case Stage::ended:
            return scheduler_.release_bytes(job);
        default:
            return;
    }
}

void JobStages::set_rank(Job& job, Rank rank) {
    graph_.count_visit();
    const bool queued_by_rank = job.stage == Stage::finishable || job.stage == Stage::fetching;
    const int before = as_int(job.ranking.rank.priority);
    if (queued_by_rank) leave(job);
    job.ranking.rank = rank;
    if (queued_by_rank) enter(job);
    scheduler_.set_rank(job, rank);
    if (job.stage == Stage::fetching && as_int(rank.priority) != before) {
        job.work->late_bytes->set_priority(as_int(rank.priority));
    }
}

Job* JobStages::next_rested() const noexcept {
    Job* job = resting_.front();
    return job != nullptr && job->rested_in < turn_ ? job : nullptr;
}

bool JobStages::urgent_fetch(bool from_any_source) const noexcept {
    const auto is_urgent = [](const Job* job) { return job != nullptr && job->ranking.rank.priority == urgent; };
    return is_urgent(fetching_[1].front()) || (from_any_source && is_urgent(fetching_[0].front()));
}

void JobStages::validate() const {
    std::array<std::size_t, static_cast<std::size_t>(Stage::ended) + 1> jobs{};
    for (const Record* record : graph_.all()) {
        if (record->job != nullptr) ++jobs[static_cast<std::size_t>(record->job->stage)];
    }
    const auto in = [&](Stage stage) { return jobs[static_cast<std::size_t>(stage)]; };
    check(in(Stage::created) + in(Stage::finishing) + in(Stage::ended) == 0, "a passing stage does not last");
    check(in(Stage::fetching) == fetching() && in(Stage::linking) == linking_.size() &&
              in(Stage::finishable) == finishable_.size() && in(Stage::resting) == resting_.size() &&
              in(Stage::discarded) == discarded_.size(),
          "each job is in the queue of its stage");
}

}  // namespace larder::internal::assets
