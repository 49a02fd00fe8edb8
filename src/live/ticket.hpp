#pragma once

#include "live/pump.hpp"
#include "live/speed_meter.hpp"

#include <larder/live/download.hpp>

#include <memory>
#include <mutex>

namespace larder::internal::live {

/// What a `Download` and the job behind it share: the game's wishes, and the job's progress. Any thread. Its lock is
/// never held across anything slow.
class Ticket {
public:
    Ticket(std::string name, std::shared_ptr<Pump> pump);

    DownloadProgress progress() const;
    DownloadState state() const;
    bool ended() const { return state() > DownloadState::downloading; }

    // For the game.

    void start();
    void set_paused(bool paused);
    void cancel();
    Result<void> wait(Duration timeout);

    // For the job.

    bool started() const;
    bool paused() const;
    void set_release(std::uint64_t sequence);

    /// Ends the check, and counts from zero again.
    void offer(std::uint64_t download_bytes, std::uint64_t disk_bytes);
    /// Makes the total what is done and this much more.
    void expect(std::uint64_t bytes);
    void count_received(std::uint64_t bytes);
    /// For bytes that were received and turned out wrong.
    void discount(std::uint64_t bytes);
    void count_written(std::uint64_t bytes);

    /// False if it was cancelled. Otherwise it can be no longer.
    bool forbid_cancelling();
    /// Does nothing if it has ended.
    void end(DownloadState state, std::optional<Error> error = {});

private:
    const std::shared_ptr<Pump> pump_;
    mutable std::mutex mutex_;
    DownloadProgress progress_;
    SpeedMeter speed_;
    bool started_ = false;
    bool can_cancel_ = true;
};

}  // namespace larder::internal::live
