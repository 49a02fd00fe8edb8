#pragma once

#include "assets/graph/graph.hpp"
#include "assets/loads/cycle_search.hpp"
#include "assets/workers/scheduler.hpp"

#include <array>

namespace larder::internal::assets {

/// The state machine of a load: which stage each job is in, and the queue that goes with each stage. Owner thread.
class JobStages {
public:
    using Stage = Job::Stage;

    JobStages(Graph& graph, Scheduler& scheduler, CycleSearch& cycles) noexcept
        : graph_(graph), scheduler_(scheduler), cycles_(cycles) {}

    /// Takes the job out of one stage's queue and puts it at the back of the next. Aborts on a move that the table
    /// does not allow. A job leaves the workers only once `take_arrival` or `Scheduler::withdraw` has given it back.
    void move(Job& job, Stage stage);

    /// Tells whoever has the job in a queue.
    void set_rank(Job& job, Rank rank);

    /// Begins an update or a wait, in which the jobs that are resting may go on.
    void begin_turn() noexcept { ++turn_; }

    /// Collects what the workers are done with. False if there was nothing.
    bool collect_arrivals() { return scheduler_.take_arrivals(arrivals_); }

    // Each of these is null if there is none.
    Job* take_arrival() noexcept { return arrivals_.pop_front(); }
    Job* next_linking() const noexcept { return linking_.front(); }
    Job* next_finishable() const noexcept { return finishable_.front(); }
    Job* next_discarded() const noexcept { return discarded_.front(); }
    Job* next_rested() const noexcept;

    std::size_t fetching() const noexcept { return fetching_[0].size() + fetching_[1].size(); }

    /// Whether an urgent job is fetching: from any source, or only from one that the owner cannot wait for.
    bool urgent_fetch(bool from_any_source) const noexcept;

    /// Checks the queues against the stages.
    void validate() const;

private:
    void leave(Job& job);
    void enter(Job& job);

    Graph& graph_;
    Scheduler& scheduler_;
    CycleSearch& cycles_;
    std::uint64_t turn_ = 0;
    List<Job> arrivals_;
    std::array<JobQueue, 2> fetching_;  ///< By `Job::fetch_needs_owner`.
    List<Job> linking_;
    JobQueue finishable_;
    List<Job> resting_;
    List<Job> discarded_;
};

}  // namespace larder::internal::assets
