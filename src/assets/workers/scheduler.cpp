#include "assets/workers/scheduler.hpp"

#include "assets/graph/record_store.hpp"
#include "assets/support/heap_relief.hpp"
#include "assets/support/queue.hpp"
#include "assets/workers/work.hpp"

#include <algorithm>

namespace larder::internal::assets {
namespace {

thread_local const Scheduler* running_task_of = nullptr;

unsigned count_workers(const AssetsOptions& options) {
    if (options.workers >= 0) return static_cast<unsigned>(options.workers);
    return std::clamp(core_count(), 2U, 9U) - 1;
}

template <class Call>
void unlocked(std::unique_lock<std::mutex>& lock, Call call) {
    lock.unlock();
    call();
    lock.lock();
}

}  // namespace

Scheduler::Scheduler(const AssetsOptions& options, const Library& library)
    : library_(library),
      has_executor_(static_cast<bool>(options.executor)),
      admission_(options.max_decoded_bytes),
      workers_("larder worker", count_workers(options), options.executor, [this](unsigned) { return take_step(); }),
      max_in_flight_(options.max_in_flight > 0 ? static_cast<std::size_t>(options.max_in_flight)
                                               : std::max<std::size_t>(5, std::size_t{2} * workers_.size())) {}

void Scheduler::stop() {
    Lock lock{mutex_};
    stopped_ = true;
    std::vector<StopSource> reads;
    active_.for_each([&](Job& job) {
        job.abandoned = true;
        reads.push_back(job.scheduling.stop);
    });
    lock.unlock();
    for (StopSource& read : reads) read.request_stop();
    workers_.stop();
    explainer_.reset();
    to_open_.clear();
    errands_.clear();
    garbage_.clear();
}

bool Scheduler::runs_on_this_thread() const noexcept {
    return running_task_of == this;
}

void Scheduler::submit(Job& job) {
    Lock lock{mutex_};
    job.scheduling.rank = job.ranking.rank;
    admission_.push_back(job);
    wake_a_worker(lock);
}

void Scheduler::explain(Job& job) {
    if (!explainer_ && !has_executor_ && has_workers()) {
        explainer_.emplace("larder suggest", 1, Executor{}, [this](unsigned) {
            Lock lock{mutex_};
            if (can_explain()) explain_some(lock);
            return can_explain();
        });
    }
    Lock lock{mutex_};
    has_explainer_ = explainer_ && explainer_->size() > 0;
    to_explain_.push_back(job);
    wake_a_worker(lock);
    if (explainer_) explainer_->wake();
}

void Scheduler::set_rank(Job& job, Rank rank) {
    Lock lock{mutex_};
    admission_.set_rank(job, rank);
    wake_a_worker(lock);
}

bool Scheduler::withdraw(Job& job) {
    Lock lock{mutex_};
    if (job.scheduling.queued) {
        admission_.remove(job);
        wake_a_worker(lock);
        return true;
    }
    job.abandoned = true;
    StopSource read = job.scheduling.stop;
    lock.unlock();
    read.request_stop();
    return false;
}

void Scheduler::set_blocked(Job& job, bool blocked) {
    Lock lock{mutex_};
    admission_.set_bytes(job, job.scheduling.bytes, blocked);
    wake_a_worker(lock);
}

void Scheduler::release_bytes(Job& job) {
    // The owner has the job, so no worker is writing this.
    if (job.scheduling.bytes == 0) return;
    Lock lock{mutex_};
    admission_.set_bytes(job, 0, false);
    wake_a_worker(lock);
}

void Scheduler::open(std::shared_ptr<Mount> mount) {
    Lock lock{mutex_};
    to_open_.push_back(std::move(mount));
    ++opening_;
    wake_a_worker(lock);
}

void Scheduler::run_errand(std::function<void(const Setup&)> errand) {
    Lock lock{mutex_};
    errands_.push_back(std::move(errand));
    wake_a_worker(lock);
}

bool Scheduler::take_arrivals(List<Job>& into) {
    if (!has_arrivals_.load(std::memory_order_relaxed)) return false;
    const Lock lock{mutex_};
    into.append(arrived_);
    has_arrivals_.store(false, std::memory_order_relaxed);
    return true;
}

bool Scheduler::help(Priority least) {
    Lock lock{mutex_};
    const bool helped = run_task(lock, least);
    const bool more_to_explain = has_explainer_ && can_explain();
    wake_a_worker(lock);
    if (more_to_explain) explainer_->wake();
    return helped;
}

bool Scheduler::await(Time limit) {
    Lock lock{mutex_};
    if (!arrived_.empty() || (!has_workers() && !answered_.empty())) return false;
    const Time nap = std::min<Time>(limit, std::chrono::milliseconds{2});
    stalled_for_ += nap;
    owner_news_.wait_for(lock, nap);
    if (has_executor_ && running_ == 0) return stalled_for_ > Time{};
    // A browser starts a thread only once the main loop has run, so idle workers can be held up too.
    return stalled_for_ >= std::chrono::milliseconds{50};
}

bool Scheduler::is_stuck(const std::function<bool(const Source&)>& never_answers) {
    const Lock lock{mutex_};
    std::size_t stuck = 0;
    bool urgent_is_stuck = false;
    const auto consider = [&](const Job& job, const Source& source) {
        if (!never_answers(source)) return;
        ++stuck;
        urgent_is_stuck |= job.scheduling.rank.priority == urgent;
    };
    active_.for_each([&](const Job& job) {
        if (job.scheduling.awaiting_answer && !job.scheduling.answered) consider(job, *job.work->reading->found.source);
    });
    late_arrivals_->for_each_blocked(consider);
    const Job* next = admission_.next();
    return urgent_is_stuck || (stuck == max_in_flight_ && next != nullptr && next->scheduling.rank.priority == urgent);
}

void Scheduler::discard(Garbage::Batch garbage) {
    if (garbage.empty()) return;
    Lock lock{mutex_};
    garbage_.push_back(std::move(garbage));
    wake_a_worker(lock);
}

void Scheduler::flush_garbage() {
    Lock lock{mutex_};
    while (!garbage_.empty()) free_garbage(lock);
    owner_news_.wait(lock, [&] { return freeing_ == 0; });
}

void Scheduler::let_garbage_go(Time limit) {
    Lock lock{mutex_};
    if (has_executor_ || in_flight() > 0 || opening_ > 0) return;
    owner_news_.wait_for(lock, limit, [&] { return garbage_.empty() && freeing_ == 0; });
}

void Scheduler::fill(AssetStats& stats) {
    const Lock lock{mutex_};
    stats.queued = admission_.queued();
    stats.in_flight = in_flight();
    stats.peak_in_flight = peak_in_flight_;
    stats.decoded_bytes = admission_.bytes();
}

Job* Scheduler::next_job() const noexcept {
    return opening_ == 0 && in_flight() < max_in_flight_ ? admission_.next() : nullptr;
}

bool Scheduler::has_task() const noexcept {
    if (stopped_) return false;
    return !garbage_.empty() || !to_open_.empty() || !answered_.empty() || next_job() != nullptr || !errands_.empty() ||
           (!has_explainer_ && can_explain());
}

// A worker that is running looks for more when its task ends, so only idle ones need waking.
void Scheduler::wake_a_worker(Lock& lock) {
    const bool wake = wants_a_worker();
    lock.unlock();
    if (wake) workers_.wake();
}

bool Scheduler::take_step() {
    Lock lock{mutex_};
    if (!has_task()) return false;
    ++running_;
    run_task(lock, unrequested);
    --running_;
    return has_task();
}

bool Scheduler::run_task(Lock& lock, Priority least) {
    if (stopped_) return false;
    const Scheduler* outer = std::exchange(running_task_of, this);
    bool ran = true;
    if (!garbage_.empty()) {
        free_garbage(lock);
    } else if (!to_open_.empty()) {
        std::shared_ptr<Mount> mount = std::move(to_open_.front());
        to_open_.pop_front();
        unlocked(lock, [&] { static_cast<void>(std::exchange(mount, nullptr)->open()); });
        --opening_;
    } else if (Job* answered = answered_.pop_front()) {
        active_.push_back(*answered);
        decode_and_deliver(lock, *answered);
    } else if (Job* job = next_job(); job != nullptr && job->scheduling.rank.priority >= least) {
        begin(lock, *job);
    } else if (!errands_.empty()) {
        const std::function<void(const Setup&)> errand = std::move(errands_.front());
        errands_.pop_front();
        unlocked(lock, [&] { errand(*library_.share()); });
    } else if (can_explain()) {
        explain_some(lock);
    } else {
        ran = false;
    }
    running_task_of = outer;
    if (ran) stalled_for_ = {};
    return ran;
}

void Scheduler::free_garbage(Lock& lock) {
    Garbage::Batch garbage = std::move(garbage_.front());
    drop_front(garbage_);
    ++freeing_;
    unlocked(lock, [&] {
        garbage = {};
        relieve_heap();
    });
    --freeing_;
    owner_news_.notify_one();
}

void Scheduler::explain_some(Lock& lock) {
    Job& job = *to_explain_.front();
    bool explained = true;
    explaining_ = true;
    unlocked(lock, [&] {
        const std::shared_ptr<Miss> miss = Miss::unexplained_in(*job.work->failure);
        if (miss && !job.abandoned) explained = miss->explain_some();
    });
    explaining_ = false;
    if (!explained) return;
    to_explain_.remove(job);
    hand_back(job);
    owner_news_.notify_one();
}

void Scheduler::begin(Lock& lock, Job& job) {
    admission_.remove(job);
    active_.push_back(job);
    peak_in_flight_ = std::max(peak_in_flight_, in_flight());
    if (!job.scheduling.stop.stop_possible()) job.scheduling.stop = {};
    // One worker was woken for what may be many jobs, so each wakes the next.
    const bool wake_next = wants_a_worker();
    const Priority priority = job.scheduling.rank.priority;

    NextStep next = NextStep::deliver;
    unlocked(lock, [&] {
        if (wake_next) workers_.wake();
        // What an earlier try opened stays open until this one has looked.
        std::shared_ptr<Work> earlier;
        if (!job.work || !job.work->survey) renew_work(job, priority, earlier);
        next = look_up(job);
    });
    if (next == NextStep::deliver || stopped_) return deliver(job);
    if (next == NextStep::read) {
        job.scheduling.file_size = job.work->reading->found.info.size;
        if (admission_.admits(job) || job.abandoned) return read(lock, job);
    } else if (job.abandoned) {
        return deliver(job);
    }
    active_.remove(job);
    admission_.push_front(job);
}

void Scheduler::renew_work(Job& job, Priority priority, std::shared_ptr<Work>& earlier) {
    earlier = std::exchange(job.work, std::make_shared<Work>());
    Work& work = *job.work;
    const std::uint64_t changes_known = changes_known_.load();
    work.setup = library_.share();
    // Bytes that an earlier try read are of use only under the same mounts, and make this try as old as that one.
    const bool has_earlier_bytes = job.arrived_bytes && !job.arrived_bytes->reads.empty();
    const bool keeps_them =
        has_earlier_bytes && earlier->setup->stack().generation() == work.setup->stack().generation();
    if (has_earlier_bytes && !keeps_them) job.arrived_bytes->reads.clear();
    work.changes_known = keeps_them ? earlier->changes_known : changes_known;
    work.priority = as_int(priority);
    work.late_arrivals = late_arrivals_.get();
}

void Scheduler::read(Lock& lock, Job& job) {
    Job::Scheduling& state = job.scheduling;
    admission_.set_bytes(job, state.file_size, false);
    state.answered = false;
    state.awaiting_answer = false;
    unlocked(lock, [&] {
        job.work->reading->found.source->read(
            {.address = job.record->address(), .stop = state.stop.get_token()},
            [self = shared_from_this(), &job](Result<ReadData> result) { self->answer(job, std::move(result)); });
    });
    if (state.answered) {
        job.work->reader = std::this_thread::get_id();
        decode_and_deliver(lock, job);
    } else {
        state.awaiting_answer = true;
    }
}

void Scheduler::answer(Job& job, Result<ReadData> result) {
    Lock lock{mutex_};
    if (stopped_) return;
    take_answer(*job.work, result);
    job.work->read_end = job.record->store->now();
    job.scheduling.answered = true;
    if (!job.scheduling.awaiting_answer) return;
    active_.remove(job);
    answered_.push_back(job);
    if (!has_workers()) owner_news_.notify_one();
    wake_a_worker(lock);
}

void Scheduler::decode_and_deliver(Lock& lock, Job& job) {
    unlocked(lock, [&] { decode(job); });
    admission_.set_bytes(job, job.work->late_bytes ? 0 : job.work->cost, false);
    deliver(job);
}

void Scheduler::hand_back(Job& job) noexcept {
    arrived_.push_back(job);
    has_arrivals_.store(true, std::memory_order_relaxed);
}

void Scheduler::deliver(Job& job) {
    active_.remove(job);
    hand_back(job);
    if (job.scheduling.rank.priority != urgent) return;
    // While there is more of what the owner waits for, it is woken for batches, and leaves its core to the workers.
    constexpr std::size_t batch = 64;
    const Job* next = admission_.next();
    const bool more_is_coming = next != nullptr && next->scheduling.rank.priority == urgent;
    if (!more_is_coming || arrived_.size() >= batch) owner_news_.notify_one();
}

}  // namespace larder::internal::assets
