#include "assets/loads/finisher.hpp"

#include "assets/access.hpp"

namespace larder::internal::assets {
namespace {

std::uint32_t whole_microseconds(Time time) noexcept {
    const auto count = std::chrono::duration_cast<std::chrono::microseconds>(time).count();
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, std::numeric_limits<std::uint32_t>::max()));
}

/// Whether anyone but a dependant that fails in its turn, or a loader that expects the gap, learns of this failure.
bool is_worth_logging(const Job& job) noexcept {
    const bool unexpected = job.linking.optional_need && job.work->failure->code() != ErrorCode::not_found;
    return job.record->handles() > 0 || job.linking.optional_member || unexpected;
}

/// A group of one file adds nothing to that file's error.
Error error_to_log(const Record& record, const Error& cause) {
    const bool only_member =
        record.kind == Record::Kind::group && record.address() == "group(" + std::string{cause.address()} + ')';
    return only_member ? cause : error_of(record);
}

}  // namespace

Finisher::Finisher(Graph& graph, Residency& residency, NewsQueue& news, Trace& trace, Jobs& jobs, JobStages& stages,
                   Linker& linker, ProgressBoard& progress, const ChangeLog& changes) noexcept
    : graph_(graph),
      residency_(residency),
      news_(news),
      trace_(trace),
      jobs_(jobs),
      stages_(stages),
      linker_(linker),
      progress_(progress),
      changes_(changes) {}

void Finisher::finish(Job& job, Time deadline, bool may_repeat) {
    Work& work = *job.work;
    stages_.move(job, Job::Stage::finishing);
    if (work.failure) return fail(job);
    if (job.record->links != nullptr && job.record->kind != Record::Kind::group) ++job.record->links->looks;
    if (work.loader == nullptr || !work.loader->loader->two_steps) {
        return succeed(job, std::exchange(work.decoded, nullptr));
    }
    const Result<void*> made = call_loader(job, deadline);
    if (!made) {
        work.failure = made.error();
        fail(job);
    } else if (*made != nullptr) {
        succeed(job, *made);
    } else {
        stages_.move(job, may_repeat ? Job::Stage::finishable : Job::Stage::resting);
    }
}

Result<void*> Finisher::call_loader(Job& job, Time deadline) {
    job.deadline = deadline;
    auto context = detail::Access::context<FinishContext>(job);
    const Time start = graph_.store().now();
    Result<void*> made = job.work->loader->loader->finish(job.work->decoded, context);
    const Time end = graph_.store().now();
    job.finish_time += end - start;
    trace_.add("finish", job.record->address(), start, end);
    return made;
}

void Finisher::succeed(Job& job, void* value) {
    Record& record = *job.record;
    record.body.storage = std::move(job.work->origin.storage);
    record.version = 1;
    if (job.work->loader != nullptr) {
        make_resident(job, value);
    } else if (record.kind == Record::Kind::group) {
        record.extras->progress.done = record.extras->progress.total;
    } else {
        record.kind = Record::Kind::alias;
        record.value = record.referent().value;
        record.version = record.referent().version;
    }
    end(job, State::ready);
}

void Finisher::make_resident(Job& job, void* value) {
    Record& record = *job.record;
    Work& work = *job.work;
    record.value = value;
    record.body.loader = work.loader->loader.get();
    record.body.cost = work.cost;
    record.body.timings = {whole_microseconds(work.read_end - work.read_start),
                           whole_microseconds(work.decode_end - work.decode_start),
                           whole_microseconds(job.finish_time)};
    graph_.add_resident(record, work.origin.mount, std::move(work.origin.bundle));
    progress_.credit(record.address());
    ++loaded_;
    loaded_bytes_ += work.origin.size;
}

void Finisher::fail(Job& job) {
    Record& record = *job.record;
    const Error cause = *job.work->failure;
    const bool logged = is_worth_logging(job);
    if ((logged || record.original() != nullptr) && Miss::unexplained_in(cause)) {
        Jobs::destroy_decoded(job);
        return stages_.move(job, Job::Stage::explaining);
    }
    record.extra().error = cause.within(std::string{record.address()});
    record.extras->request = job.request;
    watch_cause(job);
    if (record.kind == Record::Kind::asset) jobs_.count_failure();
    progress_.credit(record.address());
    graph_.unlist(record);
    end(job, State::failed);
    residency_.let_go_of_needs(record);
    if (logged) news_.push(news::LogLine{LogLevel::error, error_to_log(record, cause).message()});
}

// A failure already watches the files that it read, and the failure of a need if that is its cause.
void Finisher::watch_cause(Job& job) {
    Record& record = *job.record;
    const bool is_group = record.kind == Record::Kind::group;
    if (!is_group) linker_.watch_file(job, record.address(), job.work->origin.mount);
    if (job.linking.failed_by_need) return;
    // A glob may come to match any file, and a loader may have refused anything that its needs were made from.
    if (is_group || record.needs() != nullptr) linker_.watch_file(job, Graph::any_file, {});
    if (is_group) job.linking.files_changed |= changes_.batches() > job.work->changes_known;
}

void Finisher::end(Job& job, State state) {
    Record& record = *job.record;
    // A failure is tried again only for a change, or one that stood on an old version would be tried for ever.
    const bool outdated =
        job.linking.needs_changed || changes_.has_old_files(job) || (job.linking.has_old_need && state == State::ready);
    const bool need_did_not_reload = job.linking.need_did_not_reload;
    if (state == State::ready && changes_.has_old_mounts(job)) {
        news_.push(news::FromOldMounts{RecordRef{record.original() != nullptr ? *record.original() : record}});
    }
    Jobs::destroy_decoded(job);
    record.state.store(state, std::memory_order_release);
    jobs_.end(job);
    linker_.tell_dependants(record);
    if (record.extras || outdated) news_.push(news::Ended{RecordRef{record}, outdated, need_did_not_reload});
}

}  // namespace larder::internal::assets
