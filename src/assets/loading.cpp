// The owner's side of a load: from the job's arrival, through its needs and `finish`, to ready or failed.
#include "assets/access.hpp"
#include "assets/core.hpp"
#include "assets/links.hpp"

namespace larder::internal::assets {
namespace {

/// Whether anyone but a dependant that fails in its turn, or a loader that expects the gap, learns of this failure.
bool is_worth_logging(const Record& record) {
    if (record.handles() > 0) return true;
    for (const Link* link = record.dependants; link != nullptr; link = link->next_dependant) {
        if (!link->optional) continue;
        if (link->owner->kind == Record::Kind::group || record.extras->error->code() != ErrorCode::not_found)
            return true;
    }
    return false;
}

/// A group of one file adds nothing to that file's error.
Error error_to_log(const Record& record, const Error& cause) {
    const bool only_member =
        record.kind == Record::Kind::group && record.address() == "group(" + std::string{cause.address()} + ')';
    return only_member ? cause : error_of(record);
}

/// Has the dependant reload when a file changes that made its optional need fail.
void watch_absent_need(Job& dependant, const Record& need) {
    if (dependant.record->kind == Record::Kind::group) return;
    for (std::string& address : error_of(need).chain()) dependant.work->files_read.push_back(std::move(address));
}

}  // namespace

bool Core::advance_arrivals() {
    constexpr int batch = 16;
    // Cancellation must outrun loading, or it could chase it round a cycle of needs for ever.
    if (!discarded_.empty()) return false;
    Job* job = arrived_.pop_front();
    if (job == nullptr) return false;
    if (job->stage == Job::Stage::with_workers && !accept(*job)) return true;

    Work& work = *job->work;
    const auto enrolling = [&] { return work.tally && work.tally->enrolled < work.tally->shares.size(); };
    const auto linking = [&] { return !work.failure && work.needs && job->linked < work.needs->wanted().size(); };
    for (int done = 0; done < batch; ++done) {
        if (enrolling()) {
            progress_.enrol_next(*work.tally, is_resident(work.tally->shares[work.tally->enrolled]));
        } else if (linking()) {
            link_need(*job, work.needs->wanted()[job->linked++]);
        } else {
            break;
        }
    }
    if (enrolling() || linking()) {
        arrived_.push_back(*job);
        return true;
    }
    mark_declared(*job);
    if (job->unready == 0 || work.failure) {
        make_finishable(*job);
    } else {
        job->stage = Job::Stage::waiting;
        scheduler_->set_blocked(*job, true);
    }
    return true;
}

// False if the job has gone elsewhere.
bool Core::accept(Job& job) {
    Record& record = *job.record;
    Work& work = *job.work;
    if (work.decoder != std::thread::id{}) {
        trace_.add("read", record.address(), work.read_start, work.read_end, work.reader);
        trace_.add("decode", record.address(), work.decode_start, work.decode_end, work.decoder);
    }
    if (!record.is(State::pending) || work.gave_up) {
        scheduler_->release_bytes(job);
        if (record.is(State::pending) && record.held()) {
            // It was wanted again after the worker had given up on it.
            destroy_decoded(job);
            scheduler_->submit(job);
            return false;
        }
        job.stage = Job::Stage::discarded;
        discarded_.push_back(job);
        if (record.is(State::pending)) cancel(record);
        return false;
    }
    job.stage = Job::Stage::linking;
    if (work.tally) {
        work.tally->progress = &record.extras->progress;
        work.tally->progress->total = work.tally->total;
    }
    return true;
}

bool Core::is_resident(const Share& share) const noexcept {
    return records_.find(share.hash, [&](const Record& record) {
        return record.listed && record.is(State::ready) && record.address() == share.address;
    }) != nullptr;
}

void Core::link_need(Job& job, Wanted& wanted) {
    Record& record = *job.record;
    Record& target = obtain(wanted.address, wanted.type, job.epoch);
    if (std::optional<Error> cycle = find_cycle(record, target, successors_ > 0)) {
        job.work->failure = std::move(cycle);
        return;
    }
    Link*& place = job.last_need != nullptr ? job.last_need->next_need : record.needs;
    Link& link = add_link(record, place, target, Link::Role::need);
    link.optional = wanted.optional;
    job.last_need = &link;
    wanted.target = &target;
    if (wanted.cell) std::exchange(wanted.cell, nullptr)->point_at(target);
    move_to(target, Record::Place::none);

    if (target.is(State::pending)) {
        link.awaited = true;
        ++job.unready;
        raise(*target.job, {job.rank.priority, record.kind == Record::Kind::group ? 0 : job.rank.depth + 1});
    } else if (target.is(State::failed)) {
        if (wanted.optional) return log_(LogLevel::error, error_of(target).message());
        job.work->failure = error_of(target);
    }
}

void Core::mark_declared(Job& job) noexcept {
    if (!std::exchange(job.undeclared, false)) return;
    const auto epoch = undeclared_.find(job.epoch);
    if (--epoch->second == 0) undeclared_.erase(epoch);
}

void Core::make_finishable(Job& job) {
    if (job.stage == Job::Stage::waiting) scheduler_->set_blocked(job, false);
    job.stage = Job::Stage::finishable;
    finishable_.push_back(job, job.rank);
}

void Core::finish(Job& job, Time deadline, bool may_repeat) {
    Record& record = *job.record;
    Work& work = *job.work;
    if (!record.held()) return cancel(record);
    leave_stage(job);
    job.stage = Job::Stage::finishing;
    if (work.failure) return fail(job);
    if (work.loader == nullptr || !work.loader->two_steps) return succeed(job, std::exchange(work.decoded, nullptr));

    if (job.saw_old_need) {
        // From here on it sees the current versions too.
        for (Link* link = record.needs; link != nullptr; link = link->next_need) link->outdated = false;
    }
    job.began_finish = true;
    job.deadline = deadline;
    const Time start = home_->now();
    const Result<void*> made = [&] {
        const FlagScope finishing{in_loader_};
        auto context = detail::Access::context<FinishContext>(job);
        return work.loader->finish(work.decoded, context);
    }();
    const Time end = home_->now();
    job.finish_time += end - start;
    trace_.add("finish", record.address(), start, end);

    if (!made) {
        work.failure = made.error();
        fail(job);
    } else if (*made != nullptr) {
        succeed(job, *made);
    } else if (may_repeat) {
        make_finishable(job);
    } else {
        job.stage = Job::Stage::resting;
        resting_.push_back(job);
    }
}

void Core::succeed(Job& job, void* value) {
    Record& record = *job.record;
    Work& work = *job.work;
    destroy_decoded(job);
    record.body.storage = std::move(work.found.info.storage);
    if (work.loader != nullptr) {
        record.value = value;
        add_resident(record, work);
        progress_.credit(record.address());
    } else if (record.kind == Record::Kind::group) {
        record.extras->progress.done = record.extras->progress.total;
    } else {
        record.kind = Record::Kind::alias;
        record.value = record.referent().value;
    }
    const bool stale = job.saw_old_need || changed_under(job);
    if (stale) changes_.push_back({std::string{record.address()}, std::nullopt});
    set_files_read(record, std::move(work.files_read));
    record.version = record.kind == Record::Kind::alias ? record.referent().version : 1;
    record.state.store(State::ready, std::memory_order_release);
    end_job(job);
    callbacks_.announce(record);
    tell_dependants(record);
}

void Core::fail(Job& job) {
    Record& record = *job.record;
    const Error cause = *job.work->failure;
    record.extra().error = cause.within(std::string{record.address()});
    // For `end_reload`. A failed record is not among the readers.
    record.extras->files_read = std::move(job.work->files_read);
    if (record.kind == Record::Kind::asset) ++totals_.failed;
    progress_.credit(record.address());
    unlist(record);
    record.state.store(State::failed, std::memory_order_release);
    destroy_decoded(job);
    end_job(job);
    callbacks_.announce(record);
    // What did load has its grace period, for another try.
    if (grace_ > Time{}) record.keep_until = later(home_->now(), grace_);
    move_to(record, Record::Place::unlinking);
    if (is_worth_logging(record)) log_(LogLevel::error, error_to_log(record, cause).message());
    tell_dependants(record);
}

// May free the record.
void Core::tell_dependants(Record& record) {
    for (Link* link = record.dependants; link != nullptr; link = link->next_dependant) {
        if (link->role == Link::Role::successor) return end_reload(record);
        if (!std::exchange(link->awaited, false) || !link->owner->is(State::pending)) continue;
        Job& dependant = *link->owner->job;
        std::optional<Error>& failure = dependant.work->failure;
        if (record.is(State::failed) && !link->optional && !failure) failure = error_of(record);
        if (record.is(State::failed) && link->optional) watch_absent_need(dependant, record);
        --dependant.unready;
        if (dependant.stage == Job::Stage::waiting && (dependant.unready == 0 || failure)) make_finishable(dependant);
    }
}

void Core::leave_stage(Job& job) noexcept {
    switch (job.stage) {
        case Job::Stage::linking:
            return arrived_.remove(job);
        case Job::Stage::finishable:
            return finishable_.remove(job, job.rank);
        case Job::Stage::resting:
            return resting_.remove(job);
        case Job::Stage::discarded:
            return discarded_.remove(job);
        default:
            return;
    }
}

void Core::destroy_decoded(Job& job) noexcept {
    if (!job.work || job.work->decoded == nullptr) return;
    const FlagScope destroying{in_loader_};
    const detail::Loader& loader = *job.work->loader;
    loader.destroy_decoded(std::exchange(job.work->decoded, nullptr));
}

void Core::end_job(Job& job) {
    constexpr std::size_t many_needs = 64;
    mark_declared(job);
    if (Work* work = job.work.get()) {
        scheduler_->release_bytes(job);
        if (work->tally) progress_.retire(std::move(work->tally));
        if (work->found.info.storage) detail::free_on_worker(std::move(work->found.info.storage));
        if (work->needs && work->needs->wanted().size() + work->needs->edges().size() > many_needs) {
            detail::free_on_worker(std::make_shared<NeedList>(std::move(*work->needs)));
        }
    }
    if (job.members && job.members->addresses.size() > many_needs) detail::free_on_worker(std::move(job.members));
    job.record->job = nullptr;
    std::pmr::polymorphic_allocator<>{home_->memory()}.delete_object(&job);
    if (--totals_.pending == 0 && !changed_while_loading_.empty()) changed_while_loading_.clear();
}

}  // namespace larder::internal::assets
