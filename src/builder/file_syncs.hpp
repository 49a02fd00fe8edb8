#pragma once

#include "core/platform/files.hpp"
#include "core/workers.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace larder::internal::builder {

/// Gets finished files onto the disk while the build goes on. Syncs that overlap share one commit of its journal.
class FileSyncs {
public:
    /// `files` is how many there will be at most.
    FileSyncs(std::size_t files, Executor executor);

    /// Blocks while too many are open. Fails if an earlier sync has.
    Result<void> add(File file);

    /// Returns once all are on the disk.
    Result<void> finish() { return await(0); }

private:
    Result<void> await(std::size_t left);
    bool sync_next();

    std::mutex mutex_;
    std::condition_variable synced_;
    std::deque<File> waiting_;
    std::size_t unfinished_ = 0;
    Result<void> outcome_;
    Workers workers_;  ///< Last, so that it stops first.
};

}  // namespace larder::internal::builder
