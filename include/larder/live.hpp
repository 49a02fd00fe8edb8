#pragma once

#include <larder/core/duration.hpp>
#include <larder/core/executor.hpp>
#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>
#include <larder/http.hpp>
#include <larder/live/download.hpp>
#include <larder/pack.hpp>

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace larder {

struct LiveOptions {
    Path shipped{};  ///< The pack that came with the game, which is only read. Empty if everything is downloaded.
    Path updates{};  ///< A folder for Larder alone, made if need be.

    /// Where `larder publish` wrote: an `http://` or `https://` URL, or a folder. With none, nothing is downloaded.
    std::string url{};

    /// The public keys to trust, as text and not as a path: the whole of `public.txt`, or its lines in order. A release
    /// that is signed by one key retires those before it.
    std::vector<std::string> keys{};

    std::shared_ptr<Http> http{};  ///< Needed for a URL.

    /// What `updates` may hold. Past it, on-demand content that is neither pinned nor open goes, oldest first.
    std::uint64_t max_bytes = (std::numeric_limits<std::uint64_t>::max)();

    std::string channel = "stable";
    std::vector<std::string> mirrors{};  ///< Copies of the site, tried in turn when one fails.
    std::vector<HttpHeader> headers{};   ///< Sent with every request, to the mirrors too.

    /// How to read `shipped`. All but `open_file` also holds for what is downloaded.
    PackOptions pack{};

    unsigned connections = 4;  ///< Requests at once. A load may add one, so as not to wait behind a `Download`.
    unsigned attempts = 4;     ///< At each host, before a download fails.
    Duration retry_delay = std::chrono::milliseconds{500};  ///< After the first failure. It doubles each time.
    Duration stall_limit = std::chrono::seconds{30};        ///< How long a host may send nothing.

    /// False does all work inside `Live::poll` and `Download::wait`, as happens where the system has no threads.
    /// Choose it also if the game's main loop drives `http`.
    bool background = true;

    /// The game's own job system, in place of a thread. At most one task is outstanding.
    Executor executor{};

    /// Time since any fixed moment, for retries, rates and budgets. Empty is the steady clock. Any thread calls it.
    std::function<std::chrono::nanoseconds()> clock{};
};

/// The assets that match any of these, with all that they need.
struct LiveGroup {
    std::vector<std::string> globs{};
    std::vector<std::string> bundles{};
    std::vector<std::string> labels{};

    friend bool operator==(const LiveGroup&, const LiveGroup&) = default;
};

struct LiveStatus {
    std::uint64_t release = 0;     ///< The number of the release in use; zero if it was never published.
    bool shipped = true;           ///< Whether that is the shipped pack.
    bool can_activate = false;     ///< Whether a newer one is whole, and waits for `Live::activate`.
    std::uint64_t disk_bytes = 0;  ///< In `LiveOptions::updates`.

    std::uint64_t received_bytes = 0;  ///< Since `open_live`, for loads too.
    std::uint64_t requests = 0;
    std::uint64_t bytes_per_second = 0;
    std::size_t waiting_loads = 0;

    std::vector<Download> downloads{};  ///< Those that have not ended, oldest first.
};

/// A pack that updates itself from a site, and fetches its on-demand bundles from there.
///
/// Any thread may call it, and nothing blocks unless it says so. Work goes on while it or its source lives. Dropping
/// the last of them cancels all work, and waits for the one step that is running. What was downloaded is kept.
class Live {
public:
    Live() = default;
    Live(const Live&) = delete;
    Live& operator=(const Live&) = delete;
    virtual ~Live() = default;

    /// To mount. It is the same source each time, and serves one whole release at a time.
    virtual std::shared_ptr<Source> source() = 0;

    /// Asks the site for a newer release, and works out what that would download. While an earlier update is
    /// checking or downloading, gives that one. One that was never started is cancelled.
    virtual Update check() = 0;

    /// Works out what a group of the release in use would download. Starting it pins the group: it
    /// is never evicted, and updates keep it whole.
    virtual Download check(LiveGroup group) = 0;

    /// Unpins the group, and deletes its on-demand assets but for those that another pin holds. Assets that are
    /// loaded stay valid. It starts by itself.
    virtual Download remove(LiveGroup group) = 0;

    /// Switches to the release that an update made ready; the next `Assets::update` reloads what changed. False if
    /// there is none. Without it, the switch comes at the next `open_live`.
    virtual bool activate() = 0;

    /// Cancels any update, switches to the shipped pack, and deletes the downloaded release. It starts by itself.
    virtual Download revert() = 0;

    /// For all `Download`s together; zero is no limit. Loads are never held back.
    virtual void limit_rate(std::uint64_t bytes_per_second) = 0;

    /// Without `LiveOptions::background` or threads, call it each frame: it works until the budget is spent, and takes
    /// at least one step. Otherwise it does nothing. True if there is more to do at once.
    virtual bool poll(Duration budget = std::chrono::milliseconds{2}) = 0;

    /// A copy of how things stand now.
    virtual LiveStatus status() = 0;
};

/// Opens the newer of the shipped release and the downloaded one, if that is whole. Sends no request. Blocks to read
/// the catalogs; any thread. Fails if an option is wrong or the shipped pack cannot be opened, but not if the folder of
/// updates is damaged or cannot be written.
Result<std::shared_ptr<Live>> open_live(const LiveOptions& options);

}  // namespace larder
