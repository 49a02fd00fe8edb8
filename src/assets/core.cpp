#include "assets/core.hpp"

#include <larder/core/address.hpp>

#include "assets/access.hpp"
#include "assets/flag_scope.hpp"
#include "assets/inspection.hpp"

namespace larder::internal::assets {
namespace {

std::string name_group(const GroupOptions& options) {
    std::string parts = options.glob;
    const auto add = [&](const std::string& part) { parts.append(parts.empty() ? "" : ", ").append(part); };
    if (!options.bundle.empty()) add("bundle " + options.bundle);
    if (!options.label.empty()) add("label " + options.label);
    if (!options.addresses.empty()) add(options.addresses.front());
    if (options.addresses.size() > 1) parts += " and " + std::to_string(options.addresses.size() - 1) + " more";
    return "group(" + parts + ')';
}

detail::RequestSite& site_of(Record& record, const std::source_location& from) {
    auto& sites = record.extra().sites;
    for (detail::RequestSite& site : sites) {
        if (site.line == from.line() && std::string_view{site.file} == from.file_name()) return site;
    }
    return sites.emplace_front(from.file_name(), from.line());
}

template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

}  // namespace

/// Lasts for one `update`, `wait` or `collect`. What that frees is gathered, to wake a worker once for all of it.
class Core::Running {
public:
    explicit Running(Core& core) noexcept : core_(core), running_(core.running_), gathering_(core.garbage_) {}
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() { core_.scheduler_->discard(core_.garbage_.take_batch()); }

private:
    Core& core_;
    FlagScope running_;
    Garbage::Gathering gathering_;
};

Core::Core(AssetsOptions options)
    : grace_(to_time(options.grace)),
      track_requests_(options.track_requests),
      notices_(std::move(options.log)),
      graph_(*new RecordStore{*this, options}),
      library_(std::make_shared<Library>(store().memory())),
      scheduler_(std::make_shared<Scheduler>(options, *library_)),
      residency_(graph_, news_, trace_, options) {}

Core::~Core() {
    if (updating_ || running_ || notices_.logging() || scheduler_->runs_on_this_thread()) {
        detail::abort_with("Assets was destroyed inside one of its own callbacks or loaders; ",
                           "destroy it after update returns");
    }
    running_ = true;
    scheduler_->stop();
    mounts_.forget_unopened();
    const std::vector<Record*> records = graph_.all();
    for (Record* record : records) {
        if (record->extras) record->extras->listeners.cancel();
    }
    notices_.cancel_all();
    for (const std::string& line : describe_leaks(records, track_requests_)) notices_.log(LogLevel::warning, line);
    store().forget_core();
}

AnyHandle Core::request(std::string_view address, const TypeId& type, int priority, const std::source_location& from) {
    assert(store().on_owner_thread() && "load() is for the owner thread; in decode, use DecodeContext::need()");
    if (Record* known = graph_.find(address, type.hash)) {
        const bool in_use = known->is(State::ready) && known->place == Record::Place::in_use && !known->lost_dependant;
        return in_use && !track_requests_ ? detail::Access::handle(*known) : hand_out(*known, priority, from);
    }
    AnyHandle handle = hand_out(loads_.find_or_add(address, type), priority, from);
    if (handle.failed()) notices_.log(LogLevel::error, handle.error().message());
    return handle;
}

AnyHandle Core::request_group(GroupOptions options, TypeId type, const std::source_location& from) {
    assert(store().on_owner_thread() && "load_group() is for the owner thread");
    Record& record = graph_.add_unlisted(name_group(options), 0, Record::Kind::group);
    record.extra();
    const int priority = options.priority;
    loads_.add_job(record, {type, std::make_shared<GroupOptions>(std::move(options))});
    return hand_out(record, priority, from);
}

AnyHandle Core::hand_out(Record& record, int priority, const std::source_location& from) {
    AnyHandle handle = detail::Access::handle(record);
    if (track_requests_) detail::Access::set_site(handle, site_of(record, from));
    record.lost_dependant = false;
    residency_.mark_in_use(record);
    if (record.job != nullptr) loads_.raise_priority(*record.job, priority);
    return handle;
}

Subscription Core::on_done(Record& record, const std::shared_ptr<detail::Listener>& listener) {
    Subscription subscription = notices_.subscribe(record.extra().listeners, listener);
    if (!record.is(State::pending)) announce(record);
    return subscription;
}

// The record keeps a count until its last callback has run.
void Core::announce(Record& record) {
    if (!record.extras || record.extras->listeners.empty()) return;
    Graph::hold(record);
    const auto let_go = [](detail::Slot* slot) { detail::drop_need(*slot); };
    notices_.announce(record.extras->listeners, std::shared_ptr<detail::Slot>{&record, let_go});
}

Subscription Core::on_event(const std::shared_ptr<detail::Listener>& listener) {
    news_.set_wants_events(true);
    return notices_.watch(listener);
}

void Core::reload(std::string_view address) {
    Result<std::string> normal = normalize_address(address);
    if (!normal) return notices_.log(LogLevel::error, "reload: " + normal.error().message());
    reloads_.add_changes({.addresses = {*std::move(normal)}, .places = {}});
}

MountId Core::mount_later(std::function<Mount::Opened()> open, const MountOptions& options,
                          std::shared_ptr<detail::Listener> done) {
    const std::shared_ptr<Mount> mount = mounts_.add_unopened(std::move(open), options, std::move(done));
    scheduler_->open(mount);
    return mount->id();
}

void Core::keep_open(Storage storage) {
    mounts_.recent_storage().keep(std::move(storage), later(store().now(), grace_));
}

const char* Core::forbidden_place() const noexcept {
    if (!store().on_owner_thread()) return "from a worker, or another thread that does not own the Assets";
    const bool in_loader = running_ || notices_.logging() || scheduler_->runs_on_this_thread();
    return in_loader ? "inside a loader, an asset's destructor or the log" : nullptr;
}

std::optional<Error> Core::refuse(const char* call) const {
    const char* place = forbidden_place();
    if (place == nullptr) return std::nullopt;
    return Error{ErrorCode::reentrant_call, std::string{call} + " was called " + place};
}

void Core::deliver_news() {
    news_.drain(Overloads{
        [this](const news::Unwanted& unwanted) { loads_.take(unwanted); },
        [this](const news::LessWanted& less_wanted) { loads_.take(less_wanted); },
        [this](const news::Ended& ended) {
            announce(*ended.record);
            reloads_.take(ended);
        },
        [this](const news::WorthRetrying& retrying) { reloads_.take(retrying); },
        [this](news::FromOldMounts& old) { reloads_.take(std::move(old)); },
        [this](const news::LogLine& line) { notices_.log(line.level, line.text); },
        [this](const AssetEvent& event) { notices_.post_event(std::make_shared<AssetEvent>(event)); },
    });
}

// A slice of each layer's work that is not a step. False if there was none.
bool Core::keep_books() {
    bool worked = residency_.advance();
    pass_on_news();
    worked |= reloads_.advance();
    pass_on_news();
    if (!reloads_.busy()) worked |= loads_.advance();
    pass_on_news();
    garbage_.relieve_heaps(graph_.visits());
    if (garbage_.batch_is_large()) scheduler_->discard(garbage_.take_batch());
    return garbage_.sweep() || worked;
}

bool Core::finish_next(Priority least, Time deadline, bool may_repeat) {
    const bool finished = !reloads_.busy() && loads_.finish_next(least, deadline, may_repeat);
    pass_on_news();
    return finished;
}

bool Core::destroy_next(Time now, bool all_unused) {
    const bool destroyed = loads_.discard_next() || residency_.destroy_next(now, all_unused);
    pass_on_news();
    return destroyed;
}

bool Core::call_next() {
    const FlagScope in_callback{running_, false};
    if (!mounts_.any_opening()) return notices_.call_next();
    const std::optional<MountTable::Opened> opened = mounts_.take_opened();
    if (!opened) return notices_.call_next();
    if (!opened->outcome) notices_.log(LogLevel::error, "cannot mount: " + opened->outcome.error().message());
    notices_.call(*opened->done, &opened->outcome);
    return true;
}

bool Core::work_without_workers() {
    if (scheduler_->has_workers() || !scheduler_->help(unrequested)) return false;
    loads_.collect_arrivals();
    return true;
}

// The kinds of step take turns, across updates too, so that a small budget starves none.
bool Core::take_step(Time now, Time deadline) {
    enum Kind : unsigned { finishing, destroying, calling, working, kinds };
    const auto take = [&](unsigned kind) {
        switch (kind) {
            case finishing:
                return finish_next(unrequested, deadline, deadline != Time::max());
            case destroying:
                return destroy_next(now, false);
            case calling:
                return call_next();
            default:
                return work_without_workers();
        }
    };
    for (unsigned tried = 0; tried < kinds; ++tried) {
        if (take(next_kind_of_step_++ % kinds)) return true;
    }
    return false;
}

bool Core::report_pressure() {
    const std::uint64_t excess = residency_.pressure();
    if (excess == 0) return false;
    const AssetEvent event{.kind = AssetEvent::Kind::memory_pressure, .bytes = excess};
    const FlagScope in_callback{running_, false};
    notices_.tell_watchers(&event);
    return true;
}

void Core::poll_mounts() {
    MountTable::Polled polled = mounts_.poll();
    for (SourceChanges& changes : polled.changes) reloads_.add_changes(std::move(changes));
    for (const Error& warning : polled.warnings) notices_.log(LogLevel::warning, warning.message());
}

UpdateReport Core::update(const UpdateOptions& options) {
    UpdateReport report{.error = refuse("update")};
    if (!report.error && updating_) {
        report.error = Error{ErrorCode::reentrant_call, "update was called inside a callback"};
    }
    if (report.error) return report;

    const Time start = store().now();
    const Time deadline = options.budget == Duration::forever() ? Time::max() : later(start, to_time(options.budget));
    const FlagScope updating{updating_};
    const Running running{*this};
    notices_.begin_update();
    news_.set_wants_events(notices_.watched());
    mounts_.recent_storage().expire(start);
    poll_mounts();
    reloads_.begin_update(mounts_.any_watches_files());
    reloads_.begin_turn();
    loads_.begin_turn();
    // Only once, so that busy workers cannot keep an update with no budget going.
    loads_.collect_arrivals();

    bool pressure_reported = false;
    bool was_idle = false;
    bool worked = false;
    for (Time now = start; !report.out_of_budget;) {
        bool progressed = keep_books();
        if (take_step(now, deadline)) {
            ++report.steps;
            progressed = true;
        }
        if (!pressure_reported && report_pressure()) progressed = pressure_reported = true;
        if (!progressed && (std::exchange(was_idle, true) || !loads_.allow_cycle_search())) break;
        worked = true;
        if (deadline != Time::max()) now = store().now();
        report.out_of_budget = now >= deadline || report.steps >= std::max<std::size_t>(options.max_steps, 1);
    }
    if (std::exchange(collect_after_update_, false)) free_all_unused();
    if (worked && trace_.recording()) trace_.add("update", {}, start, store().now());
    return report;
}

Result<void> Core::wait(Record& record, Time timeout) {
    if (std::optional<Error> refusal = refuse("wait")) return refusal->within(std::string{record.address()});
    if (record.is(State::ready)) return {};
    if (!record.is(State::pending)) return error_of(record);

    const Running running{*this};
    reloads_.begin_turn();
    loads_.begin_turn();
    Graph::hold(record);
    const Priority requested = record.job->ranking.requested;
    Result<void> outcome;
    if (std::optional<Error> given_up = drive_until_ended(record, timeout)) {
        loads_.set_priority(*record.job, requested);
        outcome = *std::move(given_up);
    } else if (!record.is(State::ready)) {
        outcome = error_of(record);
    }
    residency_.release(record);
    pass_on_news();
    return outcome;
}

// Gives the reason if it stops while the record is still pending.
std::optional<Error> Core::drive_until_ended(Record& record, Time timeout) {
    // Real time, since an injected clock may stand still while the owner blocks.
    const Time deadline = later(steady_now(), timeout);
    const bool endless = timeout == Time::max();
    // Workers that are all busy, or an executor that runs nothing until the frame ends, must not hang a wait. Helping
    // cannot be interrupted, so a wait with a timeout does it only when there is nobody else.
    bool helping = !scheduler_->has_workers();
    bool stuck = false;
    while (true) {
        if (record.job->ranking.requested != urgent) loads_.set_priority(*record.job, urgent);
        bool progressed = loads_.discard_next();
        progressed |= keep_books();
        progressed |= finish_next(urgent, Time::max(), true);
        if (!record.is(State::pending)) return std::nullopt;
        progressed = progressed || loads_.collect_arrivals() || (helping && scheduler_->help(urgent));

        const Time left = endless ? timeout : deadline - steady_now();
        if (left <= Time{}) {
            return Error{ErrorCode::timed_out, "still loading when the wait ran out", std::string{record.address()}};
        }
        // An answer may come just before the check, so it must hold twice with nothing to do in between.
        const bool was_stuck = stuck;
        stuck = !progressed && loads_.is_stuck(endless && helping && is_only_thread());
        if (stuck && was_stuck) return would_block(record.address());
        if (progressed || stuck) continue;
        scheduler_->discard(garbage_.take_batch());
        loads_.allow_cycle_search();
        const bool held_up = scheduler_->await(left);
        helping = !scheduler_->has_workers() || (held_up && endless);
    }
}

std::size_t Core::collect() {
    if (forbidden_place() != nullptr) return 0;
    // The callback that is running holds its own asset until it returns.
    collect_after_update_ = updating_;
    const Running running{*this};
    const std::size_t before = graph_.resident().assets;
    free_all_unused();
    return before - graph_.resident().assets;
}

void Core::free_all_unused() {
    mounts_.recent_storage().expire(Time::max());
    loads_.collect_arrivals();
    do {
        while (keep_books() || destroy_next(Time::min(), true)) continue;
        notices_.drop_cancelled();
        scheduler_->discard(garbage_.take_batch());
        scheduler_->flush_garbage();
    } while (store().has_drops());
    garbage_.let_heap_shrink();
}

AssetStats Core::stats() const {
    AssetStats stats{.resident = graph_.resident().assets,
                     .resident_bytes = graph_.resident().bytes,
                     .memory_budget = residency_.memory_budget(),
                     .unused = residency_.unused(),
                     .pending = reloads_.pending()};
    loads_.fill(stats);
    return stats;
}

Snapshot Core::snapshot() const {
    // A bundle whose last user has just gone is on its way to a worker, and should show as closed.
    scheduler_->let_garbage_go(std::chrono::milliseconds{25});
    return take_snapshot(graph_, *library_);
}

void Core::validate() const {
    graph_.validate();
    residency_.validate();
    loads_.validate();
    reloads_.validate();
}

}  // namespace larder::internal::assets
