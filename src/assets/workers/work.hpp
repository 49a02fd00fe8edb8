#pragma once

#include "assets/workers/job.hpp"

// What a worker does with a job, before and after its read. Each step may block, and records a failure in the job.
namespace larder::internal::assets {

enum class NextStep : std::uint8_t {
    read,
    deliver,       ///< There is nothing to read: it failed, must wait for a fetch, or is an alias or a group.
    look_further,  ///< A large group is surveyed in slices.
};

/// Finds the asset and its loader, or a group's members.
NextStep look_up(Job& job);

void take_answer(Work& work, Result<ReadData>& answer);

void decode(Job& job);

/// Whether nobody wants the job any more, which it then remembers.
inline bool gives_up(const Job& job) noexcept {
    if (!job.wanted()) job.work->gave_up = true;
    return job.work->gave_up;
}

}  // namespace larder::internal::assets
