#include "assets/reloads/versions.hpp"

namespace larder::internal::assets {

Versions::~Versions() {
    // Shutdown goes by the links, to destroy each dependant before the version that it saw.
    while (busy()) advance();
    for (Record* old : kept_) Graph::release(*old);
}

bool Versions::replace(Record& record) {
    Record& old = *record.attempt();
    Graph::hold(old);
    Graph::detach_attempt(record);
    Graph::exchange_versions(record, old);
    old.keep_until = Record::no_grace;
    if (record.is(State::failed) || record.value == old.value) {
        residency_.release(old);
        return record.is(State::failed);
    }
    old_ = &old;
    dependants_.start(record);
    return true;
}

void Versions::advance() {
    for (int visited = 0; visited < visits_in_a_slice && busy(); ++visited) {
        if (!dependants_.at_end()) {
            give_old_version(dependants_.take());
        } else if (aliases_.empty()) {
            kept_.push_back(std::exchange(old_, nullptr));
        } else {
            const RecordRef alias = std::move(aliases_.front());
            aliases_.pop_front();
            if (!alias->is(State::ready)) continue;
            alias->value = alias->referent().value;
            ++alias->version;
            dependants_.start(*alias);
        }
    }
}

void Versions::give_old_version(Link& link) {
    Record& dependant = link.owner();
    const bool has_contents = dependant.is(State::ready) || dependant.job != nullptr;
    if (link.role == Link::Role::watch || !has_contents) return;
    if (dependant.kind == Record::Kind::alias) {
        aliases_.emplace_back(dependant);
    } else if (link.looks_covered < link.chain->looks) {
        link.looks_covered = link.chain->looks;
        graph_.add_link(dependant, *old_, Link::Role::old_version);
    }
}

bool Versions::release_some() {
    if (due_ == 0) return false;
    for (int released = 0; released < visits_in_a_slice && due_ > 0; ++released, --due_) {
        residency_.release(*kept_.front());
        kept_.pop_front();
    }
    return true;
}

}  // namespace larder::internal::assets
