#include "live/ticket.hpp"

namespace larder {
namespace internal::live {

Ticket::Ticket(std::string name, std::shared_ptr<Pump> pump)
    : pump_(std::move(pump)), progress_{.name = std::move(name), .state = DownloadState::checking} {}

DownloadProgress Ticket::progress() const {
    const std::lock_guard lock{mutex_};
    DownloadProgress progress = progress_;
    progress.done_bytes = std::min(progress.done_bytes, progress.total_bytes);
    progress.written_bytes = std::min(progress.written_bytes, progress.disk_bytes);
    // The game's clock may be gone once it has ended.
    if (progress.state <= DownloadState::downloading) progress.bytes_per_second = speed_.read(pump_->now());
    return progress;
}

DownloadState Ticket::state() const {
    const std::lock_guard lock{mutex_};
    return progress_.state;
}

void Ticket::start() {
    {
        const std::lock_guard lock{mutex_};
        started_ = true;
        if (progress_.state == DownloadState::available) progress_.state = DownloadState::downloading;
    }
    pump_->wake();
}

void Ticket::set_paused(bool paused) {
    {
        const std::lock_guard lock{mutex_};
        progress_.paused = paused && progress_.state <= DownloadState::downloading;
    }
    pump_->wake();
}

void Ticket::cancel() {
    {
        const std::lock_guard lock{mutex_};
        if (!can_cancel_ || progress_.state > DownloadState::downloading) return;
        progress_.state = DownloadState::cancelled;
        progress_.paused = false;
    }
    pump_->wake();
}

Result<void> Ticket::wait(Duration timeout) {
    const auto at_rest = [this] {
        const DownloadState now = state();
        return now != DownloadState::checking && now != DownloadState::downloading;
    };
    if (auto waited = pump_->wait_until(at_rest, timeout); !waited) return waited;
    const std::lock_guard lock{mutex_};
    if (progress_.error) return *progress_.error;
    const bool fine = progress_.state == DownloadState::available || progress_.state == DownloadState::ready ||
                      progress_.state == DownloadState::up_to_date;
    return fine ? Result<void>{} : Error{ErrorCode::cancelled};
}

bool Ticket::started() const {
    const std::lock_guard lock{mutex_};
    return started_;
}

bool Ticket::paused() const {
    const std::lock_guard lock{mutex_};
    return progress_.paused;
}

void Ticket::set_release(std::uint64_t sequence) {
    const std::lock_guard lock{mutex_};
    progress_.release = sequence;
}

void Ticket::offer(std::uint64_t download_bytes, std::uint64_t disk_bytes) {
    const std::lock_guard lock{mutex_};
    if (progress_.state != DownloadState::checking) return;
    progress_.state = started_ ? DownloadState::downloading : DownloadState::available;
    progress_.done_bytes = 0;
    progress_.total_bytes = download_bytes;
    progress_.disk_bytes = disk_bytes;
}

void Ticket::expect(std::uint64_t bytes) {
    const std::lock_guard lock{mutex_};
    progress_.total_bytes = std::max(progress_.total_bytes, progress_.done_bytes + bytes);
}

void Ticket::count_received(std::uint64_t bytes) {
    const std::lock_guard lock{mutex_};
    progress_.done_bytes += bytes;
    speed_.add(bytes, pump_->now());
}

void Ticket::discount(std::uint64_t bytes) {
    const std::lock_guard lock{mutex_};
    progress_.done_bytes -= std::min(bytes, progress_.done_bytes);
}

void Ticket::count_written(std::uint64_t bytes) {
    const std::lock_guard lock{mutex_};
    progress_.written_bytes += bytes;
}

bool Ticket::forbid_cancelling() {
    const std::lock_guard lock{mutex_};
    can_cancel_ = false;
    return progress_.state != DownloadState::cancelled;
}

void Ticket::end(DownloadState state, std::optional<Error> error) {
    const std::lock_guard lock{mutex_};
    if (progress_.state > DownloadState::downloading) return;
    progress_.state = state;
    progress_.paused = false;
    progress_.error = std::move(error);
    if (state == DownloadState::failed || state == DownloadState::cancelled) return;
    progress_.done_bytes = progress_.total_bytes;
    progress_.written_bytes = progress_.disk_bytes;
}

}  // namespace internal::live

DownloadProgress Download::progress() const {
    return ticket_ ? ticket_->progress() : DownloadProgress{};
}

DownloadState Download::state() const {
    return ticket_ ? ticket_->state() : DownloadState::cancelled;
}

std::uint64_t Download::download_bytes() const {
    const DownloadProgress now = progress();
    return now.state == DownloadState::checking ? 0 : now.total_bytes - now.done_bytes;
}

void Download::start() const {
    if (ticket_) ticket_->start();
}

void Download::pause() const {
    if (ticket_) ticket_->set_paused(true);
}

void Download::resume() const {
    if (ticket_) ticket_->set_paused(false);
}

void Download::cancel() const {
    if (ticket_) ticket_->cancel();
}

Result<void> Download::wait(Duration timeout) const {
    return ticket_ ? ticket_->wait(timeout) : Error{ErrorCode::cancelled};
}

}  // namespace larder
