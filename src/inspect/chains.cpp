#include "inspect/chains.hpp"

#include <algorithm>
#include <unordered_set>

namespace larder::internal::inspect {
namespace {

class ChainFinder {
public:
    ChainFinder(const Inventory& inventory, std::size_t target)
        : referrers_(inventory.referrers()), target_(target), next_step_(referrers_.size()), nearest_first_{target} {
        next_step_[target] = Arc{target};
        for (std::size_t at = 0; at < nearest_first_.size(); ++at) {
            const std::size_t asset = nearest_first_[at];
            for (const Arc& referrer : referrers_[asset]) {
                if (next_step_[referrer.asset]) continue;
                next_step_[referrer.asset] = Arc{asset, referrer.kind};
                nearest_first_.push_back(referrer.asset);
            }
        }
    }

    /// The shortest chain from each asset that nothing refers to, and then chains through whatever those miss.
    Reasons find(std::size_t limit) const {
        std::vector<std::size_t> starts{nearest_first_.begin() + 1, nearest_first_.end()};
        std::ranges::stable_partition(starts, [&](std::size_t asset) { return referrers_[asset].empty(); });
        Reasons reasons{.chains = {}, .dependants = starts.size()};
        std::vector<bool> shown(referrers_.size());
        for (const std::size_t start : starts) {
            if (shown[start]) continue;
            reasons.complete = limit == 0 || reasons.chains.size() < limit;
            if (!reasons.complete) break;
            for (const Arc& step : reasons.chains.emplace_back(chain_through(start))) shown[step.asset] = true;
        }
        return reasons;
    }

private:
    Chain chain_through(std::size_t start) const {
        Chain chain;
        std::unordered_set<std::size_t> members{target_};
        for (std::size_t asset = start; asset != target_; asset = next_step_[asset]->asset) {
            chain.push_back({asset, next_step_[asset]->kind});
            members.insert(asset);
        }
        chain.push_back({target_});
        std::ranges::reverse(chain);
        // Links may form a cycle, so climbing ends where every referrer is already in the chain.
        while (true) {
            const std::vector<Arc>& above = referrers_[chain.back().asset];
            const auto next = std::ranges::find_if(above, [&](const Arc& arc) { return !members.contains(arc.asset); });
            if (next == above.end()) break;
            members.insert(next->asset);
            chain.push_back(*next);
        }
        std::ranges::reverse(chain);
        return chain;
    }

    std::vector<std::vector<Arc>> referrers_;
    std::size_t target_;
    std::vector<std::optional<Arc>> next_step_;  ///< On a shortest way to the target.
    std::vector<std::size_t> nearest_first_;
};

}  // namespace

Reasons find_reasons(Input& input, Inventory& inventory, const AssetInfo& asset, std::size_t limit) {
    const std::size_t target = inventory.include(asset);
    input.add_users(inventory, asset);
    return ChainFinder{inventory, target}.find(limit);
}

}  // namespace larder::internal::inspect
