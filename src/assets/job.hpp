#pragma once

#include <larder/core/stop.hpp>

#include "assets/need_list.hpp"
#include "assets/progress.hpp"
#include "assets/record.hpp"
#include "assets/setup.hpp"

#include <limits>
#include <map>
#include <thread>

namespace larder::internal::assets {

/// Wider than the game's, to have one value below and one above them all.
using Priority = std::int64_t;
constexpr Priority unrequested = std::numeric_limits<Priority>::min();
constexpr Priority urgent = std::numeric_limits<Priority>::max();

/// Higher priority goes first, and then the deeper need, so that few dependants wait at once.
struct Rank {
    Priority priority = unrequested;
    std::uint32_t depth = 0;

    friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// What the workers make of a job. It passes to the owner with the job.
struct Work {
    std::shared_ptr<const Setup> setup;
    Found found;
    detail::Loader* loader = nullptr;  ///< Null for an alias or a group.
    Bytes bytes;
    std::optional<NeedList> needs;
    std::vector<std::string> files_read;
    std::unique_ptr<Tally> tally;
    void* decoded = nullptr;
    std::uint64_t cost = 0;
    std::optional<Error> failure;
    std::atomic<bool> gave_up{false};  ///< It saw that nobody wanted it, so its result may be partial.

    std::uint64_t changes_seen = 0;
    Time read_start{};
    Time read_end{};
    Time decode_start{};
    Time decode_end{};
    std::thread::id reader;  ///< Unset if the source answered later.
    std::thread::id decoder;
};

/// A load that has not ended.
struct Job : ListNode {
    enum class Stage : std::uint8_t {
        fresh,
        with_workers,
        linking,     ///< Its needs are being requested.
        waiting,     ///< For its needs.
        finishable,  ///< In the queue for `finish`, or to fail.
        finishing,
        resting,  ///< It asked for `again`, and must wait for the next update.
        discarded,
    };

    /// Whether the result is still of use. Any thread.
    bool wanted() const noexcept { return record->held() && !abandoned.load(std::memory_order_relaxed); }

    Record* record = nullptr;
    TypeId type;
    std::unique_ptr<GroupOptions> members;
    std::unique_ptr<Work> work;
    std::atomic<bool> abandoned{false};

    // The owner's.
    Stage stage = Stage::fresh;
    bool began_finish = false;
    bool saw_old_need = false;
    bool undeclared = true;  ///< Its epoch counts it among the loads whose needs are not linked yet.
    std::uint64_t epoch = 0;
    Priority requested = unrequested;
    Rank rank;  ///< With what it inherits.
    std::size_t linked = 0;
    std::size_t unready = 0;
    Link* last_need = nullptr;
    Time finish_time{};
    Time deadline{};

    /// The scheduler's, under its lock.
    struct Ticket {
        Rank rank;
        std::uint64_t file_size = 0;  ///< Zero until it has been looked up.
        std::uint64_t bytes = 0;      ///< What it counts against the cap on decoded data.
        bool queued = false;
        bool blocked = false;  ///< Its bytes cannot go until its needs have come.
        bool answered = false;
        bool awaiting_answer = false;
        StopSource stop{no_stop_state};
    } ticket;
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
