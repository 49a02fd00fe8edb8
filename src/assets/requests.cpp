// Finding or starting a load, and the priorities that flow from dependants to their needs.
#include "assets/access.hpp"
#include "assets/core.hpp"
#include "core/address_parts.hpp"

#include <larder/core/address.hpp>

#include <algorithm>
#include <cassert>

namespace larder::internal::assets {
namespace {

std::uint32_t hash_of_identity(const Record& record) noexcept {
    return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(&record) * 0x9e3779b97f4a7c15U >> 32U);
}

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

}  // namespace

std::vector<Record*> Core::find_in_any_type(std::string_view address) const {
    std::vector<Record*> found;
    records_.find(hash_address(address), [&](Record& record) {
        if (record.listed && record.address() == address) found.push_back(&record);
        return false;
    });
    return found;
}

AnyHandle Core::request(std::string_view address, const TypeId& type, int priority, const std::source_location& from) {
    assert(home_->on_owner_thread() && "load() is for the owner thread; in decode, use DecodeContext::need()");
    Record* known = find(address, type.hash);
    const bool in_use = known != nullptr && known->is(State::ready) && known->place == Record::Place::none;
    if (in_use && !known->lost_dependant && !track_requests_) return detail::Access::handle(*known);
    return request_slowly(known, address, type, priority, from);
}

AnyHandle Core::request_slowly(Record* known, std::string_view address, const TypeId& type, int priority,
                               const std::source_location& from) {
    if (known != nullptr) return hand_out(*known, priority, from);
    AnyHandle handle = hand_out(obtain(address, type, epoch_), priority, from);
    if (handle.failed()) log_(LogLevel::error, handle.error().message());
    return handle;
}

AnyHandle Core::request_group(GroupOptions options, TypeId type, const std::source_location& from) {
    assert(home_->on_owner_thread() && "load_group() is for the owner thread");
    Record& record = add_unlisted(name_group(options), 0, Record::Kind::group);
    const int priority = options.priority;
    add_job(record, type, epoch_).members = std::make_unique<GroupOptions>(std::move(options));
    record.extra();
    return hand_out(record, priority, from);
}

AnyHandle Core::hand_out(Record& record, int priority, const std::source_location& from) {
    AnyHandle handle = detail::Access::handle(record);
    if (track_requests_) detail::Access::set_site(handle, site_of(record, from));
    record.lost_dependant = false;
    if (record.place != Record::Place::none) move_to(record, Record::Place::none);
    if (record.job != nullptr) {
        record.job->requested = std::max<Priority>(record.job->requested, priority);
        raise(*record.job, {priority, 0});
    }
    return handle;
}

// A new record's job starts when it is first raised, by which time the record has a count.
Record& Core::obtain(std::string_view address, const TypeId& type, std::uint64_t epoch) {
    std::string respelled;
    if (!is_normal_address(address)) {
        Result<std::string> normal = normalize_address(address);
        if (!normal) {
            Record& refused = add_unlisted(address, type.hash, Record::Kind::asset);
            refused.extra().error = normal.error();
            refused.state = State::failed;
            ++totals_.failed;
            return refused;
        }
        respelled = *std::move(normal);
        address = respelled;
    }
    if (Record* known = find(address, type.hash)) return *known;
    Record& record = home_->make(address, type.hash);
    record.hash = hash_address(address);
    record.listed = true;
    records_.insert(record);
    add_job(record, type, epoch);
    return record;
}

Record& Core::add_unlisted(std::string_view address, std::uint64_t type, Record::Kind kind) {
    Record& record = home_->make(address, type);
    record.kind = kind;
    record.hash = hash_of_identity(record);
    records_.insert(record);
    return record;
}

void Core::unlist(Record& record) {
    if (!std::exchange(record.listed, false)) return;
    records_.remove(record);
    record.hash = hash_of_identity(record);
    records_.insert(record);
}

Job& Core::add_job(Record& record, const TypeId& type, std::uint64_t epoch) {
    Job& job = *std::pmr::polymorphic_allocator<>{home_->memory()}.new_object<Job>();
    job.record = &record;
    job.type = type;
    job.epoch = epoch;
    record.job = &job;
    ++undeclared_[epoch];
    ++totals_.pending;
    return job;
}

void Core::raise(Job& job, Rank rank) {
    rank = {std::max(rank.priority, job.rank.priority), job.rank.depth > 0 ? job.rank.depth : rank.depth};
    if (job.stage == Job::Stage::fresh) {
        job.rank = rank;
        job.stage = Job::Stage::with_workers;
        return scheduler_->submit(job);
    }
    if (rank == job.rank) return;
    move_to_rank(job, rank);
    for (std::vector<Job*> raised{&job}; !raised.empty();) {
        const Job& dependant = *raised.back();
        raised.pop_back();
        for (const Link* link = dependant.record->needs; link != nullptr; link = link->next_need) {
            Job* need = link->awaited ? link->target->job : nullptr;
            if (need == nullptr || need->rank.priority >= rank.priority) continue;
            move_to_rank(*need, {rank.priority, need->rank.depth});
            raised.push_back(need);
        }
    }
}

void Core::set_requested_priority(Job& job, Priority priority) {
    job.requested = priority;
    if (priority >= job.rank.priority) return raise(job, {priority, 0});
    reconsider_priority(job);
}

// Only lowers. A job is looked at again whenever a dependant that it may have inherited from comes down.
void Core::reconsider_priority(Job& first) {
    for (std::vector<Job*> doubtful{&first}; !doubtful.empty();) {
        Job& job = *doubtful.back();
        doubtful.pop_back();
        const Priority before = job.rank.priority;
        Priority now = job.requested;
        for (const Link* link = job.record->dependants; link != nullptr && now < before; link = link->next_dependant) {
            if (link->awaited && link->owner->is(State::pending)) now = std::max(now, link->owner->job->rank.priority);
        }
        if (now >= before) continue;
        move_to_rank(job, {now, job.rank.depth});
        for (const Link* link = job.record->needs; link != nullptr; link = link->next_need) {
            Job* need = link->awaited ? link->target->job : nullptr;
            if (need != nullptr && need->rank.priority == before) doubtful.push_back(need);
        }
    }
}

void Core::move_to_rank(Job& job, Rank rank) {
    if (job.stage == Job::Stage::finishable) {
        finishable_.remove(job, job.rank);
        finishable_.push_back(job, rank);
    }
    job.rank = rank;
    scheduler_->set_rank(job, rank);
}

}  // namespace larder::internal::assets
