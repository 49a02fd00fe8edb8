#pragma once

#include "assets/loads/job_stages.hpp"
#include "assets/loads/progress.hpp"
#include "assets/residency/residency.hpp"

namespace larder::internal::assets {

/// Makes and frees jobs, and counts them. Owner thread.
class Jobs {
public:
    Jobs(Graph& graph, Epochs& undeclared, JobStages& stages, ProgressBoard& progress, Garbage& garbage) noexcept
        : graph_(graph), undeclared_(undeclared), stages_(stages), progress_(progress), garbage_(garbage) {}
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;

    /// Frees the jobs that are left, with their decoded data. The workers must have stopped.
    ~Jobs();

    std::size_t size() const noexcept { return size_; }

    /// The listed record for an address in any spelling, with a new job if there was none. An invalid address gives a
    /// record that has failed. The caller gives it a count, and then starts the job by raising its priority.
    /// A need is given the job that `needs_it`.
    Record& find_or_add(std::string_view address, const TypeId& type, const Job* needs_it = nullptr);

    Job& add(Record& record, Request request, const Job* needs_it = nullptr);

    /// The job has linked all the needs that it is going to, or will not for a long time.
    void mark_declared(Job& job) noexcept;

    static void destroy_decoded(Job& job) noexcept;

    void end(Job& job);

    /// Loads that failed, invalid addresses among them.
    std::uint64_t failed() const noexcept { return failed_; }
    void count_failure() noexcept { ++failed_; }

private:
    Graph& graph_;
    Epochs& undeclared_;
    JobStages& stages_;
    ProgressBoard& progress_;
    Garbage& garbage_;
    std::size_t size_ = 0;
    std::uint64_t failed_ = 0;
};

}  // namespace larder::internal::assets
