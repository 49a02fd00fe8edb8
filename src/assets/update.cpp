// The three ways in which the owner gives the graph time: `update`, `wait` and `collect`.
#include "assets/core.hpp"

namespace larder {
namespace {

thread_local internal::assets::Garbage* garbage_sink = nullptr;

}  // namespace

void detail::free_on_worker(std::shared_ptr<const void> garbage) noexcept {
    if (garbage_sink != nullptr) garbage_sink->push_back(std::move(garbage));
}

namespace internal::assets {

/// While it lives, what this thread hands to `free_on_worker` is gathered, to wake a worker once for all of it.
class Core::Turn {
public:
    explicit Turn(Core& core)
        : core_(core), outer_(std::exchange(garbage_sink, core.scheduler_->has_workers() ? &core.garbage_ : nullptr)) {
        core.release_replaced();
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() {
        garbage_sink = outer_;
        hand_over();
    }

    void hand_over() const {
        if (!core_.garbage_.empty()) core_.scheduler_->discard(core_.garbage_);
    }

private:
    Core& core_;
    Garbage* outer_;
};

std::optional<Error> Core::refuse_reentry(const char* call) const {
    const char* place = nullptr;
    if (!home_->on_owner_thread()) {
        place = " was called from a worker, or another thread that does not own the Assets";
    } else if (in_loader_ || log_.busy() || scheduler_->runs_on_this_thread()) {
        place = " was called inside a loader, an asset's destructor or the log";
    }
    if (place == nullptr) return std::nullopt;
    return Error{ErrorCode::reentrant_call, std::string{call} + place};
}

// A little of each kind of work that runs none of the game's code. False if there was none.
bool Core::keep_books() {
    bool worked = take_drops();
    worked |= advance_unlinking();
    worked |= advance_arrivals();
    worked |= progress_.sweep();
    return worked;
}

// The kinds of step take turns, across updates too, so that a small budget starves none.
bool Core::take_step(Time now, Time deadline) {
    enum Kind : unsigned { finishing, destroying, calling, working, kinds };
    const auto take = [&](unsigned kind) {
        switch (kind) {
            case finishing:
                if (finishable_.empty()) return false;
                finish(*finishable_.front(), deadline, deadline != Time::max());
                return true;
            case destroying:
                return destroy_next(now, false);
            case calling:
                if (report_opened_mount()) return true;
                if (!callbacks_.due()) return false;
                if (Record* called_for = callbacks_.call_next()) let_go(*called_for);
                return true;
            default:
                if (scheduler_->has_workers() || !scheduler_->help(unrequested)) return false;
                scheduler_->take_arrivals(arrived_);
                return true;
        }
    };
    for (unsigned tried = 0; tried < kinds; ++tried) {
        if (take(next_kind_of_step_++ % kinds)) return true;
    }
    return false;
}

void Core::wake_resting() {
    while (Job* job = resting_.pop_front()) make_finishable(*job);
}

bool Core::report_pressure() {
    const bool nothing_to_evict = in_grace_.empty() && parked_.empty() && doomed_.empty() && unlinking_.empty();
    if (totals_.resident_bytes <= memory_budget_ || !nothing_to_evict || home_->has_drops()) return false;
    callbacks_.tell_watchers(
        {.kind = AssetEvent::Kind::memory_pressure, .bytes = totals_.resident_bytes - memory_budget_});
    return true;
}

UpdateReport Core::update(const UpdateOptions& options) {
    UpdateReport report{.error = refuse_reentry("update")};
    if (!report.error && updating_)
        report.error = Error{ErrorCode::reentrant_call, "update was called inside a callback"};
    if (report.error) return report;

    const Time start = home_->now();
    const Time deadline =
        options.budget == Duration::forever() ? Time::max() : later(start, options.budget.nanoseconds());
    const FlagScope updating{updating_};
    const Turn turn{*this};
    callbacks_.begin_update();
    recent_storage_.expire(start);
    poll_changes();
    wake_resting();
    // Only once, so that busy workers cannot keep an update with no budget going.
    scheduler_->take_arrivals(arrived_);

    bool pressure_reported = false;
    bool worked = false;
    for (Time now = start;;) {
        bool progressed = keep_books();
        if (changes_due_ > 0) {
            --changes_due_;
            apply(changes_.front());
            changes_.pop_front();
            progressed = true;
        }
        if (take_step(now, deadline)) {
            ++report.steps;
            progressed = true;
        }
        if (!pressure_reported && report_pressure()) progressed = pressure_reported = true;
        if (!progressed) break;
        worked = true;
        if (deadline != Time::max()) now = home_->now();
        report.out_of_budget = now >= deadline || report.steps >= std::max<std::size_t>(options.max_steps, 1);
        if (report.out_of_budget) break;
    }
    if (worked && trace_.recording()) trace_.add("update", {}, start, home_->now());
    return report;
}

Result<void> Core::wait(Record& record, Time timeout) {
    if (std::optional<Error> refusal = refuse_reentry("wait")) return refusal->within(std::string{record.address()});
    if (record.is(State::ready)) return {};
    if (!record.is(State::pending)) return error_of(record);

    // Real time, since an injected clock may stand still while the owner blocks.
    const auto real_now = [] { return Time{std::chrono::steady_clock::now().time_since_epoch()}; };
    const Time deadline = later(real_now(), timeout);
    const Turn turn{*this};
    record.counts.fetch_add(Record::one_need, std::memory_order_relaxed);
    const Priority requested = record.job->requested;
    wake_resting();

    // Workers that are all busy, or an executor that runs nothing until the frame ends, must not hang a wait. Helping
    // cannot be interrupted, so a wait with a timeout does it only when there is nobody else.
    const bool may_help = timeout == Time::max();
    bool helping = !scheduler_->has_workers();
    while (record.is(State::pending)) {
        if (record.job->requested != urgent) set_requested_priority(*record.job, urgent);
        bool progressed = end_discarded_job();
        progressed |= keep_books();
        if (Job* job = finishable_.front(); job != nullptr && job->rank.priority == urgent) {
            finish(*job, Time::max(), true);
            progressed = true;
        }
        progressed = progressed || scheduler_->take_arrivals(arrived_) || (helping && scheduler_->help(urgent));
        const Time left = timeout == Time::max() ? timeout : deadline - real_now();
        if (left <= Time{}) break;
        if (progressed) continue;
        turn.hand_over();
        const bool held_up = scheduler_->await(left);
        helping = !scheduler_->has_workers() || (held_up && may_help);
    }

    Result<void> outcome;
    if (record.is(State::pending)) {
        set_requested_priority(*record.job, requested);
        outcome = Error{ErrorCode::timed_out, "still loading when the wait ran out", std::string{record.address()}};
    } else if (!record.is(State::ready)) {
        outcome = error_of(record);
    }
    let_go(record);
    return outcome;
}

std::size_t Core::collect() {
    if (refuse_reentry("collect")) return 0;
    const Turn turn{*this};
    const std::size_t before = totals_.resident;
    recent_storage_.expire(Time::max());
    scheduler_->take_arrivals(arrived_);
    do {
        while (keep_books() || destroy_next(Time::min(), true)) continue;
        turn.hand_over();
        scheduler_->flush_garbage();
    } while (home_->has_drops());
    return before - totals_.resident;
}

}  // namespace internal::assets
}  // namespace larder
