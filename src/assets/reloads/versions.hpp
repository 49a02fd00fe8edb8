#pragma once

#include "assets/residency/residency.hpp"

#include <deque>

namespace larder::internal::assets {

/// Puts a new version behind an asset's handles, and keeps the old one for whoever may still point into it: each
/// dependant and pin that saw it, and the game until its next update or wait. Owner thread.
class Versions {
public:
    Versions(Graph& graph, Residency& residency) : graph_(graph), residency_(residency), dependants_(graph) {}
    Versions(const Versions&) = delete;
    Versions& operator=(const Versions&) = delete;
    ~Versions();

    /// Exchanges the contents of a record and its attempt, which is ready. True if handles now give another object.
    /// Not while `busy`.
    bool replace(Record& record);

    /// Whether dependants are still being given the old version. Until they all have it, no loader may finish.
    bool busy() const noexcept { return old_ != nullptr; }
    void advance();

    /// Begins an update or a wait, which ends the game's right to versions that were replaced before it.
    void begin_turn() noexcept {
        due_ = kept_.size();
        overdue_ = busy();
    }

    /// Whether a version that was replaced before this turn must stay until the next, since it was still being handed
    /// on.
    bool overdue() const noexcept { return overdue_; }

    /// False if none was due.
    bool release_some();

private:
    void give_old_version(Link& link);

    Graph& graph_;
    Residency& residency_;
    Record* old_ = nullptr;  ///< Holds a count.
    DependantsCursor dependants_;
    std::deque<RecordRef> aliases_;  ///< They still have the old value, and their dependants are visited next.
    std::deque<Record*> kept_;       ///< For the game. Each holds a count.
    std::size_t due_ = 0;
    bool overdue_ = false;
};

}  // namespace larder::internal::assets
