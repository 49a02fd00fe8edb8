#pragma once

#include "live/piece_queue.hpp"
#include "live/reply.hpp"
#include "live/speed_meter.hpp"

#include <larder/live.hpp>

#include <atomic>
#include <deque>
#include <mutex>

namespace larder::internal::live {

struct Host {
    std::string url;       ///< With no `/` at its end.
    Http* http = nullptr;  ///< It must outlive the steps.
    bool is_folder = false;
};

inline Error not_downloaded() {
    return {ErrorCode::missing_bundle, "it has not been downloaded, and no site is given"};
}

/// Fetches pieces of the site's files: the urgent first, neighbours in one request, within a rate and a bound on
/// memory, and again or elsewhere after a failure. Steps call it, but for `limit_rate` and `describe`.
class Downloader : public std::enable_shared_from_this<Downloader> {
public:
    Downloader(std::vector<Host> hosts, const LiveOptions& options, std::shared_ptr<Pump> pump);

    /// Hands one piece to those who ordered it, and starts what requests it can.
    void step(StepReport& report);

    /// Stops every request. After the last step.
    void stop();

    bool has_host() const noexcept { return !hosts_.empty(); }
    /// Whether the host in use sends whole files only.
    bool ranges_are_ignored();

    void limit_rate(std::uint64_t bytes_per_second) noexcept { rate_ = bytes_per_second; }
    /// Sets the traffic's figures.
    void describe(LiveStatus& status);

private:
    friend class Order;
    class Sink;

    enum class Ranges : std::uint8_t { untried, honoured, ignored };

    struct Arrival {
        std::shared_ptr<Piece> piece;
        Bytes bytes;
        std::size_t host = 0;
        unsigned round = 0;
    };
    struct Ending {
        std::shared_ptr<Reply> reply;
        Result<void> outcome;
    };

    void queue_arrivals(const Reply& reply, const PieceQueue::Pieces& full);
    void deliver(const Arrival& arrival, std::unique_lock<std::mutex>& lock);
    void reject(const Arrival& arrival, const Error& error);
    void settle(const Ending& ending);
    void note_failure(RemoteFile& file, const Setback& setback, const Error& error, bool host_was_silent);
    void stop_unwanted_replies(StepReport& report);
    bool start_request(bool for_load, StepReport& report);
    void send(std::shared_ptr<Reply> reply, StepReport& report);
    void charge_rate(std::uint64_t bytes);
    std::string url(std::size_t host, const RemoteFile& file) const { return hosts_[host].url + '/' + file.path; }

    const std::vector<Host> hosts_;
    const std::vector<HttpHeader> headers_;
    const unsigned connections_;
    const Duration stall_limit_;
    const RetryPolicy policy_;
    const std::shared_ptr<Pump> pump_;
    std::atomic<std::uint64_t> rate_{0};
    /// The bytes of pieces that have arrived and are still in memory.
    const std::shared_ptr<std::atomic<std::uint64_t>> held_ = std::make_shared<std::atomic<std::uint64_t>>(0);

    std::mutex mutex_;  ///< Between steps and sinks, over all below. Never held across a check or a write.
    PieceQueue queue_;
    std::vector<std::shared_ptr<Reply>> replies_;
    std::deque<Arrival> arrivals_;
    std::vector<Ending> endings_;
    std::vector<Ranges> ranges_;
    std::size_t preferred_host_ = 0;
    Time next_download_ = Time::min();
    bool claims_changed_ = false;

    std::mutex traffic_mutex_;
    SpeedMeter speed_;
    std::atomic<std::uint64_t> received_{0};
    std::atomic<std::uint64_t> requests_{0};
};

/// A list of pieces to fetch. Nothing is requested before `place`, and dropping it withdraws it. For steps.
class Order {
public:
    Order(Downloader& downloader, Claimant claimant) : downloader_(downloader), claimant_(std::move(claimant)) {}
    Order(const Order&) = delete;
    Order& operator=(const Order&) = delete;
    ~Order();

    /// At least one byte. Pieces of one file are best added in their order.
    void add(const std::string& path, ByteRange range) { add_piece(path, range, false); }
    /// A whole file of unknown size.
    void add_head(const std::string& path, std::uint64_t longest) { add_piece(path, {0, longest}, true); }

    void place();
    void set_priority(int priority);

    /// Also passes on a pause of its ticket, so whoever waits for it must keep asking.
    bool ended();
    Result<void> outcome() const { return claimant_.error ? Result<void>{*claimant_.error} : Result<void>{}; }

private:
    void add_piece(const std::string& path, ByteRange range, bool is_head);
    void set_active(bool active);

    Downloader& downloader_;
    Claimant claimant_;
};

}  // namespace larder::internal::live
