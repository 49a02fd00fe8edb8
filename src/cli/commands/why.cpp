#include "cli/command.hpp"
#include "cli/inventory.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <unordered_set>

namespace larder::internal::cli {
namespace {

/// From the top down to the asset in question. Each step's kind is that of the edge that leaves it.
using Chain = std::vector<Arc>;

struct Reasons {
    std::vector<Chain> chains;
    std::size_t dependants = 0;  ///< All that lead to the asset.
    bool complete = true;        ///< Whether each of them is in a chain.
};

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

void write_reasons(JsonWriter& json, const Inventory& inventory, const Reasons& reasons) {
    json.field("dependants", reasons.dependants);
    json.field("complete", reasons.complete);
    json.records("chains", reasons.chains, [&](const Chain& chain) {
        json.field("bundle", inventory.assets[chain[0].asset].bundle);
        json.key("addresses").array(chain, [&](const Arc& step) { json.value(inventory.assets[step.asset].address); });
        json.key("edges").array(std::span{chain}.first(chain.size() - 1),
                                [&](const Arc& step) { json.value(name_of(step.kind)); });
    });
}

void print_reasons(const Console& console, const Inventory& inventory, const Reasons& reasons) {
    if (reasons.chains.empty()) console.print("No other asset refers to it.");
    for (const Chain& chain : reasons.chains) {
        console.print("");
        for (std::size_t at = 0; at < chain.size(); ++at) {
            const AssetInfo& asset = inventory.assets[chain[at].asset];
            console.print("{}{}  {}", at == 0 ? "" : fmt::format("  {} ", verb_of(chain[at - 1].kind)),
                          printable(asset.address), console.styled(Style::dim, fmt::format("[{}]", asset.bundle)));
        }
    }
    if (!reasons.complete) {
        console.print("\n{} lead to it; --limit 0 shows every chain.", counted(reasons.dependants, "asset"));
    }
}

}  // namespace

Result<void> run_why(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto input = open_input(arguments.path, console);
    if (!input) return input.error();
    const std::vector<AssetInfo> found = find_assets(**input, std::span{&arguments.address, 1});
    if (found.empty()) return {};
    const AssetInfo& asset = found[0];

    Inventory inventory = take_inventory(**input);
    const std::size_t target = inventory.include(asset);
    (*input)->add_users(inventory, asset);
    const Reasons reasons = ChainFinder{inventory, target}.find(arguments.limit);
    if (arguments.json) {
        json.field("address", asset.address);
        json.field("bundle", asset.bundle);
        write_reasons(json, inventory, reasons);
    } else {
        console.print("{} ({}) is in the bundle {}.", console.styled(Style::bold, asset.address),
                      format_size(asset.size), printable(asset.bundle));
        print_reasons(console, inventory, reasons);
    }
    return {};
}

}  // namespace larder::internal::cli
