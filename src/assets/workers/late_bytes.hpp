#pragma once

#include "core/late_answer.hpp"

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

// A job whose bytes are not here leaves the workers, and is tried again from the start when they have come.
namespace larder::internal::assets {

struct Job;

/// The end of one wait for bytes. The source's callback shares it, and may outlive `Assets`.
struct Arrival {
    LateAnswer answer;
    Job* job = nullptr;  ///< The owner's. Set while the job is in the stage `fetching`.
};

/// Brings arrivals from any thread to the owner.
class LateArrivals : public std::enable_shared_from_this<LateArrivals> {
public:
    /// What to give `Source::prepare`, and where its answer lands.
    struct Ear {
        std::shared_ptr<Arrival> arrival;
        Source::FetchDone done;
    };

    LateArrivals() = default;
    LateArrivals(const LateArrivals&) = delete;
    LateArrivals& operator=(const LateArrivals&) = delete;
    ~LateArrivals() { delete spare_.load(); }

    /// Most loads fetch nothing, so one that the source made no use of is given back and serves the next.
    std::unique_ptr<Ear> take_ear();
    void give_back(std::unique_ptr<Ear> ear) noexcept;

    /// Does nothing if it has been answered before.
    void post(const std::shared_ptr<Arrival>& arrival, Result<ReadData> answer);

    bool any() const noexcept { return any_; }

    /// Null if there is none.
    std::shared_ptr<Arrival> take();

    /// Blocks a worker until `arrival` is answered, where the owner can see what it is blocked on.
    Result<ReadData> block_for(Arrival& arrival, const Job& job, const Source& source);

    /// Calls `visit(job, source)` for each worker that is blocked.
    void for_each_blocked(const std::function<void(const Job&, const Source&)>& visit);

private:
    struct Blocked {
        Arrival* arrival;
        const Job* job;
        const Source* source;
    };

    std::mutex mutex_;
    std::vector<Blocked> blocked_;
    std::deque<std::shared_ptr<Arrival>> queue_;
    std::atomic<bool> any_{false};
    std::atomic<Ear*> spare_{nullptr};
};

/// What a job has waited for so far.
struct ArrivedBytes {
    std::map<std::string, Result<void>, std::less<>> fetches;
    std::map<std::string, Result<ReadData>, std::less<>> reads;
};

/// What a job is waiting for. Made on a worker, and from then on the owner's. Destroying it early cancels the fetch.
class LateBytes {
public:
    enum class Kind : std::uint8_t {
        fetch,  ///< The source's own, after which the file is still to be read.
        read,   ///< A loader's read of another file.
    };

    LateBytes(Kind kind, std::string address, std::shared_ptr<Source> source, std::shared_ptr<Fetch> fetch,
              std::shared_ptr<Arrival> arrival) noexcept;
    LateBytes(const LateBytes&) = delete;
    LateBytes& operator=(const LateBytes&) = delete;
    ~LateBytes();

    const Source& source() const noexcept { return *source_; }
    void set_priority(int priority) { fetch_->set_priority(priority); }

    /// Has its arrival lead to `job`.
    void wait(Job& job) noexcept { arrival_->job = &job; }

    /// False if they have not come.
    bool move_into(ArrivedBytes& arrived);

private:
    Kind kind_;
    std::string address_;
    std::shared_ptr<Source> source_;
    std::shared_ptr<Fetch> fetch_;
    std::shared_ptr<Arrival> arrival_;
};

}  // namespace larder::internal::assets
