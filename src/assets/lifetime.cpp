// What happens to a record from its last count on: cancellation, grace, eviction and destruction.
#include "assets/core.hpp"
#include "assets/links.hpp"

#include <algorithm>

namespace larder::internal::assets {
namespace {

constexpr int records_in_a_batch = 16;

std::uint32_t whole_microseconds(Time time) noexcept {
    const auto count = std::chrono::duration_cast<std::chrono::microseconds>(time).count();
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, std::numeric_limits<std::uint32_t>::max()));
}

}  // namespace

bool Core::take_drops() {
    if (!home_->has_drops()) return false;
    for (int taken = 0; taken < records_in_a_batch; ++taken) {
        Record* record = home_->take_dropped();
        if (record == nullptr) break;
        if (record->place == Record::Place::unlinking) continue;
        if (record->job != nullptr && record->handles() == 0 && record->held()) {
            set_requested_priority(*record->job, unrequested);
        }
        if (record->place != Record::Place::parked) move_to(*record, Record::Place::none);
        settle(*record);
    }
    return true;
}

void Core::let_go(Record& record) {
    record.counts.fetch_sub(Record::one_need, std::memory_order_acq_rel);
    settle(record);
}

// Decides the fate of a record that may have no count left. May free it.
void Core::settle(Record& record) {
    if (record.held() || record.place != Record::Place::none) return;
    if (record.is(State::pending)) return cancel(record);
    if (record.job != nullptr) return;
    if (record.listed) {
        const Time keep_until = record.keep_until.load(std::memory_order_relaxed);
        if (keep_until != Record::no_grace && keep_until > home_->now()) return move_to(record, Record::Place::grace);
        if (!std::exchange(record.lost_dependant, false) || undeclared_.empty()) {
            return move_to(record, Record::Place::doomed);
        }
        record.parked_in = epoch_++;
        return move_to(record, Record::Place::parked);
    }
    if (record.body.loader != nullptr) return move_to(record, Record::Place::doomed);
    record.state.store(State::cancelled, std::memory_order_relaxed);
    if (record.needs != nullptr) return move_to(record, Record::Place::unlinking);
    if (home_->is_dropped(record)) return;
    records_.remove(record);
    home_->free(record);
}

void Core::cancel(Record& record) {
    Job& job = *record.job;
    unlist(record);
    record.state.store(State::cancelled, std::memory_order_release);
    callbacks_.announce(record);
    mark_declared(job);
    if (job.stage == Job::Stage::with_workers && !scheduler_->withdraw(job)) return;
    if (job.stage == Job::Stage::with_workers && !job.work) {
        end_job(job);
        return move_to(record, Record::Place::unlinking);
    }
    // What was decoded is destroyed in a step of its own, and before its needs go.
    leave_stage(job);
    scheduler_->release_bytes(job);
    job.stage = Job::Stage::discarded;
    discarded_.push_back(job);
}

List<Record>* Core::list_for(Record::Place place) noexcept {
    switch (place) {
        case Record::Place::grace:
            return &in_grace_;
        case Record::Place::parked:
            return &parked_;
        case Record::Place::doomed:
            return &doomed_;
        case Record::Place::unlinking:
            return &unlinking_;
        default:
            return nullptr;
    }
}

void Core::move_to(Record& record, Record::Place place) noexcept {
    if (List<Record>* from = list_for(record.place)) from->remove(record);
    record.place = place;
    if (List<Record>* to = list_for(place)) to->push_back(record);
}

// A need inherits what is left of its dependant's grace period, so it goes at once when that has served its own.
void Core::release_link(Link*& place) {
    const Link link = *place;
    if (link.role == Link::Role::successor) {
        link.owner->extras->successor = nullptr;
        --successors_;
    }
    Record& target = remove_link(place);
    const Time inherited = link.owner->keep_until.load(std::memory_order_relaxed);
    if (inherited > target.keep_until.load(std::memory_order_relaxed)) {
        target.keep_until.store(inherited, std::memory_order_relaxed);
    }
    if (link.awaited && target.job != nullptr && target.held()) reconsider_priority(*target.job);
    target.lost_dependant = target.handles() == 0;
    settle(target);
}

bool Core::advance_unlinking() {
    if (unlinking_.empty()) return false;
    for (int done = 0; done < records_in_a_batch && !unlinking_.empty(); ++done) {
        Record& record = *unlinking_.front();
        if (record.needs != nullptr) {
            release_link(record.needs);
        } else {
            move_to(record, Record::Place::none);
            settle(record);
        }
    }
    return true;
}

bool Core::over_limits() const noexcept {
    return totals_.resident_bytes > memory_budget_ || in_grace_.size() + parked_.size() > max_unused_;
}

Record* Core::next_to_destroy(Time now, bool everything) {
    if (!doomed_.empty()) return doomed_.front();
    Record* parked = parked_.front();
    Record* oldest = in_grace_.front();
    if (parked != nullptr && (undeclared_.empty() || undeclared_.begin()->first > parked->parked_in)) return parked;
    if (oldest != nullptr && oldest->keep_until.load(std::memory_order_relaxed) <= now) return oldest;
    // What is already on its way out may be enough, so eviction waits for it.
    if (!(everything || over_limits()) || !unlinking_.empty() || home_->has_drops()) return nullptr;
    return parked != nullptr ? parked : oldest;
}

bool Core::end_discarded_job() {
    Job* job = discarded_.pop_front();
    if (job == nullptr) return false;
    Record& record = *job->record;
    job->stage = Job::Stage::finishing;
    destroy_decoded(*job);
    end_job(*job);
    move_to(record, Record::Place::unlinking);
    return true;
}

bool Core::destroy_next(Time now, bool everything) {
    if (end_discarded_job()) return true;
    Record* record = next_to_destroy(now, everything);
    if (record == nullptr) return false;
    destroy(*record);
    return true;
}

void Core::post_freed(const Record& record) {
    const Body& body = record.body;
    if (!record.listed || body.loader == nullptr || !callbacks_.watched()) return;
    callbacks_.post({AssetEvent::Kind::freed, std::string{record.address()}, body.loader->type, body.cost});
}

void Core::destroy(Record& record) {
    post_freed(record);
    unlist(record);
    record.state.store(State::cancelled, std::memory_order_relaxed);
    record.keep_until.store(Record::no_grace, std::memory_order_relaxed);
    move_to(record, Record::Place::unlinking);
    set_files_read(record, {});
    const void* value = std::exchange(record.value, nullptr);
    if (const detail::Loader* loader = record.body.loader) {
        remove_resident(record);
        const Time start = trace_.recording() ? home_->now() : Time{};
        const FlagScope destroying{in_loader_};
        loader->destroy_asset(const_cast<void*>(value));
        if (trace_.recording()) trace_.add("destroy", record.address(), start, home_->now());
    }
    // Closing a bundle can take as long as freeing a large buffer.
    Storage storage = std::move(record.body.storage);
    if (storage.use_count() == 1) detail::free_on_worker(std::move(storage));
}

void Core::add_resident(Record& record, Work& work) {
    Body& body = record.body;
    body.loader = work.loader;
    body.cost = work.cost;
    body.timings = {whole_microseconds(work.read_end - work.read_start),
                    whole_microseconds(work.decode_end - work.decode_start),
                    whole_microseconds(record.job->finish_time)};
    body.origin = &*origins_.try_emplace({work.found.mount, std::move(work.found.info.bundle)}).first;
    ++body.origin->second.assets;
    body.origin->second.bytes += body.cost;
    ++totals_.resident;
    totals_.resident_bytes += body.cost;
    ++totals_.loaded;
    totals_.loaded_bytes += work.found.info.size;
}

void Core::remove_resident(Record& record) {
    Body& body = record.body;
    --totals_.resident;
    totals_.resident_bytes -= body.cost;
    body.origin->second.bytes -= body.cost;
    if (--body.origin->second.assets == 0) origins_.erase(origins_.find(body.origin->first));
    body.origin = nullptr;
    body.loader = nullptr;
}

}  // namespace larder::internal::assets
