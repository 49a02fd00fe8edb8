#pragma once

#include <larder/core/duration.hpp>
#include <larder/core/result.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace larder {

namespace internal::live {
class Ticket;
}

/// ```text
/// checking ─► available ─(start)─► downloading ─► ready
///     └─► up_to_date               any of the first three ─► failed or cancelled
/// ```
enum class DownloadState : std::uint8_t {
    checking,     ///< Finding out what there is to download.
    available,    ///< The sizes are known, and it waits for `start`.
    downloading,  ///< Fetching, checking and writing.
    ready,        ///< All of it is on the disk.
    up_to_date,   ///< The site has no newer release. Only an update ends so.
    failed,
    cancelled,
};

struct DownloadProgress {
    std::string name{};  ///< "update", "revert", or a group's first glob, bundle or label.
    DownloadState state = DownloadState::cancelled;
    bool paused = false;

    /// While checking, these count the catalog. From `available` on they count the content, and the total grows only
    /// if a patch turns out not to fit.
    std::uint64_t done_bytes = 0;
    std::uint64_t total_bytes = 0;
    std::uint64_t bytes_per_second = 0;

    std::uint64_t written_bytes = 0;  ///< How much of `disk_bytes` has been written.
    std::uint64_t disk_bytes = 0;     ///< The room that it needs.

    std::uint64_t release = 0;     ///< The number of the release that it is for, once that is known.
    std::optional<Error> error{};  ///< Why it failed.
};

/// An update, or a group of on-demand assets, on its way to the disk. Copies share it, and dropping them cancels
/// nothing that has started. Any thread may call it, also after its `Live` is gone, and only `wait` blocks.
class Download {
public:
    /// Counts as cancelled.
    Download() = default;
    explicit Download(std::shared_ptr<internal::live::Ticket> ticket) noexcept : ticket_(std::move(ticket)) {}

    DownloadProgress progress() const;
    DownloadState state() const;

    bool available() const { return state() == DownloadState::available; }
    bool ready() const { return state() == DownloadState::ready; }

    /// What is left to fetch, once it is available.
    std::uint64_t download_bytes() const;

    /// Downloads as soon as the check is over.
    void start() const;

    /// Drops its connections and keeps its bytes, until `resume`.
    void pause() const;
    void resume() const;

    /// What has been checked stays on the disk, and a later download goes on from there.
    void cancel() const;

    /// Blocks until it has ended, or is available and was not started, and helps with the work. Gives its error, or
    /// `cancelled`; `timed_out` after `timeout` of real time; and `would_block` where the system has no threads and
    /// a reply is awaited. A pause does not end the wait.
    Result<void> wait(Duration timeout = Duration::forever()) const;

private:
    std::shared_ptr<internal::live::Ticket> ticket_;
};

/// What `Live::check` gives for a newer release.
using Update = Download;

}  // namespace larder
