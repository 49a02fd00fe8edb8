#include "assets/scheduler.hpp"

#include "assets/home.hpp"
#include "assets/work.hpp"

#include <algorithm>

namespace larder::internal::assets {
namespace {

thread_local const Scheduler* running_task_of = nullptr;

std::size_t count_workers(const AssetsOptions& options) {
    if (options.workers >= 0) return static_cast<std::size_t>(options.workers);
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
      workers_(count_workers(options)),
      max_in_flight_(options.max_in_flight > 0 ? static_cast<std::size_t>(options.max_in_flight)
                                               : std::max<std::size_t>(5, 2 * workers_)),
      executor_(options.executor),
      admission_(options.max_decoded_bytes) {}

void Scheduler::start() {
    if (executor_) return;
    while (threads_.size() < workers_) {
        Result<Thread> thread = Thread::start("larder worker", [this](const StopToken&) { work_until_stopped(); });
        if (!thread) break;
        threads_.push_back(*std::move(thread));
    }
    workers_ = threads_.size();
}

void Scheduler::stop() {
    Lock lock{mutex_};
    stopped_ = true;
    std::vector<StopSource> reads;
    active_.for_each([&](Job& job) {
        job.abandoned = true;
        reads.push_back(job.ticket.stop);
    });
    work_to_do_.notify_all();
    unlocked(lock, [&] {
        for (StopSource& read : reads) read.request_stop();
        threads_.clear();
    });
    owner_news_.wait(lock, [&] { return tasks_running_ == 0 && !giving_tasks_; });
    lock.unlock();
    to_open_.clear();
    garbage_.clear();
    executor_ = nullptr;
}

bool Scheduler::runs_on_this_thread() const noexcept {
    return running_task_of == this;
}

void Scheduler::submit(Job& job) {
    Lock lock{mutex_};
    job.ticket.rank = job.rank;
    admission_.push_back(job);
    summon(lock);
}

void Scheduler::set_rank(Job& job, Rank rank) {
    Lock lock{mutex_};
    admission_.set_rank(job, rank);
    summon(lock);
}

bool Scheduler::withdraw(Job& job) {
    Lock lock{mutex_};
    if (job.ticket.queued) {
        admission_.remove(job);
        summon(lock);
        return true;
    }
    job.abandoned = true;
    StopSource read = job.ticket.stop;
    lock.unlock();
    read.request_stop();
    return false;
}

void Scheduler::set_blocked(Job& job, bool blocked) {
    Lock lock{mutex_};
    admission_.set_bytes(job, job.ticket.bytes, blocked);
    summon(lock);
}

void Scheduler::release_bytes(Job& job) {
    Lock lock{mutex_};
    admission_.set_bytes(job, 0, false);
    summon(lock);
}

void Scheduler::open(std::shared_ptr<Mount> mount) {
    Lock lock{mutex_};
    to_open_.push_back(std::move(mount));
    ++opening_;
    summon(lock);
}

bool Scheduler::take_arrivals(List<Job>& into) {
    const Lock lock{mutex_};
    if (arrived_.empty()) return false;
    into.append(arrived_);
    return true;
}

bool Scheduler::help(Priority least) {
    Lock lock{mutex_};
    const bool helped = run_task(lock, least);
    summon(lock);
    return helped;
}

bool Scheduler::await(Time limit) {
    Lock lock{mutex_};
    if (!arrived_.empty() || (!has_workers() && !answered_.empty())) return false;
    const Time nap = std::min<Time>(limit, std::chrono::milliseconds{2});
    stalled_for_ += nap;
    owner_news_.wait_for(lock, nap);
    if (executor_ && tasks_running_ == 0) return stalled_for_ > Time{};
    return (executor_ || tasks_running_ == workers_) && stalled_for_ >= std::chrono::milliseconds{50};
}

void Scheduler::discard(Garbage& garbage) {
    Lock lock{mutex_};
    garbage_.push_back(std::exchange(garbage, {}));
    summon(lock);
}

void Scheduler::flush_garbage() {
    Lock lock{mutex_};
    while (!garbage_.empty()) free_garbage(lock);
    owner_news_.wait(lock, [&] { return freeing_ == 0; });
}

void Scheduler::fill(AssetStats& stats) {
    const Lock lock{mutex_};
    stats.queued = admission_.queued();
    stats.in_flight = active_.size() + answered_.size();
    stats.peak_in_flight = peak_in_flight_;
    stats.decoded_bytes = admission_.bytes();
}

Job* Scheduler::next_job() const noexcept {
    return opening_ == 0 && active_.size() + answered_.size() < max_in_flight_ ? admission_.next() : nullptr;
}

bool Scheduler::has_task() const noexcept {
    return !stopped_ && (!garbage_.empty() || !to_open_.empty() || !answered_.empty() || next_job() != nullptr);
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
    } else if (Job* job = next_job(); job != nullptr && job->ticket.rank.priority >= least) {
        begin(lock, *job);
    } else {
        ran = false;
    }
    running_task_of = outer;
    if (ran) stalled_for_ = {};
    return ran;
}

void Scheduler::free_garbage(Lock& lock) {
    Garbage garbage = std::move(garbage_.front());
    garbage_.pop_front();
    ++freeing_;
    unlocked(lock, [&] { garbage.clear(); });
    --freeing_;
    owner_news_.notify_one();
}

void Scheduler::begin(Lock& lock, Job& job) {
    admission_.remove(job);
    active_.push_back(job);
    peak_in_flight_ = std::max(peak_in_flight_, active_.size() + answered_.size());
    if (!job.ticket.stop.stop_possible()) job.ticket.stop = {};
    // One worker was woken for what may be many jobs, so each wakes the next.
    if (asleep_ > 0 && has_task()) work_to_do_.notify_one();

    bool readable = false;
    unlocked(lock, [&] {
        auto work = std::make_unique<Work>();
        work->changes_seen = changes_seen_;
        work->setup = library_.share();
        // What an earlier look opened stays open until this one is over.
        const std::unique_ptr<Work> earlier = std::exchange(job.work, std::move(work));
        readable = look_up(job);
    });
    if (!readable || stopped_) return deliver(job);

    job.ticket.file_size = job.work->found.info.size;
    if (admission_.admits(job) || job.abandoned) return read(lock, job);
    active_.remove(job);
    admission_.push_front(job);
}

void Scheduler::read(Lock& lock, Job& job) {
    admission_.set_bytes(job, job.ticket.file_size, false);
    job.ticket.answered = false;
    job.ticket.awaiting_answer = false;
    unlocked(lock, [&] {
        job.work->found.source->read(
            {.address = job.record->address(), .stop = job.ticket.stop.get_token()},
            [self = shared_from_this(), &job](Result<ReadData> result) { self->answer(job, std::move(result)); });
    });
    if (job.ticket.answered) {
        job.work->reader = std::this_thread::get_id();
        decode_and_deliver(lock, job);
    } else {
        job.ticket.awaiting_answer = true;
    }
}

void Scheduler::answer(Job& job, Result<ReadData> result) {
    Lock lock{mutex_};
    if (stopped_) return;
    take_answer(*job.work, result);
    job.work->read_end = job.record->home->now();
    job.ticket.answered = true;
    if (!job.ticket.awaiting_answer) return;
    active_.remove(job);
    answered_.push_back(job);
    if (!has_workers()) owner_news_.notify_one();
    summon(lock);
}

void Scheduler::decode_and_deliver(Lock& lock, Job& job) {
    unlocked(lock, [&] { decode(job); });
    admission_.set_bytes(job, job.work->cost, false);
    deliver(job);
}

void Scheduler::deliver(Job& job) {
    active_.remove(job);
    arrived_.push_back(job);
    if (job.ticket.rank.priority != urgent) return;
    // While there is more of what the owner waits for, it is woken for batches, and leaves its core to the workers.
    constexpr std::size_t batch = 64;
    const Job* next = admission_.next();
    if (next == nullptr || next->ticket.rank.priority != urgent || arrived_.size() >= batch) owner_news_.notify_one();
}

void Scheduler::summon(Lock& lock) {
    if (!executor_) {
        const bool wake = asleep_ > 0 && has_task();
        lock.unlock();
        if (wake) work_to_do_.notify_one();
        return;
    }
    // One thread at a time gives tasks, so an executor that runs them inline loops here and does not recurse.
    if (giving_tasks_) return;
    giving_tasks_ = true;
    const auto backlog = [&] { return garbage_.size() + to_open_.size() + answered_.size() + admission_.queued(); };
    while (tasks_given_ < workers_ && tasks_given_ - tasks_running_ < backlog() && has_task()) {
        ++tasks_given_;
        unlocked(lock, [&] { executor_([self = shared_from_this()] { self->run_for_executor(); }); });
    }
    giving_tasks_ = false;
    if (stopped_) owner_news_.notify_one();
}

void Scheduler::work_until_stopped() {
    Lock lock{mutex_};
    while (!stopped_) {
        ++tasks_running_;
        const bool ran = run_task(lock, unrequested);
        --tasks_running_;
        if (ran) continue;
        ++asleep_;
        work_to_do_.wait(lock);
        --asleep_;
    }
}

void Scheduler::run_for_executor() {
    Lock lock{mutex_};
    ++tasks_running_;
    run_task(lock, unrequested);
    --tasks_running_;
    --tasks_given_;
    if (stopped_) return owner_news_.notify_one();
    summon(lock);
}

}  // namespace larder::internal::assets
