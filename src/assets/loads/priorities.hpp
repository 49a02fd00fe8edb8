#pragma once

#include "assets/loads/job_stages.hpp"

#include <deque>

namespace larder::internal::assets {

/// Keeps each job's priority at the highest of its own request and those of the jobs that wait for it. A change
/// reaches the needs in slices. Owner thread.
class Priorities {
public:
    Priorities(Graph& graph, JobStages& stages) : graph_(graph), stages_(stages), dependants_(graph) {}

    /// Sets what the game asks for, higher or lower than before.
    void request(Job& job, Priority priority);

    /// Never lowers. A job that was just created goes to the workers.
    void raise(Job& job, Rank rank);

    /// Gives the rank of the link's owner to the job that it waits for, if any.
    void pass_on(const Link& link);

    /// Something that it may have inherited from has gone, or come down.
    void reconsider(Job& job);

    /// False if there was nothing to do.
    bool advance();

private:
    /// A job is worked on in two parts: its dependants are read if it may fall, and then its needs are told.
    enum class Part : std::uint8_t { none, reading_dependants, telling_needs };

    void enqueue(Job& job);
    void begin_next();
    void read_dependant(Job& job);
    void begin_telling(Job& job) noexcept;
    void tell_need(const Job& job);

    Graph& graph_;
    JobStages& stages_;
    std::deque<RecordRef> queue_;
    RecordRef current_;
    Part part_ = Part::none;
    DependantsCursor dependants_;
    Priority highest_ = unrequested;  ///< Of the dependants that have been read.
    const Link* next_need_ = nullptr;
};

}  // namespace larder::internal::assets
