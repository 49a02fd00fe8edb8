#include "assets/links.hpp"

#include "assets/home.hpp"

#include <algorithm>
#include <unordered_set>

namespace larder::internal::assets {
namespace {

/// A depth-first walk that advances one link at a time.
class Walk {
public:
    enum class Direction { to_needs, to_dependants };
    enum class Outcome { going, found, exhausted };

    Walk(const Record& start, const Record& goal, Direction direction, bool through_ready)
        : goal_(goal), down_(direction == Direction::to_needs), through_ready_(through_ready) {
        enter(start);
    }

    Outcome step() {
        if (path_.empty()) return Outcome::exhausted;
        const Link* link = path_.back().next;
        if (link == nullptr) {
            path_.pop_back();
            return Outcome::going;
        }
        path_.back().next = down_ ? link->next_need : link->next_dependant;
        const Record& reached = down_ ? *link->target : *link->owner;
        if (&reached == &goal_) {
            enter(reached);
            return Outcome::found;
        }
        const bool live = reached.is(State::pending) || (through_ready_ && reached.is(State::ready));
        if (live && seen_.insert(&reached).second) enter(reached);
        return Outcome::going;
    }

    /// The path that was found, as seen from `owner`: from the new need down to the owner itself.
    Error as_cycle(const Record& owner) {
        if (down_) std::ranges::reverse(path_);
        Error error{ErrorCode::cycle, "needs form a cycle"};
        for (const Place& place : path_) error = error.within(std::string{place.record->address()});
        return error.within(std::string{owner.address()});
    }

private:
    struct Place {
        const Record* record;
        const Link* next;
    };

    void enter(const Record& record) { path_.push_back({&record, down_ ? record.needs : record.dependants}); }

    const Record& goal_;
    bool down_;
    bool through_ready_;
    std::vector<Place> path_;
    std::unordered_set<const Record*> seen_;
};

}  // namespace

Link& add_link(Record& owner, Link*& place, Record& target, Link::Role role) {
    auto* link = ::new (owner.home->memory()->allocate(sizeof(Link), alignof(Link)))
        Link{.owner = &owner, .target = &target, .next_need = place, .next_dependant = target.dependants, .role = role};
    if (target.dependants != nullptr) target.dependants->previous_dependant = link;
    target.dependants = link;
    place = link;
    target.counts.fetch_add(Record::one_need, std::memory_order_relaxed);
    return *link;
}

Record& remove_link(Link*& place) noexcept {
    Link* link = place;
    Record& target = *link->target;
    place = link->next_need;
    if (link->next_dependant != nullptr) link->next_dependant->previous_dependant = link->previous_dependant;
    (link->previous_dependant != nullptr ? link->previous_dependant->next_dependant : target.dependants) =
        link->next_dependant;
    target.home->memory()->deallocate(link, sizeof(Link), alignof(Link));
    target.counts.fetch_sub(Record::one_need, std::memory_order_acq_rel);
    return target;
}

std::optional<Error> find_cycle(const Record& owner, const Record& target, bool through_ready) {
    if (&owner == &target) return Error{ErrorCode::cycle, "needs itself", std::string{owner.address()}};
    if (owner.dependants == nullptr || target.needs == nullptr) return std::nullopt;
    if (!through_ready && !target.is(State::pending)) return std::nullopt;
    Walk walks[] = {{target, owner, Walk::Direction::to_needs, through_ready},
                    {owner, target, Walk::Direction::to_dependants, through_ready}};
    while (true) {
        for (Walk& walk : walks) {
            const Walk::Outcome outcome = walk.step();
            if (outcome == Walk::Outcome::found) return walk.as_cycle(owner);
            if (outcome == Walk::Outcome::exhausted) return std::nullopt;
        }
    }
}

}  // namespace larder::internal::assets
