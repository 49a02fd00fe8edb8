#pragma once

#include "assets/workers/job.hpp"

namespace larder::internal::assets {

/// The job that a link's owner has to wait for: the target's load, or its reload. Null if there is none. A group
/// takes its members at whichever version they have.
inline Job* job_behind(const Link& link) noexcept {
    const Record& target = *link.target;
    if (target.is(State::pending)) return target.job;
    if (!target.is(State::ready) || link.owner().kind == Record::Kind::group) return nullptr;
    const Record* attempt = target.attempt(State::pending);
    return attempt != nullptr ? attempt->job : nullptr;
}

inline Job* awaited_job(const Link& link) noexcept {
    return link.awaited ? job_behind(link) : nullptr;
}

/// The record whose dependants wait for this job.
inline const Record& waited_on(const Job& job) noexcept {
    const Record* original = job.record->original();
    return original != nullptr ? *original : *job.record;
}

}  // namespace larder::internal::assets
