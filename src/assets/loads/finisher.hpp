#pragma once

#include "assets/loads/linker.hpp"

namespace larder::internal::assets {

/// Ends a job whose needs have all ended: runs the loader's `finish`, and makes its record ready or failed.
/// Owner thread.
class Finisher {
public:
    Finisher(Graph& graph, Residency& residency, NewsQueue& news, Trace& trace, Jobs& jobs, JobStages& stages,
             Linker& linker, ProgressBoard& progress, const ChangeLog& changes) noexcept;

    /// Takes a finishable job one step. If the loader asks for `again`, it rests unless it `may_repeat`.
    void finish(Job& job, Time deadline, bool may_repeat);

    std::uint64_t loaded() const noexcept { return loaded_; }
    std::uint64_t loaded_bytes() const noexcept { return loaded_bytes_; }

private:
    Result<void*> call_loader(Job& job, Time deadline);
    void succeed(Job& job, void* value);
    void make_resident(Job& job, void* value);
    void fail(Job& job);
    void watch_cause(Job& job);
    void end(Job& job, State state);

    Graph& graph_;
    Residency& residency_;
    NewsQueue& news_;
    Trace& trace_;
    Jobs& jobs_;
    JobStages& stages_;
    Linker& linker_;
    ProgressBoard& progress_;
    const ChangeLog& changes_;
    std::uint64_t loaded_ = 0;
    std::uint64_t loaded_bytes_ = 0;
};

}  // namespace larder::internal::assets
