#include "assets/loads/loads.hpp"

#include "assets/support/checks.hpp"

namespace larder::internal::assets {

Loads::Loads(Graph& graph, Residency& residency, NewsQueue& news, Trace& trace, Scheduler& scheduler, Garbage& garbage)
    : graph_(graph),
      residency_(residency),
      news_(news),
      trace_(trace),
      scheduler_(scheduler),
      progress_(garbage),
      jobs_(graph, residency.undeclared_loads(), stages_, progress_, garbage) {}

void Loads::raise_priority(Job& job, Priority priority) {
    job.ranking.requested = std::max(job.ranking.requested, priority);
    priorities_.raise(job, {priority, 0});
}

void Loads::set_priority(Job& job, Priority priority) {
    constexpr int slices_at_once = 4;
    priorities_.request(job, priority);
    for (int slices = 0; slices < slices_at_once && priorities_.advance(); ++slices) continue;
}

void Loads::take(const news::Unwanted& unwanted) {
    Record& record = *unwanted.record;
    if (record.is(State::pending) && !record.held()) cancel(record);
}

void Loads::take(const news::LessWanted& less_wanted) {
    const Record& record = *less_wanted.record;
    if (!record.is(State::pending)) return;
    if (record.handles() == 0 && record.original() == nullptr) record.job->ranking.requested = unrequested;
    priorities_.reconsider(*record.job);
}

void Loads::begin_changes() {
    changes_.begin_batch();
    scheduler_.set_changes_known(changes_.batches());
    cycles_.reconsider();
}

void Loads::note_change(std::string address) {
    if (jobs_.size() > 0) changes_.add(std::move(address));
}

void Loads::mark_outdated(const Link& link) noexcept {
    Job::Linking& linking = link.owner().job->linking;
    (link.target->kind == Record::Kind::file ? linking.files_changed : linking.needs_changed) = true;
}

void Loads::begin_turn() noexcept {
    stages_.begin_turn();
    cycles_.earn(visits_in_a_slice);
}

bool Loads::allow_cycle_search() noexcept {
    constexpr std::size_t visits_for_free = 1024;
    cycles_.earn(visits_for_free);
    return cycles_.has_work();
}

bool Loads::advance() {
    bool worked = linker_.tell_some();
    if (priorities_.advance()) {
        // A rise and a fall can chase each other round a cycle until it is broken, so they pay for the search.
        cycles_.earn(visits_in_a_slice);
        worked = true;
    }
    worked |= scheduler_.late_arrivals().any() && take_late_arrivals();
    worked |= wake_rested();
    worked |= progress_.sweep();
    worked |= jobs_.size() == 0 && changes_.forget_some();
    worked |= cycles_.has_work() && search_for_cycles();
    // Cancellation must outrun loading, or it could chase it round a cycle of needs for ever.
    if (stages_.next_discarded() != nullptr) return worked;
    if (Job* job = stages_.take_arrival()) {
        accept(*job);
        worked = true;
    }
    if (stages_.next_linking() == nullptr) return worked;
    cycles_.earn(linker_.link_some());
    return true;
}

void Loads::accept(Job& job) {
    Record& record = *job.record;
    Work& work = *job.work;
    if (job.stage == Job::Stage::explaining) {
        return stages_.move(job, record.is(State::pending) ? Job::Stage::finishable : Job::Stage::discarded);
    }
    if (work.decoder != std::thread::id{}) {
        trace_.add("read", record.address(), work.read_start, work.read_end, work.reader);
        trace_.add("decode", record.address(), work.decode_start, work.decode_end, work.decoder);
    }
    if (!record.is(State::pending) || (work.gave_up && !record.held())) {
        stages_.move(job, Job::Stage::discarded);
        if (record.is(State::pending)) cancel(record);
    } else if (work.late_bytes) {
        wait_for_bytes(job);
    } else if (work.gave_up) {
        // It was wanted again after the worker had given up on it.
        Jobs::destroy_decoded(job);
        if (work.survey) detail::free_on_worker(std::move(work.survey));
        stages_.move(job, Job::Stage::with_workers);
    } else {
        if (work.tally) {
            work.tally->progress = &record.extras->progress;
            work.tally->progress->total = work.tally->total;
        }
        stages_.move(job, Job::Stage::linking);
    }
}

void Loads::wait_for_bytes(Job& job) {
    Work& work = *job.work;
    Jobs::destroy_decoded(job);
    if (try_again_with_bytes(job)) return;
    jobs_.mark_declared(job);
    stages_.move(job, Job::Stage::fetching);
    work.late_bytes->wait(job);
    const int priority = as_int(job.ranking.rank.priority);
    if (priority != work.priority) work.late_bytes->set_priority(priority);
}

bool Loads::try_again_with_bytes(Job& job) {
    if (!job.arrived_bytes) job.arrived_bytes = std::make_unique<ArrivedBytes>();
    if (!job.work->late_bytes->move_into(*job.arrived_bytes)) return false;
    job.work->late_bytes.reset();
    stages_.move(job, Job::Stage::with_workers);
    return true;
}

bool Loads::take_late_arrivals() {
    int taken = 0;
    for (; taken < visits_in_a_slice; ++taken) {
        const std::shared_ptr<Arrival> arrival = scheduler_.late_arrivals().take();
        if (!arrival) break;
        if (arrival->job != nullptr) try_again_with_bytes(*arrival->job);
    }
    return taken > 0;
}

bool Loads::wake_rested() {
    int woken = 0;
    for (; woken < visits_in_a_slice && stages_.next_rested() != nullptr; ++woken) {
        stages_.move(*stages_.next_rested(), Job::Stage::finishable);
    }
    return woken > 0;
}

bool Loads::search_for_cycles() {
    if (std::optional<CycleSearch::Cycle> cycle = cycles_.advance()) {
        Job& job = *cycle->to_fail;
        job.work->failure = std::move(cycle->error);
        // An edit to any member could break the cycle, even before this job's turn to fail.
        linker_.watch_file(job, Graph::any_file, {});
        stages_.move(job, Job::Stage::finishable);
    }
    return true;
}

bool Loads::finish_next(Priority least, Time deadline, bool may_repeat) {
    Job* job = stages_.next_finishable();
    if (job == nullptr || job->ranking.rank.priority < least) return false;
    if (job->record->held()) {
        finisher_.finish(*job, deadline, may_repeat);
    } else {
        cancel(*job->record);
    }
    return true;
}

void Loads::cancel(Record& record) {
    Job& job = *record.job;
    graph_.unlist(record);
    record.state.store(State::cancelled, std::memory_order_release);
    jobs_.mark_declared(job);
    if (record.extras) news_.push(news::Ended{RecordRef{record}});

    const bool with_workers = job.stage == Job::Stage::with_workers || job.stage == Job::Stage::explaining;
    if (job.stage == Job::Stage::discarded || (with_workers && !scheduler_.withdraw(job))) return;
    if (!job.work) {
        jobs_.end(job);
        return residency_.let_go_of_needs(record);
    }
    // What was decoded is destroyed in a step of its own, and before its needs go.
    stages_.move(job, Job::Stage::discarded);
    job.work->late_bytes.reset();
}

bool Loads::discard_next() {
    Job* job = stages_.next_discarded();
    if (job == nullptr) return false;
    Record& record = *job->record;
    jobs_.end(*job);
    residency_.let_go_of_needs(record);
    return true;
}

bool Loads::is_stuck(bool no_other_thread) const {
    return stages_.urgent_fetch(no_other_thread) ||
           scheduler_.is_stuck([&](const Source& source) { return no_other_thread || !may_wait_for(source); });
}

void Loads::fill(AssetStats& stats) const {
    stats.pending += jobs_.size();
    stats.fetching = stages_.fetching();
    stats.loaded = finisher_.loaded();
    stats.loaded_bytes = finisher_.loaded_bytes();
    stats.failed = jobs_.failed();
    scheduler_.fill(stats);
}

void Loads::validate() const {
    stages_.validate();
    std::size_t jobs = 0;
    for (const Record* record : graph_.all()) {
        const Job* job = record->job;
        check(job != nullptr || !record->is(State::pending), "what is pending has a job", record->address());
        if (job == nullptr) continue;
        ++jobs;
        std::size_t awaited = 0;
        for (const Link* link = record->needs(); link != nullptr; link = link->next) awaited += link->awaited ? 1 : 0;
        check(job->record == record && awaited == job->linking.awaited, "a job counts what it awaits",
              record->address());
        check(job->stage != Job::Stage::waiting || awaited > 0, "a job waits for something", record->address());
    }
    check(jobs == jobs_.size(), "the count of jobs is right");
}

}  // namespace larder::internal::assets
