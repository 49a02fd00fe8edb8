#include "assets/residency/residency.hpp"

#include "assets/support/checks.hpp"

namespace larder::internal::assets {
namespace {

constexpr StateSet<Record::Place> places_after(Record::Place place) noexcept {
    using enum Record::Place;
    switch (place) {
        case in_use:
            return {grace, parked, doomed, unlinking};
        case grace:
        case parked:
            return {in_use, doomed, unlinking};
        case doomed:
            return {in_use, unlinking};
        default:
            return {in_use};
    }
}

}  // namespace

Residency::Residency(Graph& graph, NewsQueue& news, Trace& trace, const AssetsOptions& options)
    : graph_(graph),
      news_(news),
      trace_(trace),
      grace_(to_time(options.grace)),
      memory_budget_(options.memory_budget),
      max_unused_(options.max_unused) {}

void Residency::move(Record& record, Place place) noexcept {
    if (record.place == place) return;
    check(places_after(record.place).contains(place), "a record moves only as its table says", record.address());
    if (record.place != Place::in_use) list(record.place).remove(record);
    record.place = place;
    if (place != Place::in_use) list(place).push_back(record);
}

void Residency::mark_in_use(Record& record) noexcept {
    move(record, Place::in_use);
}

void Residency::settle(Record& record) {
    graph_.count_visit();
    if (record.held() || record.place != Place::in_use) return;
    if (record.is(State::pending)) return news_.push(news::Unwanted{RecordRef{record}});
    if (record.job != nullptr) return;
    if (record.listed && record.kind != Record::Kind::file) return move(record, place_for_unused(record));
    if (record.body.loader != nullptr) return move(record, Place::doomed);
    record.state.store(State::cancelled, std::memory_order_relaxed);
    if (record.links != nullptr || record.attempt() != nullptr) return move(record, Place::unlinking);
    if (!graph_.store().is_dropped(record)) graph_.remove(record);
}

Record::Place Residency::place_for_unused(Record& record) {
    const Time keep_until = record.keep_until.load(std::memory_order_relaxed);
    if (keep_until != Record::no_grace && keep_until > graph_.store().now()) return Place::grace;
    if (!std::exchange(record.lost_dependant, false) || undeclared_loads_.idle()) return Place::doomed;
    record.parked_in = undeclared_loads_.mark();
    return Place::parked;
}

void Residency::release(Record& record) {
    Graph::release(record);
    settle(record);
}

void Residency::drop_attempt(Record& original) {
    if (Record* attempt = Graph::detach_attempt(original)) settle(*attempt);
}

void Residency::let_go_of_needs(Record& record) {
    if (record.is(State::failed) && grace_ > Time{}) record.keep_until = later(graph_.store().now(), grace_);
    move(record, Place::unlinking);
}

void Residency::evict(Record& record) {
    announce_freed(record);
    graph_.unlist(record);
    move(record, Place::doomed);
    drop_attempt(record);
}

bool Residency::advance() {
    const bool took_drops = take_drops();
    return unlink_some() || took_drops;
}

bool Residency::take_drops() {
    if (!graph_.store().has_drops()) return false;
    for (int taken = 0; taken < visits_in_a_slice; ++taken) {
        Record* record = graph_.store().take_dropped();
        if (record == nullptr) break;
        if (record->place == Place::unlinking) continue;
        if (record->is(State::pending) && record->held()) news_.push(news::LessWanted{RecordRef{*record}});
        if (record->place != Place::parked) move(*record, Place::in_use);
        settle(*record);
    }
    return true;
}

bool Residency::unlink_some() {
    List<Record>& unlinking = list(Place::unlinking);
    if (unlinking.empty()) return false;
    for (int done = 0; done < visits_in_a_slice && !unlinking.empty(); ++done) {
        Record& record = *unlinking.front();
        const bool keeps_watch = record.is(State::failed);
        if (Link* link = record.needs() != nullptr || keeps_watch ? record.needs() : record.watches()) {
            release_link(*link);
            continue;
        }
        if (!keeps_watch) drop_attempt(record);
        move(record, Place::in_use);
        settle(record);
    }
    return true;
}

// A need inherits what is left of its dependant's grace period, so it goes at once when that has served its own.
void Residency::release_link(Link& first) {
    const Time inherited = first.owner().keep_until.load(std::memory_order_relaxed);
    const bool awaited = first.awaited;
    Record& target = graph_.remove_link(first);
    if (inherited > target.keep_until.load(std::memory_order_relaxed)) {
        target.keep_until.store(inherited, std::memory_order_relaxed);
    }
    Record* loading = target.is(State::pending) ? &target : target.attempt(State::pending);
    if (awaited && loading != nullptr && loading->held()) news_.push(news::LessWanted{RecordRef{*loading}});
    target.lost_dependant = target.handles() == 0;
    settle(target);
}

Record* Residency::next_to_destroy(Time now, bool all_unused) const {
    if (Record* doomed = list(Place::doomed).front()) return doomed;
    Record* parked = list(Place::parked).front();
    Record* oldest = list(Place::grace).front();
    if (parked != nullptr && undeclared_loads_.has_ended_since(parked->parked_in)) return parked;
    if (oldest != nullptr && oldest->keep_until.load(std::memory_order_relaxed) <= now) return oldest;
    const bool over_limits = graph_.resident().bytes > memory_budget_ || unused() > max_unused_;
    // What is already on its way out may be enough, so eviction waits for it.
    if (!(all_unused || over_limits) || !list(Place::unlinking).empty() || graph_.store().has_drops()) return nullptr;
    return parked != nullptr ? parked : oldest;
}

bool Residency::destroy_next(Time now, bool all_unused) {
    Record* record = next_to_destroy(now, all_unused);
    if (record != nullptr) destroy(*record);
    return record != nullptr;
}

void Residency::announce_freed(const Record& record) {
    const Body& body = record.body;
    if (!record.listed || body.loader == nullptr || !news_.wants_events()) return;
    news_.push(AssetEvent{AssetEvent::Kind::freed, std::string{record.address()}, body.loader->type, body.cost});
}

void Residency::destroy(Record& record) {
    announce_freed(record);
    Graph::unlist_at_end(record);
    record.state.store(State::cancelled, std::memory_order_relaxed);
    record.keep_until.store(Record::no_grace, std::memory_order_relaxed);
    move(record, Place::unlinking);
    drop_attempt(record);
    const void* value = std::exchange(record.value, nullptr);
    if (const detail::Loader* loader = record.body.loader) {
        graph_.remove_resident(record);
        const Time start = trace_.recording() ? graph_.store().now() : Time{};
        loader->destroy_asset(const_cast<void*>(value));
        if (trace_.recording()) trace_.add("destroy", record.address(), start, graph_.store().now());
    }
    // Closing a bundle can take as long as freeing a large buffer.
    detail::free_on_worker(std::move(record.body.storage));
}

std::size_t Residency::unused() const noexcept {
    return list(Place::grace).size() + list(Place::parked).size();
}

std::uint64_t Residency::pressure() const noexcept {
    const std::uint64_t resident = graph_.resident().bytes;
    if (resident <= memory_budget_) return 0;
    const bool some_may_go = unused() > 0 || !list(Place::doomed).empty() || !list(Place::unlinking).empty();
    return some_may_go || graph_.store().has_drops() ? 0 : resident - memory_budget_;
}

void Residency::validate() const {
    std::size_t listed = 0;
    for (const Place place : {Place::grace, Place::parked, Place::doomed, Place::unlinking}) {
        list(place).for_each([&](const Record& record) {
            check(record.place == place, "a record is in the list of its place", record.address());
            check((place == Place::unlinking) != record.is(State::ready), "only what is ready waits", record.address());
            check(place == Place::unlinking || record.dependants == nullptr, "what is needed is in use",
                  record.address());
            ++listed;
        });
    }
    std::size_t placed = 0;
    for (const Record* record : graph_.all()) {
        if (record->place != Place::in_use) {
            ++placed;
        } else {
            const bool accounted_for = record->held() || record->job != nullptr || graph_.store().is_dropped(*record);
            check(accounted_for, "a record that nothing holds is on its way out", record->address());
        }
    }
    check(listed == placed, "a record with a place is in a list");
}

}  // namespace larder::internal::assets
