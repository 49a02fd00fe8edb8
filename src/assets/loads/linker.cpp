#include "assets/loads/linker.hpp"

#include "assets/loads/awaited.hpp"

namespace larder::internal::assets {

Linker::Linker(Graph& graph, Residency& residency, NewsQueue& news, Jobs& jobs, JobStages& stages,
               Priorities& priorities, ProgressBoard& progress, const ChangeLog& changes)
    : graph_(graph),
      residency_(residency),
      news_(news),
      jobs_(jobs),
      stages_(stages),
      priorities_(priorities),
      progress_(progress),
      changes_(changes),
      ended_(graph) {}

std::size_t Linker::link_some() {
    Job& job = *stages_.next_linking();
    for (std::size_t linked = 0; linked < visits_in_a_slice; ++linked) {
        if (link_one(job)) continue;
        jobs_.mark_declared(job);
        const bool must_wait = job.linking.awaited > 0 && !job.work->failure;
        stages_.move(job, must_wait ? Job::Stage::waiting : Job::Stage::finishable);
        return linked;
    }
    stages_.move(job, Job::Stage::linking);
    return visits_in_a_slice;
}

// False if nothing is left.
bool Linker::link_one(Job& job) {
    Work& work = *job.work;
    if (work.tally && work.tally->enrolled < work.tally->shares.size()) {
        enrol_share(*work.tally);
    } else if (!work.files_seen.empty()) {
        link_file(job);
    } else if (!work.failure && work.needs && job.linking.needs_linked < work.needs->wanted().size()) {
        link_need(job);
    } else {
        return false;
    }
    return true;
}

void Linker::enrol_share(Tally& tally) {
    graph_.count_visit();
    const auto is_ready = [](const Record& record) { return record.is(State::ready); };
    progress_.enrol_next(tally, graph_.find_in_any_type(tally.shares[tally.enrolled].address, is_ready) != nullptr);
}

void Linker::link_file(Job& job) {
    std::vector<FileSeen>& files = job.work->files_seen;
    watch_file(job, files.back().address, files.back().mount);
    job.linking.files_changed |= changes_.changed_under(job, files.back().address);
    files.pop_back();
}

void Linker::watch_file(Job& job, std::string_view address, MountId seen_in) {
    Record& file = graph_.watch_file(*job.record, address, seen_in);
    if (changes_.has_old_mounts(job)) news_.push(news::FromOldMounts{RecordRef{file}});
}

void Linker::link_need(Job& job) {
    Record& record = *job.record;
    const std::uint32_t position = job.linking.needs_linked++;
    const Wanted& wanted = job.work->needs->wanted()[position];
    Record& target = jobs_.find_or_add(wanted.address, wanted.type, &job);
    if (&target == &waited_on(job)) {
        job.work->failure = Error{ErrorCode::cycle, "needs itself", std::string{record.address()}};
        return;
    }
    Link& link = graph_.add_link(record, target, Link::Role::need, job.linking.last_need);
    job.linking.last_need = &link;
    link.position = position;
    link.optional = wanted.optional;
    link.awaited = true;
    ++job.linking.awaited;
    residency_.mark_in_use(target);

    const bool is_group = record.kind == Record::Kind::group;
    if (link.optional && target.is(State::failed))
        news_.push(news::LogLine{LogLevel::error, error_of(target).message()});
    if (link.optional && target.is(State::pending)) {
        (is_group ? target.job->linking.optional_member : target.job->linking.optional_need) = true;
    }
    // The file at fault may have been mended by now, on a source that does not say so.
    const Record* failed = record.original() != nullptr && !is_group ? target.attempt(State::failed) : nullptr;
    if (failed != nullptr && failed->extras->changes_known < changes_.batches()) {
        news_.push(news::WorthRetrying{RecordRef{target}});
    } else if (job_behind(link) != nullptr) {
        priorities_.pass_on(link);
    } else {
        settle_need(job, link);
    }
}

bool Linker::tell_some() {
    return ended_.advance([&](Link& link) {
        // The target may have begun to reload since it ended, and then the wait goes on.
        if (!link.awaited || !link.owner().is(State::pending) || job_behind(link) != nullptr) return;
        Job& job = *link.owner().job;
        if (job.stage != Job::Stage::linking && job.stage != Job::Stage::waiting) return;
        settle_need(job, link);
        const bool may_go_on = job.linking.awaited == 0 || job.work->failure;
        if (job.stage == Job::Stage::waiting && may_go_on) stages_.move(job, Job::Stage::finishable);
    });
}

void Linker::settle_need(Job& job, Link& link) {
    Record& record = *job.record;
    link.awaited = false;
    --job.linking.awaited;

    Record* failed = link.target->is(State::failed) ? link.target : nullptr;
    if (failed == nullptr && record.kind != Record::Kind::group) failed = link.target->attempt(State::failed);
    const bool reload_failed = failed != nullptr && failed != link.target;
    if (reload_failed && link.optional) {
        residency_.settle(graph_.retarget(link, *failed));
    } else if (reload_failed && record.original() == nullptr) {
        job.linking.has_old_need = true;
    } else if (failed != nullptr && !link.optional && !job.work->failure) {
        job.work->failure = error_of(*failed);
        job.linking.need_did_not_reload = reload_failed;
        job.linking.failed_by_need = true;
        graph_.add_link(record, *failed, Link::Role::watch);
    }

    Wanted& wanted = job.work->needs->wanted()[link.position];
    wanted.target = link.target;
    if (wanted.cell) std::exchange(wanted.cell, nullptr)->point_at(*link.target);
}

}  // namespace larder::internal::assets
