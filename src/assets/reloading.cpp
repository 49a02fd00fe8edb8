// A reload runs as an ordinary load in an unlisted record, the successor. When that is ready the two records exchange
// contents, so handles see the new version and the successor becomes the home of the old one.
#include "assets/core.hpp"
#include "assets/links.hpp"

#include <larder/core/address.hpp>

#include <algorithm>

namespace larder::internal::assets {
namespace {

Record* successor_of(const Record& record) noexcept {
    return record.extras ? record.extras->successor : nullptr;
}

/// The record that owns the value: `record` itself, or the one that an alias stands for.
Record& owner_of_value(Record& record) noexcept {
    Record* owner = &record;
    while (owner->kind == Record::Kind::alias) owner = &owner->referent();
    return *owner;
}

void adopt_needs(Record& owner) noexcept {
    for (Link* link = owner.needs; link != nullptr; link = link->next_need) link->owner = &owner;
}

/// After a failed reload: what the old version read, and each other file whose mending could let the new one load.
std::vector<std::string> files_to_watch(const Record& record, const Record& failed) {
    std::vector<std::string> files = error_of(failed).chain();
    for (const Record* version : {&record, &failed}) {
        files.insert(files.end(), version->extras->files_read.begin(), version->extras->files_read.end());
    }
    std::erase(files, record.address());
    std::ranges::sort(files);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

}  // namespace

void Core::reload(std::string_view address) {
    Result<std::string> normal = normalize_address(address);
    if (!normal) return log_(LogLevel::error, "reload: " + normal.error().message());
    changes_.push_back({*std::move(normal), std::nullopt});
}

void Core::poll_changes() {
    const std::size_t known = changes_.size();
    for (const auto& mount : library_.current().mounts()) {
        if (!mount->settled() || !mount->open()) continue;
        for (std::string& address : (*mount->open())->take_changes())
            changes_.push_back({std::move(address), mount->id()});
    }
    if (changes_.size() > known) library_.forget_listing();
    changes_due_ = changes_.size();
}

void Core::apply(const Change& change) {
    scheduler_->set_changes_seen(++changes_seen_);
    if (totals_.pending > 0) changed_while_loading_[change.address] = changes_seen_;

    const auto hidden = [&](const Record& record) {
        const MountId from = record.body.origin->first.first;
        return change.mount && *change.mount < from && library_.current().has_mount(from);
    };
    for (Record* found : find_in_any_type(change.address)) {
        if (!found->is(State::ready)) continue;
        Record& record = owner_of_value(*found);
        if (!hidden(record)) start_reload(record);
    }
    for (auto reader = readers_.lower_bound({change.address, nullptr});
         reader != readers_.end() && reader->first == change.address; ++reader) {
        start_reload(*reader->second);
    }
}

void Core::start_reload(Record& record) {
    if (!record.listed) return;
    if (!record.held()) {
        // Nobody uses it, so the next request may as well load it afresh.
        post_freed(record);
        unlist(record);
        return move_to(record, Record::Place::doomed);
    }
    drop_successor(record);
    Record& successor = add_unlisted(record.address(), record.type, Record::Kind::asset);
    add_link(record, record.needs, successor, Link::Role::successor);
    record.extra().successor = &successor;
    ++successors_;
    Job& job = add_job(successor, record.body.loader->type, epoch_);
    job.requested = 0;
    raise(job, {0, 0});
}

void Core::drop_successor(Record& record) {
    if (successor_of(record) == nullptr) return;
    Link** place = &record.needs;
    while ((*place)->role != Link::Role::successor) place = &(*place)->next_need;
    release_link(*place);
}

void Core::end_reload(Record& successor) {
    Record& record = *successor.dependants->owner;
    if (!record.listed) return;
    AssetEvent event{AssetEvent::Kind::reloaded, std::string{record.address()}, record.body.loader->type};
    if (successor.is(State::ready)) {
        replace(record, successor);
    } else {
        event.kind = AssetEvent::Kind::reload_failed;
        event.error = error_of(successor);
        log_(LogLevel::warning, "kept the old version: " + event.error->message());
        set_files_read(record, files_to_watch(record, successor));
        drop_successor(record);
    }
    event.bytes = record.body.cost;
    callbacks_.post(std::move(event));
}

void Core::replace(Record& record, Record& successor) {
    // This count keeps the pointers that the game took from `get` good until the next update or wait.
    successor.counts.fetch_add(Record::one_need, std::memory_order_relaxed);
    just_replaced_.push_back(&successor);
    drop_successor(record);
    successor.keep_until = Record::no_grace;

    std::vector<std::string> files_read = successor.extras ? successor.extras->files_read : std::vector<std::string>{};
    set_files_read(successor, {});
    set_files_read(record, std::move(files_read));
    std::swap(record.kind, successor.kind);
    std::swap(record.value, successor.value);
    std::swap(record.body, successor.body);
    std::swap(record.needs, successor.needs);
    adopt_needs(record);
    adopt_needs(successor);
    ++record.version;
    tell_of_new_version(record, successor);
}

// A dependant may point into the old version, so it holds that until it has been loaded again itself.
void Core::tell_of_new_version(Record& record, Record& old) {
    for (std::vector<Record*> renewed{&record}; !renewed.empty();) {
        const Record& need = *renewed.back();
        renewed.pop_back();
        for (Link* link = need.dependants; link != nullptr; link = link->next_dependant) {
            Record& dependant = *link->owner;
            const bool ready = dependant.is(State::ready);
            if (ready && dependant.kind == Record::Kind::alias) {
                dependant.value = need.value;
                ++dependant.version;
                renewed.push_back(&dependant);
                continue;
            }
            const bool finishing = dependant.job != nullptr && dependant.job->began_finish;
            if (dependant.kind == Record::Kind::group || !(ready || finishing)) continue;
            if (!link->outdated) add_link(dependant, dependant.needs, old, Link::Role::old_version);
            link->outdated = true;
            if (finishing) {
                dependant.job->saw_old_need = true;
            } else if (successor_of(dependant) == nullptr) {
                start_reload(dependant);
            }
        }
    }
}

bool Core::changed_under(const Job& job) const {
    if (changed_while_loading_.empty() || job.work->loader == nullptr) return false;
    const auto changed = [&](const std::string& address) {
        const auto change = changed_while_loading_.find(address);
        return change != changed_while_loading_.end() && change->second > job.work->changes_seen;
    };
    return changed(std::string{job.record->address()}) || std::ranges::any_of(job.work->files_read, changed);
}

void Core::set_files_read(Record& record, std::vector<std::string> files) {
    if (!record.extras && files.empty()) return;
    for (std::string& file : record.extra().files_read) readers_.erase({std::move(file), &record});
    for (const std::string& file : files) readers_.emplace(file, &record);
    record.extras->files_read = std::move(files);
}

void Core::release_replaced() {
    for (Record* old : std::exchange(just_replaced_, {})) let_go(*old);
}

}  // namespace larder::internal::assets
