#pragma once

#include "live/job_list.hpp"

namespace larder::internal::live {

/// Owns the parts of the client, and gives each its turn in a step. `Live` and its source share it.
class Client {
public:
    /// Blocks.
    static Result<std::shared_ptr<Client>> open(const LiveOptions& options, std::shared_ptr<Disk> disk);

    Client(const LiveOptions& options, std::shared_ptr<Disk> disk);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    Parts parts() { return {folder_, store_, content_, shelf_, *downloader_, *trust_, max_bytes_}; }
    Pump& pump() noexcept { return *pump_; }
    Loads& loads() noexcept { return *loads_; }
    Cleaner& cleaner() noexcept { return *cleaner_; }
    JobList& jobs() noexcept { return jobs_; }

private:
    std::vector<Host> hosts_of(const LiveOptions& options) const;
    std::shared_ptr<Release> choose_release();
    void step(StepReport& report);

    std::shared_ptr<Http> http_;
    std::unique_ptr<Http> folder_host_;
    std::uint64_t max_bytes_;
    std::shared_ptr<Pump> pump_;
    Folder folder_;
    Store store_;
    Content content_;
    Shelf shelf_;
    std::shared_ptr<Downloader> downloader_;
    std::optional<Trust> trust_;
    Routine<> recovery_;  ///< All else waits for it, so that nothing is fetched twice.
    std::optional<Loads> loads_;
    std::optional<Cleaner> cleaner_;
    JobList jobs_;
};

/// The `Source` of a client.
std::shared_ptr<Source> make_source(std::shared_ptr<Client> client, const LiveOptions& options);

/// `open_live`, with another disk in place of `options.updates`.
Result<std::shared_ptr<Live>> open_live_on(const LiveOptions& options, std::shared_ptr<Disk> disk);

}  // namespace larder::internal::live
