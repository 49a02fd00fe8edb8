#include "assets/loads/jobs.hpp"

#include <larder/core/address.hpp>

#include "core/address_parts.hpp"

namespace larder::internal::assets {

Jobs::~Jobs() {
    for (Record* record : graph_.all()) {
        Job* job = std::exchange(record->job, nullptr);
        if (job == nullptr) continue;
        record->state.store(State::cancelled, std::memory_order_release);
        destroy_decoded(*job);
        graph_.store().free_part(*job);
    }
}

Record& Jobs::find_or_add(std::string_view address, const TypeId& type, const Job* needs_it) {
    std::string respelled;
    if (!is_normal_address(address)) {
        Result<std::string> normal = normalize_address(address);
        if (!normal) {
            Record& refused = graph_.add_unlisted(address, type.hash, Record::Kind::asset);
            refused.extra().error = normal.error();
            refused.state = State::failed;
            count_failure();
            return refused;
        }
        respelled = *std::move(normal);
        address = respelled;
    }
    if (Record* known = graph_.find(address, type.hash)) return *known;
    Record& record = graph_.add_listed(address, type.hash);
    add(record, {type}, needs_it);
    return record;
}

Job& Jobs::add(Record& record, Request request, const Job* needs_it) {
    Job& job = graph_.store().make_part<Job>();
    job.record = &record;
    job.request = std::move(request);
    const bool inherits = needs_it != nullptr && needs_it->linking.undeclared;
    job.linking.epoch = inherits ? needs_it->linking.epoch : undeclared_.current();
    undeclared_.begin_work(job.linking.epoch);
    record.job = &job;
    ++size_;
    return job;
}

void Jobs::mark_declared(Job& job) noexcept {
    if (std::exchange(job.linking.undeclared, false)) undeclared_.end_work(job.linking.epoch);
}

void Jobs::destroy_decoded(Job& job) noexcept {
    if (!job.work || job.work->decoded == nullptr) return;
    job.work->loader->loader->destroy_decoded(std::exchange(job.work->decoded, nullptr));
}

void Jobs::end(Job& job) {
    destroy_decoded(job);
    stages_.move(job, Job::Stage::ended);
    mark_declared(job);
    if (Work* work = job.work.get()) {
        work->late_bytes.reset();
        if (work->tally) progress_.retire(std::move(work->tally));
        if (work->needs && job.request.members) garbage_.discard(std::move(work->needs->wanted()));
        // What is left may keep a bundle open or list any number of needs, and it came from a worker's heap.
        detail::free_on_worker(std::move(job.work));
    }
    if (job.request.members.use_count() == 1) garbage_.discard(std::move(job.request.members->addresses));
    job.record->job = nullptr;
    graph_.store().free_part(job);
    --size_;
}

}  // namespace larder::internal::assets
