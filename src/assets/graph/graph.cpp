#include "assets/graph/graph.hpp"

#include "assets/support/checks.hpp"
#include "assets/support/garbage.hpp"

#include <unordered_set>

namespace larder::internal::assets {
namespace {

Link*& chain_for(Links& links, Link::Role role) noexcept {
    return role == Link::Role::watch ? links.watches : links.needs;
}

}  // namespace

std::vector<Record*> Graph::all_types_of(std::string_view address) const {
    std::vector<Record*> found;
    find_in_any_type(address, [&](Record& record) {
        found.push_back(&record);
        return false;
    });
    return found;
}

Record& Graph::add_listed(std::string_view address, std::uint64_t type) {
    count_visit();
    Record& record = store_.make(address, type);
    record.hash = hash_address(record.address());
    record.listed = true;
    records_.insert(record);
    return record;
}

Record& Graph::add_unlisted(std::string_view address, std::uint64_t type, Record::Kind kind) {
    count_visit();
    Record& record = store_.make(address, type);
    record.kind = kind;
    record.hash = ++unlisted_;
    records_.insert(record);
    return record;
}

void Graph::unlist(Record& record) {
    if (!std::exchange(record.listed, false)) return;
    records_.remove(record);
    record.hash = ++unlisted_;
    records_.insert(record);
}

void Graph::remove(Record& record) {
    count_visit();
    records_.remove(record);
    record.listed = false;
    record.kind = Record::Kind::removed;
    detail::free_on_worker(std::move(record.body.storage));
    if (record.extras) {
        Garbage::discard_error(std::move(record.extras->error));
        detail::free_on_worker(std::move(record.extras->request.members));
    }
    if (record.references == 0) store_.free(record);
}

Link& Graph::add_link(Record& owner, Record& target, Link::Role role, Link* previous) {
    if (owner.links == nullptr) {
        owner.links = &store_.make_part<Links>();
        owner.links->owner = &owner;
    }
    Link& link = store_.make_part<Link>();
    link.chain = owner.links;
    link.role = role;
    link.next = std::exchange(previous != nullptr ? previous->next : chain_for(*owner.links, role), &link);
    join_dependants(link, target);
    return link;
}

Record& Graph::watch_file(Record& owner, std::string_view address, MountId seen_in) {
    Record* file = find_file(address);
    if (file == nullptr) {
        file = &add_listed(address, file_type);
        file->kind = Record::Kind::file;
        file->state = State::ready;
        file->version = mount_unknown;
    }
    const auto mount = static_cast<std::uint32_t>(seen_in);
    file->version = file->version == mount_unknown || file->version == mount ? mount : several_mounts;
    add_link(owner, *file, Link::Role::watch);
    return *file;
}

Record& Graph::remove_link(Link& first) noexcept {
    Links& links = *first.chain;
    chain_for(links, first.role) = first.next;
    Record& target = leave_dependants(first);
    store_.free_part(first);
    if (links.needs == nullptr && links.watches == nullptr) {
        links.owner->links = nullptr;
        store_.free_part(links);
    }
    return target;
}

Record& Graph::retarget(Link& link, Record& target) noexcept {
    Record& former = leave_dependants(link);
    join_dependants(link, target);
    return former;
}

void Graph::join_dependants(Link& link, Record& target) noexcept {
    count_visit();
    link.target = &target;
    link.previous_dependant = nullptr;
    link.next_dependant = std::exchange(target.dependants, &link);
    if (link.next_dependant != nullptr) link.next_dependant->previous_dependant = &link;
    hold(target);
}

Record& Graph::leave_dependants(Link& link) noexcept {
    count_visit();
    for (Link** cursor : cursors_) {
        if (*cursor == &link) *cursor = link.next_dependant;
    }
    Record& target = *link.target;
    if (link.next_dependant != nullptr) link.next_dependant->previous_dependant = link.previous_dependant;
    (link.previous_dependant != nullptr ? link.previous_dependant->next_dependant : target.dependants) =
        link.next_dependant;
    release(target);
    return target;
}

void Graph::attach_attempt(Record& original, Record& attempt) {
    original.extra().attempt = &attempt;
    attempt.extra().original = &original;
    hold(attempt);
}

Record* Graph::detach_attempt(Record& original) noexcept {
    Record* attempt = original.attempt();
    if (attempt == nullptr) return nullptr;
    original.extras->attempt = nullptr;
    attempt->extras->original = nullptr;
    release(*attempt);
    return attempt;
}

void Graph::add_resident(Record& record, MountId mount, std::string bundle) {
    Body& body = record.body;
    body.bundle = &*usage_.try_emplace({mount, std::move(bundle)}).first;
    for (Usage* usage : {&resident_, &body.bundle->second}) {
        ++usage->assets;
        usage->bytes += body.cost;
    }
}

void Graph::remove_resident(Record& record) {
    Body& body = record.body;
    for (Usage* usage : {&resident_, &body.bundle->second}) {
        --usage->assets;
        usage->bytes -= body.cost;
    }
    if (body.bundle->second.assets == 0) usage_.erase(usage_.find(body.bundle->first));
    body.bundle = nullptr;
    body.loader = nullptr;
}

void Graph::exchange_versions(Record& one, Record& other) noexcept {
    std::swap(one.kind, other.kind);
    std::swap(one.value, other.value);
    std::swap(one.body, other.body);
    std::swap(one.links, other.links);
    for (Record* record : {&one, &other}) {
        if (record->links != nullptr) record->links->owner = record;
    }
}

Usage Graph::resident_in(MountId mount, const std::string& bundle) const {
    const auto usage = usage_.find({mount, bundle});
    return usage != usage_.end() ? usage->second : Usage{};
}

void Graph::validate() const {
    const std::vector<Record*> records = all();
    std::unordered_set<const Link*> owned;
    Usage counted;
    for (const Record* record : records) {
        const std::string_view address = record->address();
        check(!record->listed || find(address, record->type) == record, "an address is listed once", address);
        check(record->links == nullptr || record->links->owner == record, "links know their owner", address);
        for (const Link* link : {record->needs(), record->watches()}) {
            for (; link != nullptr; link = link->next) {
                check(link->chain == record->links && owned.insert(link).second, "a link has one owner", address);
            }
        }
        if (const Record* attempt = record->attempt()) {
            check(attempt->original() == record && !attempt->listed, "an attempt has one original", address);
        }
        if (record->body.loader == nullptr) continue;
        check(record->is(State::ready) && record->value != nullptr, "what is resident is ready", address);
        ++counted.assets;
        counted.bytes += record->body.cost;
    }
    check(counted.assets == resident_.assets && counted.bytes == resident_.bytes, "the resident totals are right");

    for (const Record* record : records) {
        std::uint64_t holders = record->original() != nullptr ? 1 : 0;
        const Link* previous = nullptr;
        for (const Link* link = record->dependants; link != nullptr;
             previous = std::exchange(link, link->next_dependant)) {
            const bool in_place = link->target == record && link->previous_dependant == previous;
            check(in_place && owned.erase(link) == 1, "a link is among its target's dependants", record->address());
            ++holders;
        }
        // The rest of the count is the game's `Need`s, callbacks that are due, and a `wait`.
        check(record->counts / Record::one_need >= holders, "each link has a count", record->address());
    }
    check(owned.empty(), "each link leads to a record in the graph");
}

}  // namespace larder::internal::assets
