#include "assets/workers/late_bytes.hpp"

#include "assets/support/queue.hpp"

namespace larder::internal::assets {

std::unique_ptr<LateArrivals::Ear> LateArrivals::take_ear() {
    if (Ear* spare = spare_.exchange(nullptr)) return std::unique_ptr<Ear>{spare};
    auto arrival = std::make_shared<Arrival>();
    return std::make_unique<Ear>(Ear{arrival, [self = weak_from_this(), arrival](const Result<void>& outcome) {
                                         if (const auto arrivals = self.lock())
                                             arrivals->post(arrival,
                                                            outcome ? Result<ReadData>{ReadData{}} : outcome.error());
                                     }});
}

void LateArrivals::give_back(std::unique_ptr<Ear> ear) noexcept {
    // The ear and its `done` have one share each. Any other is a copy that the source kept.
    if (ear->arrival.use_count() == 2 && !ear->arrival->answer.given()) ear.reset(spare_.exchange(ear.release()));
}

void LateArrivals::post(const std::shared_ptr<Arrival>& arrival, Result<ReadData> answer) {
    if (!arrival->answer.give(std::move(answer))) return;
    const std::lock_guard lock{mutex_};
    queue_.push_back(arrival);
    any_ = true;
}

std::shared_ptr<Arrival> LateArrivals::take() {
    if (!any_) return nullptr;
    const std::lock_guard lock{mutex_};
    std::shared_ptr<Arrival> arrival = std::move(queue_.front());
    drop_front(queue_);
    any_ = !queue_.empty();
    return arrival;
}

Result<ReadData> LateArrivals::block_for(Arrival& arrival, const Job& job, const Source& source) {
    std::unique_lock lock{mutex_};
    blocked_.push_back({&arrival, &job, &source});
    lock.unlock();
    std::optional<Result<ReadData>> answer;
    while (!answer) answer = arrival.answer.take(std::chrono::hours{1});
    lock.lock();
    std::erase_if(blocked_, [&](const Blocked& entry) { return entry.arrival == &arrival; });
    return *std::move(answer);
}

void LateArrivals::for_each_blocked(const std::function<void(const Job&, const Source&)>& visit) {
    const std::lock_guard lock{mutex_};
    for (const Blocked& entry : blocked_) {
        if (!entry.arrival->answer.given()) visit(*entry.job, *entry.source);
    }
}

LateBytes::LateBytes(Kind kind, std::string address, std::shared_ptr<Source> source, std::shared_ptr<Fetch> fetch,
                     std::shared_ptr<Arrival> arrival) noexcept
    : kind_(kind),
      address_(std::move(address)),
      source_(std::move(source)),
      fetch_(std::move(fetch)),
      arrival_(std::move(arrival)) {}

LateBytes::~LateBytes() {
    arrival_->job = nullptr;
    if (!arrival_->answer.given()) fetch_->cancel();
}

bool LateBytes::move_into(ArrivedBytes& arrived) {
    std::optional<Result<ReadData>> answer = arrival_->answer.take({});
    if (!answer) return false;
    if (kind_ == Kind::read) {
        arrived.reads.emplace(address_, *std::move(answer));
    } else {
        arrived.fetches.emplace(address_, *answer ? Result<void>{} : answer->error());
    }
    return true;
}

}  // namespace larder::internal::assets
