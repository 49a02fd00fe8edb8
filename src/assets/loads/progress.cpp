#include "assets/loads/progress.hpp"

#include "assets/support/address_hash.hpp"

namespace larder::internal::assets {

void ProgressBoard::enrol_next(Tally& tally, bool resident) {
    Share& share = tally.shares[tally.enrolled++];
    if (resident) {
        tally.progress->done += share.size;
        return;
    }
    share.waiting_in = &tally;
    waiting_.insert(share);
}

void ProgressBoard::credit(std::string_view address) {
    if (waiting_.empty()) return;
    const std::uint32_t hash = hash_address(address);
    while (Share* share = waiting_.find(hash, [&](const Share& other) { return other.address == address; })) {
        waiting_.remove(*share);
        Progress* progress = std::exchange(share->waiting_in, nullptr)->progress;
        if (progress != nullptr) progress->done += share->size;
    }
}

void ProgressBoard::retire(std::unique_ptr<Tally> tally) {
    tally->progress = nullptr;
    retired_.push_back(std::move(tally));
}

bool ProgressBoard::sweep() {
    if (retired_.empty()) return false;
    constexpr int batch = 128;
    Tally& tally = *retired_.back();
    for (int swept = 0; swept < batch && tally.enrolled > 0; ++swept) {
        Share& share = tally.shares[--tally.enrolled];
        if (share.waiting_in != nullptr) waiting_.remove(share);
    }
    if (tally.enrolled == 0) {
        garbage_.discard(std::move(tally.shares));
        garbage_.discard(std::move(tally.opened));
        retired_.pop_back();
    }
    return true;
}

}  // namespace larder::internal::assets
