#pragma once

#include "assets/graph/dependants_walk.hpp"
#include "assets/loads/change_log.hpp"
#include "assets/loads/jobs.hpp"
#include "assets/loads/priorities.hpp"

namespace larder::internal::assets {

/// Takes a decoded job through the stages `linking` and `waiting`: requests its needs, and tells it how each ends.
/// Owner thread.
///
/// A need that is reloading is waited for as one that is loading is. If its reload failed, an optional need is absent
/// and a reload fails, as in a fresh load. Only a first load makes do with the old version.
class Linker {
public:
    Linker(Graph& graph, Residency& residency, NewsQueue& news, Jobs& jobs, JobStages& stages, Priorities& priorities,
           ProgressBoard& progress, const ChangeLog& changes);

    /// Links a slice of the next job that is linking. Gives the number of links and shares that it went through.
    std::size_t link_some();

    /// The record's load or reload has ended.
    void tell_dependants(Record& record) { ended_.add(record); }

    /// False if there was nobody to tell.
    bool tell_some();

    /// Has a change to the file, or to the mount that serves it, reload what the job makes.
    void watch_file(Job& job, std::string_view address, MountId seen_in);

private:
    bool link_one(Job& job);
    void enrol_share(Tally& tally);
    void link_file(Job& job);
    void link_need(Job& job);
    void settle_need(Job& job, Link& link);

    Graph& graph_;
    Residency& residency_;
    NewsQueue& news_;
    Jobs& jobs_;
    JobStages& stages_;
    Priorities& priorities_;
    ProgressBoard& progress_;
    const ChangeLog& changes_;
    DependantsWalk ended_;
};

}  // namespace larder::internal::assets
