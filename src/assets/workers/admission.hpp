#pragma once

#include "assets/workers/job.hpp"

namespace larder::internal::assets {

/// The jobs that wait for a slot, and the cap on decoded data that decides which may go next. Not synchronised.
///
/// The cap cannot deadlock. A job always goes when nothing counts against it, so a large one goes alone; a need
/// does not count the dependants that wait for needs; and a job that the owner waits for counts only its like.
class Admission {
public:
    explicit Admission(std::uint64_t cap) noexcept : cap_(cap) {}

    std::size_t queued() const noexcept { return roots_.size() + needs_.size(); }
    std::uint64_t bytes() const noexcept { return everyone_.all; }

    void push_back(Job& job);
    void push_front(Job& job);
    void remove(Job& job) noexcept;

    /// The best job that the cap lets go, or null.
    Job* next() const noexcept;
    bool admits(const Job& job) const noexcept;

    void set_rank(Job& job, Rank rank);
    void set_bytes(Job& job, std::uint64_t bytes, bool blocked) noexcept;

private:
    struct Ledger {
        std::uint64_t all = 0;
        std::uint64_t unblocked = 0;
    };

    JobQueue& queue_of(const Job& job) noexcept { return job.scheduling.rank.depth > 0 ? needs_ : roots_; }
    void add_to_ledgers(const Job::Scheduling& state, std::uint64_t bytes) noexcept;

    std::uint64_t cap_;
    JobQueue roots_;
    JobQueue needs_;
    Ledger everyone_;
    Ledger waited_for_;
};

}  // namespace larder::internal::assets
