#pragma once

#include "live/jobs.hpp"

#include <list>

namespace larder::internal::live {

/// The jobs behind the game's `Download`s. Any thread, but for `step`.
class JobList {
public:
    enum class Kind : std::uint8_t {
        update,
        revert,  ///< Waits for earlier updates and reverts, as an update does. It starts by itself.
        pin,
        unpin,  ///< It starts by itself.
    };
    using MakeJob = std::function<Job(std::shared_ptr<Ticket>)>;

    explicit JobList(std::shared_ptr<Pump> pump) : pump_(std::move(pump)) {}
    JobList(const JobList&) = delete;
    JobList& operator=(const JobList&) = delete;
    /// Cancels every job.
    ~JobList();

    /// `make` is called in a step. An update is not added while another is checking or downloading.
    Download add(Kind kind, std::string name, MakeJob make);
    std::vector<Download> unfinished();

    /// Takes one step of each job that can go on.
    void step(StepReport& report);

private:
    struct Entry {
        Kind kind = Kind::update;
        std::shared_ptr<Ticket> ticket;
        std::weak_ptr<Ticket> handle;  ///< What the game's copies share.
        MakeJob make;
        Job job{};
    };

    static bool changes_release(Kind kind) noexcept { return kind == Kind::update || kind == Kind::revert; }
    static Download handle_of(Entry& entry);

    std::shared_ptr<Pump> pump_;
    std::mutex mutex_;  ///< Over the list and the handles. Only steps remove from the list, or touch a job.
    std::list<Entry> entries_;
};

}  // namespace larder::internal::live
