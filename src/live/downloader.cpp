#include "live/downloader.hpp"

namespace larder::internal::live {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;
constexpr std::uint64_t request_size = 8 * mebibyte;
constexpr std::uint64_t folder_request_size = mebibyte;  ///< It is read in one step.
constexpr std::uint64_t smallest_limited_request = 4096;

/// No download's request starts while this much is on its way or waits in memory. Loads have as much again.
constexpr std::uint64_t memory_for_pieces = 24 * mebibyte;

/// A host that is slower than this is dripping, and not sending.
constexpr std::uint64_t slowest_bytes_per_second = 1024;

/// A reply that breaks off after this much still counts as progress.
constexpr std::uint64_t worthwhile_gain = std::uint64_t{64} << 10;

/// Counts a piece's bytes for as long as anyone holds them.
class HeldBytes {
public:
    HeldBytes(Bytes bytes, std::shared_ptr<std::atomic<std::uint64_t>> total)
        : bytes_(std::move(bytes)), total_(std::move(total)) {
        *total_ += bytes_.size();
    }
    HeldBytes(const HeldBytes&) = delete;
    HeldBytes& operator=(const HeldBytes&) = delete;
    ~HeldBytes() { *total_ -= bytes_.size(); }

private:
    Bytes bytes_;
    std::shared_ptr<std::atomic<std::uint64_t>> total_;
};

/// A stall is the network's fault too, and `timed_out` is kept for a wait.
Error as_network_error(const Error& error) {
    const bool says_more = error.code() == ErrorCode::invalid_argument || error.code() == ErrorCode::limit_exceeded;
    return {says_more ? error.code() : ErrorCode::network, error.reason()};
}

}  // namespace

class Downloader::Sink final : public HttpSink {
public:
    Sink(std::shared_ptr<Downloader> downloader, std::shared_ptr<Reply> reply)
        : owner_(std::move(downloader)), reply_(std::move(reply)) {}

    Result<void> begin(const HttpResponse& response) override {
        std::unique_lock lock{owner_->mutex_};
        if (reply_->stop().stop_requested()) return Error{ErrorCode::cancelled};
        Result<void> begun = reply_->begin(response);
        if (reply_->honours_range()) owner_->ranges_[reply_->host()] = Ranges::honoured;
        if (reply_->ignores_range()) owner_->ranges_[reply_->host()] = Ranges::ignored;
        lock.unlock();
        owner_->pump_->wake();
        return begun;
    }

    Result<void> write(std::span<const std::byte> bytes) override {
        std::unique_lock lock{owner_->mutex_};
        if (reply_->stop().stop_requested()) return Error{ErrorCode::cancelled};
        {
            const std::lock_guard traffic_lock{owner_->traffic_mutex_};
            owner_->speed_.add(bytes.size(), owner_->pump_->now());
        }
        owner_->received_ += bytes.size();
        full_.clear();
        Result<void> taken = reply_->take(bytes, full_);
        const bool has_news = !full_.empty() && owner_->arrivals_.empty();
        const bool is_unbounded = reply_->received() > reply_->range().size;
        owner_->queue_arrivals(*reply_, full_);
        lock.unlock();
        if (has_news) owner_->pump_->wake();
        // Nothing else can slow down a host that sends more than was asked for.
        if (is_unbounded) owner_->pump_->help_while([this] { return *owner_->held_ > memory_for_pieces; });
        return taken;
    }

    void end(Result<void> outcome) override {
        {
            const std::lock_guard lock{owner_->mutex_};
            owner_->endings_.push_back({reply_, std::move(outcome)});
        }
        owner_->pump_->wake();
    }

private:
    std::shared_ptr<Downloader> owner_;
    std::shared_ptr<Reply> reply_;
    PieceQueue::Pieces full_;
};

Downloader::Downloader(std::vector<Host> hosts, const LiveOptions& options, std::shared_ptr<Pump> pump)
    : hosts_(std::move(hosts)),
      headers_(options.headers),
      connections_(options.connections),
      stall_limit_(options.stall_limit),
      policy_{hosts_.size(), options.attempts, options.retry_delay.nanoseconds()},
      pump_(std::move(pump)),
      ranges_(hosts_.size(), Ranges::untried) {}

void Downloader::queue_arrivals(const Reply& reply, const PieceQueue::Pieces& full) {
    for (const std::shared_ptr<Piece>& piece : full) {
        const Bytes bytes = std::move(*piece->buffer).freeze().slice(0, static_cast<std::size_t>(piece->filled));
        piece->buffer.reset();
        Arrival arrival{piece, {bytes, std::make_shared<HeldBytes>(bytes, held_)}, reply.host(), reply.round()};
        if (piece->wanted_by(true)) {
            arrivals_.push_front(std::move(arrival));
        } else {
            arrivals_.push_back(std::move(arrival));
        }
    }
}

void Downloader::step(StepReport& report) {
    // Small pieces are taken many to a step.
    constexpr std::uint64_t bytes_in_a_step = std::uint64_t{256} << 10;
    constexpr std::uint64_t cost_of_a_piece = 4096;

    std::unique_lock lock{mutex_};
    for (std::uint64_t spent = 0; spent < bytes_in_a_step && !arrivals_.empty();) {
        const Arrival arrival = std::move(arrivals_.front());
        arrivals_.pop_front();
        deliver(arrival, lock);
        spent += arrival.bytes.size() + cost_of_a_piece;
        report.worked = true;
    }
    for (const Ending& ending : std::exchange(endings_, {})) {
        settle(ending);
        report.worked = true;
    }
    if (std::exchange(claims_changed_, false)) stop_unwanted_replies(report);
    while (start_request(true, report) || start_request(false, report)) report.worked = true;
}

void Downloader::deliver(const Arrival& arrival, std::unique_lock<std::mutex>& lock) {
    Piece& piece = *arrival.piece;
    // Only steps change claims, so they can be read without the lock.
    for (std::size_t next = 0; next < piece.claims.size();) {
        const auto [claimant, index] = piece.claims[next];
        lock.unlock();
        const Result<void> accepted = claimant->accept(index, arrival.bytes);
        lock.lock();
        if (accepted) {
            ++next;
        } else if (accepted.error().code() == ErrorCode::untrusted) {
            return reject(arrival, accepted.error());
        } else {
            queue_.fail(*claimant, accepted.error());
            claims_changed_ = true;
            next = 0;
        }
    }
    if (piece.stage == Piece::Stage::gone) return;
    if (arrival.round == piece.file->retries.round()) piece.file->retries.note_progress();
    queue_.finish(piece);
}

void Downloader::reject(const Arrival& arrival, const Error& error) {
    Piece& piece = *arrival.piece;
    const Error named = error.within(url(arrival.host, *piece.file));
    piece.discard_bytes();
    queue_.put_back(piece);
    // Its good neighbours count as progress, so a bad piece has a count of its own.
    if (++piece.rejections >= policy_.attempts * policy_.hosts) {
        while (!piece.claims.empty()) queue_.fail(*piece.claims.back().claimant, named);
        claims_changed_ = true;
    } else if (arrival.round == piece.file->retries.round()) {
        note_failure(*piece.file, {.host = arrival.host}, named, false);
    }
}

void Downloader::settle(const Ending& ending) {
    Reply& reply = *ending.reply;
    RemoteFile& file = reply.file();
    std::erase(replies_, ending.reply);
    --file.replies;
    if (!reply.for_load() && reply.received() > reply.range().size) charge_rate(reply.received() - reply.range().size);

    PieceQueue::Pieces full;
    const Result<void> verdict = reply.end(ending.outcome, queue_, full);
    queue_arrivals(reply, full);
    if (verdict || reply.round() != file.retries.round()) return;
    if (reply.gained() >= worthwhile_gain && !ending.outcome) file.retries.note_progress();
    const Error error = as_network_error(verdict.error());
    Setback setback = reply.setback();
    setback.lasting = setback.lasting || error.code() != ErrorCode::network;
    note_failure(file, setback, error.within(url(reply.host(), file)), !reply.begun());
}

void Downloader::note_failure(RemoteFile& file, const Setback& setback, const Error& error, bool host_was_silent) {
    if (!file.retries.failing()) file.received_at_first_failure = received_;
    const bool can_retry = file.retries.note_failure(setback, policy_, pump_->now());
    if (setback.host == preferred_host_) preferred_host_ = file.retries.host();
    if (can_retry) return;
    claims_changed_ = true;
    // With the network down, each other file would take as long to find that out.
    if (host_was_silent && file.received_at_first_failure == received_) return queue_.fail_all(error);
    queue_.fail_all_who_want(file, error);
}

void Downloader::stop_unwanted_replies(StepReport& report) {
    for (const std::shared_ptr<Reply>& reply : replies_) {
        // One that has sent all its bytes is left to end, so that its connection can be used again.
        const bool is_over = reply->honours_range() && reply->still_to_come() == 0;
        if (is_over || reply->is_wanted()) continue;
        report.calls.emplace_back([stop = reply->stop()]() mutable { stop.request_stop(); });
    }
}

bool Downloader::start_request(bool for_load, StepReport& report) {
    std::uint64_t in_memory = *held_;
    std::size_t loads = 0;
    for (const auto& reply : replies_) {
        in_memory += reply->still_to_come();
        loads += reply->for_load() ? 1 : 0;
    }
    if (replies_.size() >= connections_ + (for_load ? 1 : 0) || (!for_load && loads > 0)) return false;
    if (in_memory >= memory_for_pieces * (for_load ? 2 : 1)) return false;

    const Time now = pump_->now();
    const std::uint64_t rate = for_load ? 0 : rate_.load();
    const Piece* first = queue_.most_urgent(for_load, [&](const Piece& piece) {
        const RemoteFile& file = *piece.file;
        // Until a host has shown that it knows ranges, a second request might bring the whole file again.
        if (file.replies > 0 && ranges_[file.retries.host()] != Ranges::honoured) return false;
        const Time earliest = std::max(file.retries.not_before(), rate > 0 ? next_download_ : Time::min());
        if (now < earliest) report.wake_by(earliest);
        return now >= earliest;
    });
    if (first == nullptr) return false;

    const std::size_t host = first->file->retries.host();
    std::uint64_t limit = hosts_[host].is_folder ? folder_request_size : request_size;
    if (rate > 0) limit = std::clamp(rate / 4, smallest_limited_request, limit);
    PieceQueue::Pieces pieces = PieceQueue::with_neighbours(*first, for_load, limit);
    ByteRange range{pieces.front()->next_byte(), pieces.back()->end() - pieces.front()->next_byte()};
    if (rate > 0 || hosts_[host].is_folder) range.size = std::min(range.size, limit);
    if (!for_load && !first->file->is_head) charge_rate(range.size);
    send(std::make_shared<Reply>(Reply::Plan{std::move(pieces), range, host, for_load}), report);
    return true;
}

void Downloader::charge_rate(std::uint64_t bytes) {
    const std::uint64_t rate = rate_;
    if (rate == 0) return;
    const std::chrono::duration<double> length{static_cast<double>(bytes) / static_cast<double>(rate)};
    next_download_ = std::max(next_download_, pump_->now()) + Duration{length}.nanoseconds();
}

void Downloader::send(std::shared_ptr<Reply> reply, StepReport& report) {
    RemoteFile& file = reply->file();
    HttpRequest request{.url = url(reply->host(), file), .headers = headers_, .stall_limit = stall_limit_};
    request.stop = reply->stop().get_token();
    std::uint64_t longest_reply = 0;
    if (!file.is_head) {
        request.range = reply->range();
        const bool may_send_all = ranges_[reply->host()] != Ranges::honoured;
        longest_reply = may_send_all ? file.pieces.rbegin()->second->end() : reply->range().size;
    }
    const auto seconds = static_cast<double>(longest_reply) / slowest_bytes_per_second;
    request.time_limit = 2.0 * stall_limit_.nanoseconds() + std::chrono::duration<double>{seconds};

    ++file.replies;
    ++requests_;
    replies_.push_back(reply);
    Http* http = hosts_[reply->host()].http;
    auto sink = std::make_shared<Sink>(shared_from_this(), std::move(reply));
    report.calls.emplace_back([http, request = std::move(request), sink = std::move(sink)]() mutable {
        http->send(std::move(request), std::move(sink));
    });
}

void Downloader::stop() {
    std::unique_lock lock{mutex_};
    const std::vector<std::shared_ptr<Reply>> replies = std::exchange(replies_, {});
    lock.unlock();
    for (const auto& reply : replies) reply->stop().request_stop();
    lock.lock();  // Waits for a sink that is in the game's clock. Later calls see the stop.
    arrivals_.clear();
}

bool Downloader::ranges_are_ignored() {
    const std::lock_guard lock{mutex_};
    return has_host() && ranges_[preferred_host_] == Ranges::ignored;
}

void Downloader::describe(LiveStatus& status) {
    status.received_bytes = received_;
    status.requests = requests_;
    const std::lock_guard lock{traffic_mutex_};
    status.bytes_per_second = speed_.read(pump_->now());
}

Order::~Order() {
    const std::lock_guard lock{downloader_.mutex_};
    if (claimant_.unfinished > 0) downloader_.claims_changed_ = true;
    downloader_.queue_.withdraw(claimant_);
}

void Order::add_piece(const std::string& path, ByteRange range, bool is_head) {
    if (!downloader_.has_host()) claimant_.error = not_downloaded();
    if (claimant_.error) return;
    const std::lock_guard lock{downloader_.mutex_};
    Piece& piece = downloader_.queue_.add(claimant_, path, range, is_head, downloader_.preferred_host_);
    if (claimant_.is_load() && piece.reply != nullptr && piece.reply->can_give_up(piece)) {
        downloader_.queue_.put_back(piece);
    }
}

void Order::place() {
    set_active(claimant_.is_load() || !claimant_.ticket->paused());
}

void Order::set_active(bool active) {
    const std::lock_guard lock{downloader_.mutex_};
    downloader_.queue_.set_active(claimant_, active);
    if (!active) downloader_.claims_changed_ = true;
}

void Order::set_priority(int priority) {
    const std::lock_guard lock{downloader_.mutex_};
    downloader_.queue_.set_priority(claimant_, priority);
}

bool Order::ended() {
    if (claimant_.unfinished == 0) return true;
    if (!claimant_.is_load() && claimant_.active == claimant_.ticket->paused()) set_active(!claimant_.active);
    return false;
}

}  // namespace larder::internal::live
