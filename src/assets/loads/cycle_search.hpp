#pragma once

#include "assets/graph/graph.hpp"
#include "assets/loads/change_log.hpp"

#include <optional>

namespace larder::internal::assets {

/// Finds jobs that wait for each other in a circle. Owner thread.
///
/// Only a job that something waits for can close a circle, so such a job is a *suspect* once it starts to wait. A
/// *pass* is one depth-first search from all the suspects that there were when it began, done in slices. Passes are
/// spaced by what the last one cost, so they add at most a fixed share to the work of loading.
class CycleSearch {
public:
    struct Cycle {
        Job* to_fail;  ///< The member whose failure breaks it.
        Error error;   ///< Shows the whole cycle, from that member's need round to itself.
    };

    CycleSearch(Graph& graph, const ChangeLog& changes) noexcept : graph_(graph), changes_(changes) {}

    /// The job has begun to wait for its needs, or has stopped.
    void consider(Job& job) noexcept;
    void forget(Job& job) noexcept;

    /// Files have changed, which may change who is to blame.
    void reconsider() noexcept { report_.reset(); }

    /// Pays for that many visits.
    void earn(std::size_t visits) noexcept { earned_ += visits; }

    bool has_work() const noexcept;

    /// Does one slice.
    std::optional<Cycle> advance();

private:
    /// A cycle is the end of the path. It is gone round twice: to choose a member, and then to write the error.
    struct Report {
        Job* first;
        Job* next;
        Job* to_fail = nullptr;
        std::tuple<bool, bool, bool, bool, std::uint64_t> blame{};
        std::optional<Error> error{};
    };

    bool is_due(const Job& suspect) const noexcept { return suspect.search.suspect_number <= last_in_pass_; }
    void start_from_next_suspect() noexcept;
    void push(Job& job) noexcept;
    void pop(bool cleared) noexcept;
    void follow_next_link();
    Job& member_before(const Job& member) const noexcept;
    void weigh(Job& member);
    std::optional<Cycle> advance_report();

    Graph& graph_;
    const ChangeLog& changes_;
    List<Job> suspects_;
    List<Job> path_;
    std::optional<std::uint32_t> broken_at_;  ///< The depth of a job that left the path; those beyond it must go too.
    std::optional<Report> report_;
    std::uint32_t pass_ = 0;
    std::uint64_t suspects_seen_ = 0;
    std::uint64_t last_in_pass_ = 0;  ///< The number of the last suspect that this pass looks at.
    std::size_t earned_ = 0;
    std::size_t spent_ = 0;  ///< Both since this pass began.
};

}  // namespace larder::internal::assets
