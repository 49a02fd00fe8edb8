#include "assets/workers/reads.hpp"

#include "assets/graph/record_store.hpp"

namespace larder::internal::assets {
namespace {

/// Lets a slow read be cancelled as a fetch is.
class SlowRead final : public Fetch {
public:
    void cancel() override { stop_.request_stop(); }
    StopToken token() const noexcept { return stop_.get_token(); }

private:
    StopSource stop_;
};

Result<ReadData> read_whole(Job& job, const Found& found) {
    const std::string& address = found.info.address;
    if (job.arrived_bytes) {
        const auto earlier = job.arrived_bytes->reads.find(address);
        if (earlier != job.arrived_bytes->reads.end()) return earlier->second;
    }
    if (const Result<void> here = ensure_fetched(job, found); !here) return here.error();

    LateArrivals& arrivals = *job.work->late_arrivals;
    auto read = std::make_shared<SlowRead>();
    auto arrival = std::make_shared<Arrival>();
    found.source->read({.address = address, .stop = read->token()},
                       [arrivals = arrivals.shared_from_this(), arrival](Result<ReadData> answer) {
                           arrivals->post(arrival, std::move(answer));
                       });
    if (std::optional<Result<ReadData>> answer = arrival->answer.take({})) return *std::move(answer);
    const bool may_wait = may_wait_for(*found.source);
    if (may_wait && !job.record->store->on_owner_thread()) return arrivals.block_for(*arrival, job, *found.source);

    // The owner is running this loader, and the answer may be one that only its main loop can bring. A brief wait
    // saves a second decode where another thread brings it.
    const std::chrono::milliseconds patience{may_wait && !is_only_thread() ? 100 : 0};
    if (std::optional<Result<ReadData>> answer = arrival->answer.take(patience)) return *std::move(answer);
    job.work->late_bytes =
        std::make_unique<LateBytes>(LateBytes::Kind::read, address, found.source, std::move(read), std::move(arrival));
    return would_block(address);
}

}  // namespace

Result<void> ensure_fetched(Job& job, const Found& found) {
    const std::string& address = found.info.address;
    if (job.arrived_bytes) {
        const auto earlier = job.arrived_bytes->fetches.find(address);
        if (earlier != job.arrived_bytes->fetches.end()) return earlier->second;
    }
    LateArrivals& arrivals = *job.work->late_arrivals;
    std::unique_ptr<LateArrivals::Ear> ear = arrivals.take_ear();
    std::shared_ptr<Fetch> fetch =
        found.source->prepare({.address = address, .priority = job.work->priority}, ear->done);
    if (!fetch) {
        arrivals.give_back(std::move(ear));
        return {};
    }
    job.work->late_bytes = std::make_unique<LateBytes>(LateBytes::Kind::fetch, address, found.source, std::move(fetch),
                                                       std::move(ear->arrival));
    return would_block(address);
}

Result<Bytes> read_for_loader(Job& job, const std::string& address) {
    Work& work = *job.work;
    if (work.late_bytes) return would_block(address);
    const Result<Found> found = work.setup->locate(address);
    // Noted even if it is missing, so that its arrival reloads this asset.
    work.files_seen.push_back({address, found ? found->mount : MountId{}});
    if (!found) return found.error();
    if (found->info.address != address) work.files_seen.push_back({found->info.address, found->mount});
    Result<ReadData> data = read_whole(job, *found);
    if (!data) return data.error().within(address);
    return std::move(data->bytes);
}

}  // namespace larder::internal::assets
