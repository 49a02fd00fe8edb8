#pragma once

#include "assets/mounts/library.hpp"
#include "assets/support/garbage.hpp"
#include "assets/workers/admission.hpp"
#include "core/workers.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

namespace larder::internal::assets {

/// Runs the workers' side of jobs: on `Workers`, or when the owner helps. The owner calls every member, and none of
/// them holds the lock across I/O. Late reads share ownership of it, and do nothing once it has stopped.
class Scheduler : public std::enable_shared_from_this<Scheduler> {
public:
    Scheduler(const AssetsOptions& options, const Library& library);

    /// Cancels every job and waits for the code that is running. The jobs are the owner's again.
    void stop();

    bool has_workers() const noexcept { return workers_.size() > 0; }

    /// Whether the caller is inside one of its tasks, as the owner is when it helps.
    bool runs_on_this_thread() const noexcept;

    /// Has the job found, read and decoded.
    void submit(Job& job);

    /// Has the "did you mean" of a failed job found: on a thread of its own, or else when no other task waits.
    void explain(Job& job);

    void set_rank(Job& job, Rank rank);

    /// True if it had not begun, and is the owner's again. Otherwise it is told to stop, and arrives as usual.
    bool withdraw(Job& job);

    /// Says whether a job that has arrived waits for its needs.
    void set_blocked(Job& job, bool blocked);

    /// Its decoded data no longer counts against the cap.
    void release_bytes(Job& job);

    /// No job starts until it is open.
    void open(std::shared_ptr<Mount> mount);

    /// Has a worker make a short call that may block, when no job can start.
    void run_errand(std::function<void(const Setup&)> errand);

    /// Jobs that start from now on note this count of batches of changed files.
    void set_changes_known(std::uint64_t count) noexcept { changes_known_ = count; }

    /// Moves the jobs that the workers are done with. False if there were none.
    bool take_arrivals(List<Job>& into);

    LateArrivals& late_arrivals() noexcept { return *late_arrivals_; }

    /// Does one task on the calling thread, starting no job below `least`. False if there was none.
    bool help(Priority least);

    /// Sleeps until there may be something to take, or for at most `limit`. True if the workers are held up:
    /// the executor has started nothing, or no task has ended for a long time.
    bool await(Time limit);

    /// Whether an unanswered read stands in the way of an urgent job, from a source that `never_answers`.
    bool is_stuck(const std::function<bool(const Source&)>& never_answers);

    /// Has a worker free it.
    void discard(Garbage::Batch garbage);

    /// Returns when all that was discarded has been freed. Blocks.
    void flush_garbage();

    /// If the workers have nothing to do but to free garbage, gives them up to `limit` to finish.
    void let_garbage_go(Time limit);

    void fill(AssetStats& stats);

private:
    using Lock = std::unique_lock<std::mutex>;

    std::size_t in_flight() const noexcept { return active_.size() + answered_.size(); }
    Job* next_job() const noexcept;
    bool can_explain() const noexcept { return !stopped_ && !explaining_ && !to_explain_.empty(); }
    bool has_task() const noexcept;
    bool wants_a_worker() const noexcept { return running_ < workers_.size() && has_task(); }

    /// Releases the lock.
    void wake_a_worker(Lock& lock);

    bool take_step();
    bool run_task(Lock& lock, Priority least);
    void free_garbage(Lock& lock);
    void explain_some(Lock& lock);
    void begin(Lock& lock, Job& job);
    void renew_work(Job& job, Priority priority, std::shared_ptr<Work>& earlier);
    void read(Lock& lock, Job& job);
    void answer(Job& job, Result<ReadData> result);
    void decode_and_deliver(Lock& lock, Job& job);
    void hand_back(Job& job) noexcept;
    void deliver(Job& job);

    const Library& library_;
    const bool has_executor_;
    const std::shared_ptr<LateArrivals> late_arrivals_ = std::make_shared<LateArrivals>();
    std::atomic<std::uint64_t> changes_known_{0};
    std::atomic<bool> has_arrivals_{false};  ///< So that an update with nothing to take leaves the lock alone.

    std::mutex mutex_;
    std::condition_variable owner_news_;
    Admission admission_;
    List<Job> active_;
    List<Job> answered_;
    List<Job> arrived_;
    List<Job> to_explain_;
    std::deque<std::shared_ptr<Mount>> to_open_;
    std::deque<std::function<void(const Setup&)>> errands_;
    std::deque<Garbage::Batch> garbage_;
    std::size_t opening_ = 0;
    std::size_t freeing_ = 0;
    std::size_t running_ = 0;
    std::size_t peak_in_flight_ = 0;
    Time stalled_for_{};  ///< How long the owner has slept since a task last ended.
    bool explaining_ = false;
    bool has_explainer_ = false;
    bool stopped_ = false;

    Workers workers_;
    const std::size_t max_in_flight_;
    std::optional<Workers> explainer_;  ///< Started for the first miss, since listing a source cannot be cut short.
};

}  // namespace larder::internal::assets
