#pragma once

#include "assets/graph/graph.hpp"
#include "assets/graph/news.hpp"
#include "assets/residency/epochs.hpp"
#include "assets/support/trace.hpp"

#include <array>

namespace larder::internal::assets {

/// Decides what becomes of a record once nothing holds it: how long it waits, and when it is destroyed. It owns
/// `Record::place`. Owner thread.
///
/// A need that loses its last dependant is *parked* while loads that began earlier have not yet said what they need.
/// So what two levels share survives a switch from one to the other.
class Residency {
public:
    Residency(Graph& graph, NewsQueue& news, Trace& trace, const AssetsOptions& options);

    /// The loads that have not said what they need.
    Epochs& undeclared_loads() noexcept { return undeclared_loads_; }

    /// The record has been given a count, and must not be destroyed.
    void mark_in_use(Record& record) noexcept;

    /// Decides the fate of a record that may have no count left. May free it.
    void settle(Record& record);

    /// Takes off a count from `Graph::hold`, and settles.
    void release(Record& record);

    void drop_attempt(Record& original);

    /// For a load that has failed or been cancelled. After a failure, the needs get a grace period for another try.
    void let_go_of_needs(Record& record);

    /// For an unused asset whose file has changed. The next request loads it afresh.
    void evict(Record& record);

    /// A slice of the drops and the unlinking, which run none of the game's code. False if there was none to do.
    bool advance();

    /// Destroys one asset whose time has come by `now`, or with `all_unused` any that is unused. False if there is
    /// none.
    bool destroy_next(Time now, bool all_unused);

    std::uint64_t memory_budget() const noexcept { return memory_budget_; }
    void set_memory_budget(std::uint64_t bytes) noexcept { memory_budget_ = bytes; }
    std::size_t unused() const noexcept;

    /// The bytes over budget when there is nothing left to evict, and otherwise zero.
    std::uint64_t pressure() const noexcept;

    /// Checks the lists against the places.
    void validate() const;

private:
    using Place = Record::Place;

    List<Record>& list(Place place) noexcept { return lists_[static_cast<std::size_t>(place)]; }
    const List<Record>& list(Place place) const noexcept { return lists_[static_cast<std::size_t>(place)]; }
    void move(Record& record, Place place) noexcept;

    Place place_for_unused(Record& record);
    bool take_drops();
    bool unlink_some();
    void release_link(Link& first);
    Record* next_to_destroy(Time now, bool all_unused) const;
    void announce_freed(const Record& record);
    void destroy(Record& record);

    Graph& graph_;
    NewsQueue& news_;
    Trace& trace_;
    Time grace_;
    std::uint64_t memory_budget_;
    std::size_t max_unused_;
    Epochs undeclared_loads_;
    std::array<List<Record>, 5> lists_;  ///< By place, oldest first. That of `in_use` stays empty.
};

}  // namespace larder::internal::assets
