#pragma once

#include "assets/job.hpp"

// What a worker does with a job, before and after its read. Each step may block, and records a failure in the job.
namespace larder::internal::assets {

/// Finds the asset and its loader. False if there is nothing to read: it failed, or is an alias or a group.
bool look_up(Job& job);

/// Lists a group's members and adds up what they will load.
void survey_group(Job& job);

void take_answer(Work& work, Result<ReadData>& answer);

void decode(Job& job);

/// Whether nobody wants the job any more, which it then remembers.
inline bool gives_up(const Job& job) noexcept {
    if (!job.wanted()) job.work->gave_up = true;
    return job.work->gave_up;
}

}  // namespace larder::internal::assets
