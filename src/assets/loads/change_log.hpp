#pragma once

#include "assets/workers/job.hpp"

#include <map>
#include <string>

namespace larder::internal::assets {

/// The files that changed while loads were under way, since a load tells what it read only when it is back.
class ChangeLog {
public:
    /// Changes come in numbered batches, at most one in each update.
    std::uint64_t batches() const noexcept { return batches_; }
    void begin_batch() noexcept { ++batches_; }

    void add(std::string address) { last_change_.insert_or_assign(std::move(address), batches_); }

    /// Whether the file has changed since the job began to read.
    bool changed_under(const Job& job, std::string_view address) const {
        if (last_change_.empty()) return false;
        const auto change = last_change_.find(address);
        return change != last_change_.end() && change->second > job.work->changes_known;
    }

    /// Whether what the job read, or its own file, is out of date.
    bool has_old_files(const Job& job) const {
        return job.linking.files_changed || changed_under(job, job.record->address());
    }

    /// The game has asked that everything come from mounts of at least this generation.
    void want_mounts(std::uint64_t generation) noexcept { mounts_wanted_ = generation; }
    bool has_old_mounts(const Job& job) const noexcept {
        return job.work->setup->stack().generation() < mounts_wanted_;
    }

    /// For when no load is under way. False if it was empty.
    bool forget_some() {
        if (last_change_.empty()) return false;
        for (int count = 0; count < visits_in_a_slice && !last_change_.empty(); ++count) {
            last_change_.erase(last_change_.begin());
        }
        return true;
    }

private:
    std::uint64_t batches_ = 0;
    std::uint64_t mounts_wanted_ = 0;
    std::map<std::string, std::uint64_t, std::less<>> last_change_;
};

}  // namespace larder::internal::assets
