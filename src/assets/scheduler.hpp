#pragma once

#include "assets/admission.hpp"
#include "core/platform/thread.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace larder::internal::assets {

using Garbage = std::vector<std::shared_ptr<const void>>;

/// Runs the workers' side of jobs: on its own threads, on the game's executor, or when the owner asks. The owner
/// calls every member. Late reads and executor tasks share ownership of it, and do nothing once it has stopped.
class Scheduler : public std::enable_shared_from_this<Scheduler> {
public:
    Scheduler(const AssetsOptions& options, const Library& library);

    void start();

    /// Cancels every job and waits for the code that is running. The jobs are the owner's again.
    void stop();

    bool has_workers() const noexcept { return workers_ > 0; }

    /// Whether the caller is inside one of its tasks, as the owner is when it helps.
    bool runs_on_this_thread() const noexcept;

    void submit(Job& job);
    void set_rank(Job& job, Rank rank);

    /// True if it had not begun, and is the owner's again. Otherwise it is told to stop, and arrives as usual.
    bool withdraw(Job& job);

    /// Says whether a job that has arrived waits for its needs.
    void set_blocked(Job& job, bool blocked);

    /// Its decoded data no longer counts against the cap.
    void release_bytes(Job& job);

    /// No job starts until it is open.
    void open(std::shared_ptr<Mount> mount);

    /// Jobs that start from now on note this count of changed files.
    void set_changes_seen(std::uint64_t count) noexcept { changes_seen_ = count; }

    /// Moves the jobs that the workers are done with. False if there were none.
    bool take_arrivals(List<Job>& into);

    /// Does one task on the calling thread, starting no job below `least`. False if there was none.
    bool help(Priority least);

    /// Sleeps until there may be something to take, or for at most `limit`. True if the workers are held up:
    /// the executor has started nothing, or every worker has been inside one task for a long time.
    bool await(Time limit);

    /// Empties `garbage`, for a worker to free.
    void discard(Garbage& garbage);

    /// Returns when all that was discarded has been freed.
    void flush_garbage();

    void fill(AssetStats& stats);

private:
    using Lock = std::unique_lock<std::mutex>;

    Job* next_job() const noexcept;
    bool has_task() const noexcept;
    bool run_task(Lock& lock, Priority least);
    void free_garbage(Lock& lock);
    void begin(Lock& lock, Job& job);
    void read(Lock& lock, Job& job);
    void answer(Job& job, Result<ReadData> result);
    void decode_and_deliver(Lock& lock, Job& job);
    void deliver(Job& job);

    void summon(Lock& lock);
    void work_until_stopped();
    void run_for_executor();

    const Library& library_;
    std::size_t workers_;
    const std::size_t max_in_flight_;
    std::function<void(std::function<void()>)> executor_;
    std::vector<Thread> threads_;
    std::atomic<std::uint64_t> changes_seen_{0};

    std::mutex mutex_;
    std::condition_variable work_to_do_;
    std::condition_variable owner_news_;
    Admission admission_;
    List<Job> active_;
    List<Job> answered_;
    List<Job> arrived_;
    std::deque<std::shared_ptr<Mount>> to_open_;
    std::deque<Garbage> garbage_;
    std::size_t opening_ = 0;
    std::size_t freeing_ = 0;
    std::size_t peak_in_flight_ = 0;
    Time stalled_for_{};  ///< How long the owner has slept since a task last ended.
    std::size_t asleep_ = 0;
    std::size_t tasks_given_ = 0;  ///< To the executor, and not yet ended.
    std::size_t tasks_running_ = 0;
    bool giving_tasks_ = false;
    bool stopped_ = false;
};

}  // namespace larder::internal::assets
