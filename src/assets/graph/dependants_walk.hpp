#pragma once

#include "assets/graph/graph.hpp"
#include "assets/support/queue.hpp"

#include <deque>

namespace larder::internal::assets {

/// Visits the dependants of each record that is added, in slices. A visit may add more records, or change the graph.
class DependantsWalk {
public:
    explicit DependantsWalk(Graph& graph) : cursor_(graph) {}

    bool done() const noexcept { return cursor_.at_end() && queue_.empty(); }

    void add(Record& record) {
        if (record.dependants != nullptr) queue_.emplace_back(record);
    }

    /// Calls `visit(Link&)` for a slice of links. False if there was nothing to do.
    template <class Visit>
    bool advance(Visit visit) {
        if (done()) return false;
        for (int visited = 0; visited < visits_in_a_slice && !done(); ++visited) {
            if (cursor_.at_end()) {
                cursor_.start(*queue_.front());
                drop_front(queue_);
            }
            if (!cursor_.at_end()) visit(cursor_.take());
        }
        return true;
    }

private:
    DependantsCursor cursor_;
    std::deque<RecordRef> queue_;
};

}  // namespace larder::internal::assets
