#pragma once

#include "live/site_files.hpp"

namespace larder::internal::live {

/// The loads and reads that wait for an asset to be fetched.
class Loads {
public:
    struct Wish {
        std::shared_ptr<Release> release;
        std::uint32_t asset = 0;
        int priority = 0;
        StopToken stop{};
        Source::FetchDone done{};  ///< Called after a step, unless the `Fetch` is cancelled first.
    };

    Loads(Parts parts, std::shared_ptr<Pump> pump);
    Loads(const Loads&) = delete;
    Loads& operator=(const Loads&) = delete;
    /// Tells those who still wait that it is `cancelled`.
    ~Loads();

    /// Any thread. It also fetches what the asset needs, since that will be asked for next.
    std::shared_ptr<Fetch> fetch(Wish wish);
    std::size_t waiting() const noexcept { return waiting_; }

    // For steps.

    void step(StepReport& report);

    /// Whether it is being fetched, or has only just come and may be unread.
    bool is_awaited(const AssetKey& asset) const { return awaited_.contains(asset); }

private:
    using Id = std::uint64_t;
    class Mailbox;
    class Handle;

    struct Entry {
        Wish wish;  ///< With no `done` if it fetches ahead for another.
        std::unique_ptr<ChunkOrder> chunks{};
        Id ahead = 0;
    };

    void begin(Id id, StepReport& report);
    std::unique_ptr<ChunkOrder> new_order(Id id, const Wish& wish);
    void fetch_ahead(Entry& entry);
    void end(Id id, const Result<void>& outcome, StepReport& report);
    void erase(Id id);
    void stop_awaiting(const AssetKey& asset);
    void find_catalog(StepReport& report);
    void keep_time(StepReport& report);

    Parts parts_;
    std::shared_ptr<Pump> pump_;
    std::shared_ptr<Mailbox> mailbox_;
    std::atomic<std::size_t> waiting_{0};

    std::unordered_map<Id, Entry> entries_;
    std::vector<Id> ended_;
    std::vector<Id> stoppable_;
    Time next_look_at_stops_ = Time::min();

    std::vector<Id> without_catalog_;
    std::shared_ptr<Release> finding_for_;
    Routine<> finding_;

    std::unordered_map<AssetKey, std::size_t, KeyHash> awaited_;
    std::deque<std::pair<Time, AssetKey>> just_come_;
    std::set<std::uint64_t> whole_bundles_;  ///< The hashes of those that were fetched whole.
};

}  // namespace larder::internal::live
