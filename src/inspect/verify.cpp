#include "inspect/verify.hpp"

#include "content/base.hpp"

#include <algorithm>

namespace larder::internal::inspect {
namespace {

void check_edges(Input& input, const Inventory& inventory) {
    const Result<Base> base = Base::list(input.bases());
    if (!input.listener().check(base)) return;
    // With no base to look in, a pack is taken at its word.
    const std::vector<std::string> promised =
        input.bases().empty() ? input.base_addresses() : std::vector<std::string>{};
    for (std::size_t asset = 0; asset < inventory.assets.size(); ++asset) {
        for (const Edge& edge : inventory.edges[asset]) {
            if (edge.target.empty() || inventory.find_asset(edge.target)) continue;
            if (base->holds(edge.target) || std::ranges::binary_search(promised, edge.target)) continue;
            // A source may know addresses that it does not list, such as those of sub-assets.
            const Result<AssetInfo> target = input.source()->find(edge.target, {});
            if (!target)
                input.listener().fail(target.error().within(edge.target).within(inventory.assets[asset].address));
        }
    }
    // A content folder has warned of these itself, and with the files that might have been meant.
    if (input.kind() == InputKind::content) return;
    for (const Problem& problem : inventory.problems()) {
        if (!problem.allowed) input.listener().warn({ErrorCode::not_found, problem.reason(), problem.from});
    }
}

}  // namespace

Inventory verify_input(Input& input) {
    // A Unity build is checked bundle by bundle, references too, and first, so that nothing is reported twice.
    const bool by_asset = input.kind() != InputKind::unity;
    if (!by_asset) input.verify({});
    Inventory inventory = take_inventory(input);
    if (by_asset) {
        input.verify(inventory.assets);
        check_edges(input, inventory);
    }
    return inventory;
}

}  // namespace larder::internal::inspect
