#include "assets/reloads/reloads.hpp"

#include "assets/support/checks.hpp"

namespace larder::internal::assets {
namespace {

/// Old versions, pins and groups are ready too, but do not follow the files.
bool follows_files(const Record& record) noexcept {
    const bool recovered = record.extras && record.extras->request.as_alias && record.kind == Record::Kind::alias;
    return record.is(State::ready) && (record.listed || recovered);
}

Request request_to_renew(Record& record) {
    if (record.listed) return {owner_of_value(record).body.loader->type};
    // Another request may have loaded the address since this one failed, and there must be only one such asset.
    Request& request = record.extras->request;
    request.as_alias = request.members == nullptr;
    return request;
}

/// For an attempt that failed because a need did. It watches its own file first, and that failure next.
bool take_unreported_cause(const Record& attempt) noexcept {
    const Link* cause = attempt.watches() != nullptr ? attempt.watches()->next : nullptr;
    return cause != nullptr && cause->target->extras && std::exchange(cause->target->extras->unreported, false);
}

}  // namespace

Reloads::Reloads(Graph& graph, Residency& residency, Loads& loads, NewsQueue& news, Library& library,
                 Scheduler& scheduler)
    : graph_(graph),
      residency_(residency),
      loads_(loads),
      news_(news),
      library_(library),
      outdated_(graph),
      versions_(graph, residency),
      recheck_(graph, scheduler) {}

void Reloads::add_changes(SourceChanges changes) {
    if (changes.addresses.empty()) return;
    unapplied_ += changes.addresses.size();
    changes_.push_back(std::move(changes));
}

void Reloads::recheck_mounts() {
    loads_.want_mounts(library_.generation());
    recheck_.begin();
}

void Reloads::begin_update(bool recovering) {
    recovering_ = recovering;
    for (std::vector<std::string>& changed : recheck_.take_changed()) add_changes({std::move(changed), {}, true});
    if (due_ == unapplied_) return;
    due_ = unapplied_;
    loads_.begin_changes();
    library_.suggestions().note_change();
    if (Record* any_file = graph_.find_file(Graph::any_file)) outdated_.add(*any_file);
}

bool Reloads::advance() {
    const bool released = versions_.release_some();
    if (versions_.busy()) {
        versions_.advance();
    } else if (due_ > 0) {
        for (int applied = 0; applied < visits_in_a_slice && due_ > 0; ++applied) apply_next_change();
    } else if (!outdated_.advance([this](Link& link) { visit(link); })) {
        return recheck_.advance() || released;
    }
    return true;
}

void Reloads::apply_next_change() {
    graph_.count_visit();
    SourceChanges& changes = changes_.front();
    std::string address = std::move(changes.addresses[next_change_++]);
    for (const auto& [order, mapping] : changes.places) {
        if (mapping.shows(address)) apply_change(mapping.mounted(address), order);
    }
    if (changes.places.empty()) apply_change(std::move(address), std::nullopt);
    if (next_change_ == changes.addresses.size()) {
        changes_.pop_front();
        next_change_ = 0;
    }
    --due_;
    --unapplied_;
}

void Reloads::apply_change(std::string address, std::optional<MountOrder> in) {
    for (Record* record : graph_.all_types_of(address)) {
        if (!record->is(State::ready)) continue;
        reload_edited(*record, in);
        if (record->kind == Record::Kind::alias) reload_edited(owner_of_value(*record), in);
    }
    if (Record* file = graph_.find_file(address)) {
        file->version = Graph::mount_unknown;
        outdated_.add(*file);
    }
    if (Mount* mount = in && is_removal_list(address) ? library_.mounts().find(in->id) : nullptr) {
        library_.forget_removal_list(*mount);
        recheck_mounts();
    }
    loads_.note_change(std::move(address));
}

void Reloads::reload_edited(Record& record, std::optional<MountOrder> in) {
    const Mount* from = library_.mounts().find(owner_of_value(record).body.bundle->first.first);
    const bool hidden = in && from != nullptr && *in < from->order();
    if (hidden || !follows_files(record)) return;
    record.extra().edited = true;
    record.extras->remounted = changes_.front().remounted;
    start_attempt(record);
}

// The link's target has changed, begun to reload, or is a failure that may have been mended.
void Reloads::visit(Link& link) {
    Record& dependant = link.owner();
    Record& target = *link.target;
    const bool target_failed = target.is(State::failed);
    if (dependant.kind == Record::Kind::group && link.role == Link::Role::need) {
        if (target_failed && link.optional) recover(target);
        if (!target_failed || link.optional) return;
    }
    Record& asset = dependant.original() != nullptr ? *dependant.original() : dependant;
    if (target.kind == Record::Kind::file && target.address() != Graph::any_file) asset.extra().edited = true;

    if (dependant.is(State::pending)) {
        if (link.awaited && !target_failed) return loads_.wait_for_reload(link);
        if (&asset != &dependant) return start_attempt(asset);
        Loads::mark_outdated(link);
    } else if (dependant.is(State::failed)) {
        if (link.role == Link::Role::watch) try_failure_again(dependant);
    } else if (follows_files(dependant) && dependant.attempt(State::pending) == nullptr) {
        // One that has failed since the latest change watches its own cause. Trying it again could go on for ever.
        const Record* failed = dependant.attempt();
        if (failed == nullptr || failed->extras->changes_known < loads_.changes_known()) start_attempt(dependant);
    }
}

// Takes the place of any earlier attempt.
void Reloads::start_attempt(Record& record) {
    if (Record* failed = record.attempt(State::failed); failed != nullptr && !failed->extras->superseded) {
        failed->extras->superseded = true;
        outdated_.add(*failed);
    }
    residency_.drop_attempt(record);
    if (!record.held()) {
        if (record.listed) residency_.evict(record);
        return;
    }
    Request request = request_to_renew(record);
    const Record::Kind kind = request.members ? Record::Kind::group : Record::Kind::asset;
    Record& attempt = graph_.add_unlisted(record.address(), record.type, kind);
    Graph::attach_attempt(record, attempt);
    attempt.extras->changes_known = loads_.changes_known();
    loads_.add_job(attempt, std::move(request));
    loads_.raise_priority(*attempt.job, 0);
    if (record.is(State::ready)) outdated_.add(record);
}

void Reloads::try_failure_again(Record& failed) {
    if (std::exchange(failed.extras->superseded, true)) return;
    outdated_.add(failed);
    if (Record* original = failed.original()) {
        // Dropping the attempt may free it.
        const RecordRef kept{failed};
        start_attempt(*original);
        if (failed.is(State::failed) && failed.handles() > 0) recover(failed);
    } else if (failed.handles() > 0) {
        recover(failed);
    }
}

void Reloads::recover(Record& failed) {
    const bool has_request = failed.extras->request.type != TypeId{} || failed.extras->request.members;
    if (recovering_ && has_request && failed.attempt() == nullptr && failed.original() == nullptr) {
        start_attempt(failed);
    }
}

void Reloads::take(const news::WorthRetrying& retrying) {
    Record& record = *retrying.record;
    if (record.attempt(State::failed) != nullptr) start_attempt(record);
}

void Reloads::take(const news::Ended& ended) {
    Record& record = *ended.record;
    Record* original = record.original();
    if (original == nullptr) {
        if (!ended.outdated) return;
        if (record.is(State::failed)) return try_failure_again(record);
        if (follows_files(record)) start_attempt(record);
    } else if (original->is(State::cancelled)) {
        residency_.drop_attempt(*original);
    } else if (ended.outdated) {
        start_attempt(*original);
    } else {
        record.is(State::ready) ? accept(*original) : keep_old_version(*original, ended.need_did_not_reload);
        original->extras->edited = original->extras->remounted = false;
        loads_.tell_dependants(*original);
        residency_.settle(*original);
    }
}

void Reloads::accept(Record& record) {
    const bool recovering = record.is(State::failed);
    const Progress progress = record.attempt()->extras->progress;
    const bool renewed = versions_.replace(record);
    Garbage::discard_error(std::exchange(record.extras->error, std::nullopt));
    if (!renewed) return;
    ++record.version;
    if (recovering) {
        record.extras->progress = progress;
        residency_.mark_in_use(record);
        record.state.store(State::ready, std::memory_order_release);
    }
    if (!news_.wants_events()) return;
    AssetEvent event{AssetEvent::Kind::reloaded, std::string{record.address()}};
    if (record.kind != Record::Kind::group) {
        const Body& body = owner_of_value(record).body;
        event.type = body.loader->type;
        event.bytes = body.cost;
    }
    news_.push(std::move(event));
}

// Each cause is reported once: by the asset that has it, and again by any asset that is edited while it lasts.
void Reloads::keep_old_version(Record& record, bool need_did_not_reload) {
    const Error error = error_of(*record.attempt());
    std::optional<Error> before = std::exchange(record.extras->error, error);
    const bool is_new =
        !need_did_not_reload && (!before || Miss::unexplained_in(*before) || before->message() != error.message());
    Garbage::discard_error(std::move(before));
    // A file that went with its mount is usually needed only by others that went too. If not, those will say so.
    const bool gone = record.extras->remounted && !need_did_not_reload && error.code() == ErrorCode::not_found;
    record.attempt()->extras->unreported = gone && error.chain().size() == 1 && record.handles() == 0;
    if (record.attempt()->extras->unreported) return;
    const bool first_to_tell = need_did_not_reload && take_unreported_cause(*record.attempt());
    const bool repeats =
        (!record.extras->edited && !is_new) || (record.kind == Record::Kind::alias && need_did_not_reload);
    if (repeats && !first_to_tell) return;
    const bool has_old_version = record.is(State::ready);
    news_.push(has_old_version ? news::LogLine{LogLevel::warning, "kept the old version: " + error.message()}
                               : news::LogLine{LogLevel::error, error.message()});
    if (!news_.wants_events()) return;
    news_.push(AssetEvent{AssetEvent::Kind::reload_failed, std::string{record.address()},
                          record.attempt()->extras->request.type, record.body.cost, error});
}

void Reloads::validate() const {
    if (busy()) return;
    for (const Record* record : graph_.all()) {
        if (!follows_files(*record) || !record->held() || record->attempt() != nullptr) continue;
        for (const Link* link = record->needs(); link != nullptr; link = link->next) {
            const Record& need = *link->target;
            const bool current =
                need.is(State::failed) ? !need.extras->superseded : follows_files(need) && need.attempt() == nullptr;
            check(current, "what is up to date needs only what is up to date", record->address());
        }
    }
}

}  // namespace larder::internal::assets
