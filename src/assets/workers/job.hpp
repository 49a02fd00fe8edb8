#pragma once

#include <larder/core/stop.hpp>

#include "assets/graph/record.hpp"
#include "assets/mounts/miss.hpp"
#include "assets/mounts/setup.hpp"
#include "assets/workers/late_bytes.hpp"
#include "assets/workers/need_list.hpp"
#include "assets/workers/references.hpp"
#include "assets/workers/survey.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <thread>

namespace larder::internal::assets {

/// Wider than the game's, to have one value below and one above them all.
using Priority = std::int64_t;
constexpr Priority unrequested = std::numeric_limits<Priority>::min();
constexpr Priority urgent = std::numeric_limits<Priority>::max();

constexpr int as_int(Priority priority) noexcept {
    return static_cast<int>(
        std::clamp<Priority>(priority, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

/// Higher priority goes first, and then the deeper need, so that few dependants wait at once.
struct Rank {
    Priority priority = unrequested;
    std::uint32_t depth = 0;

    friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// What a loader's `decode` is given. It is most of a job's memory, so the worker frees it as soon as it can, and any
/// number of jobs can wait cheaply for the owner.
struct Reading {
    Found found;
    Bytes bytes;
    std::optional<References> references;
};

/// What the owner needs to know of the file.
struct Origin {
    MountId mount{};
    std::uint64_t size = 0;
    std::string bundle{};
    Storage storage{};
};

/// What the workers make of a job in one try. It passes to the owner with the job.
struct Work {
    std::shared_ptr<const Setup> setup;
    std::unique_ptr<Reading> reading;  ///< From the lookup to the decode, and on if the loader has a `finish`.
    Origin origin;
    const LoaderEntry* loader = nullptr;  ///< Null for an alias or a group.
    std::vector<FileSeen> files_seen;
    std::optional<NeedList> needs;
    std::unique_ptr<Survey> survey;  ///< Of a group, until it is complete and becomes `needs` and `tally`.
    std::unique_ptr<Tally> tally;
    void* decoded = nullptr;
    std::uint64_t cost = 0;
    std::optional<Error> failure;
    std::unique_ptr<LateBytes> late_bytes;  ///< If set, this try is void, and the job must wait for them.
    std::atomic<bool> gave_up{false};       ///< It saw that nobody wanted it, so its result may be partial.

    LateArrivals* late_arrivals = nullptr;
    int priority = 0;                 ///< When the try began.
    std::uint64_t changes_known = 0;  ///< The batches of changed files that came before its first read.
    Time read_start{};
    Time read_end{};
    Time decode_start{};
    Time decode_end{};
    std::thread::id reader;  ///< Unset if the source answered later.
    std::thread::id decoder;
};

/// A load that has not ended.
struct Job : ListNode {
    /// Only `JobStages::move` changes it.
    enum class Stage : std::uint8_t {
        created,
        with_workers,  ///< Queued, being found, read or decoded, or on its way back.
        fetching,      ///< Waiting for a source to get its bytes.
        linking,       ///< Its needs are being requested.
        waiting,       ///< For its needs.
        finishable,    ///< In the queue to finish, or to fail.
        finishing,
        resting,     ///< Its loader asked for `again`, and it must wait for the next update.
        explaining,  ///< It has failed on a missing file, and a worker is looking for "did you mean".
        discarded,   ///< Cancelled, with decoded data still to destroy.
        ended,
    };

    /// Whether the result is still of use. Any thread.
    bool wanted() const noexcept { return record->held() && !abandoned.load(std::memory_order_relaxed); }

    // These pass between the owner and the workers with the job.
    Record* record = nullptr;
    Request request;
    std::shared_ptr<Work> work;
    std::unique_ptr<ArrivedBytes> arrived_bytes;
    std::atomic<bool> abandoned{false};

    // The state that each of the owner's classes keeps in a job.

    Stage stage = Stage::created;
    bool fetch_needs_owner = false;  ///< Its bytes come only while the owner is not blocked.
    std::uint64_t rested_in = 0;
    Time finish_time{};
    Time deadline{};

    /// `Linker`'s.
    struct Linking {
        std::uint64_t epoch = 0;
        Link* last_need = nullptr;
        std::uint32_t needs_linked = 0;
        std::uint32_t awaited = 0;
        bool undeclared = true;  ///< Its epoch counts it among the loads that have not said what they need.
        bool files_changed = false;
        bool needs_changed = false;  ///< One began to reload after it was linked.
        bool has_old_need = false;   ///< One could not be reloaded, and its old version stands in.
        bool failed_by_need = false;
        bool need_did_not_reload = false;
        bool optional_need = false;
        bool optional_member = false;
    } linking;

    /// `Priorities`'.
    struct Ranking {
        Priority requested = unrequested;
        Rank rank;  ///< With what it inherits.
        bool queued = false;
        bool may_fall = false;
        bool changed = false;  ///< Since its needs were last told.
    } ranking;

    /// `CycleSearch`'s.
    struct Search {
        enum class In : std::uint8_t { neither, suspects, path };

        const Link* link = nullptr;  ///< The one that the path follows, or tries next.
        std::uint64_t suspect_number = 0;
        std::uint32_t cleared_in = 0;
        std::uint32_t depth = 0;
        In in = In::neither;
    } search;

    /// `Scheduler`'s, under its lock.
    struct Scheduling {
        Rank rank;
        std::uint64_t file_size = 0;  ///< Zero until it has been looked up.
        std::uint64_t bytes = 0;      ///< What it counts against the cap on decoded data.
        StopSource stop{no_stop_state};
        bool queued = false;
        bool blocked = false;  ///< Its bytes cannot go until its needs have come.
        bool answered = false;
        bool awaiting_answer = false;
    } scheduling;
};

/// Jobs by rank, and in order of arrival within one.
class JobQueue {
public:
    bool empty() const noexcept { return size_ == 0; }
    std::size_t size() const noexcept { return size_; }
    Job* front() const noexcept { return empty() ? nullptr : ranks_.begin()->second.front(); }

    void push_back(Job& job, Rank rank) {
        ranks_[rank].push_back(job);
        ++size_;
    }

    void push_front(Job& job, Rank rank) {
        ranks_[rank].push_front(job);
        ++size_;
    }

    void remove(Job& job, Rank rank) noexcept {
        const auto peers = ranks_.find(rank);
        peers->second.remove(job);
        if (peers->second.empty()) ranks_.erase(peers);
        --size_;
    }

private:
    std::map<Rank, List<Job>, std::greater<>> ranks_;
    std::size_t size_ = 0;
};

}  // namespace larder::internal::assets
