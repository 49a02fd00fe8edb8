#pragma once

#include "inspect/inventory.hpp"

namespace larder::internal::inspect {

/// From the top down to the asset in question. Each step's kind is that of the edge that leaves it.
using Chain = std::vector<Arc>;

struct Reasons {
    std::vector<Chain> chains;
    std::size_t dependants = 0;  ///< All that lead to the asset.
    bool complete = true;        ///< Whether each of them is in a chain.
};

/// The chains of edges that lead to `asset`, at most `limit` of them unless that is zero. Adds to `inventory` what the
/// source knows of the asset but does not list.
Reasons find_reasons(Input& input, Inventory& inventory, const AssetInfo& asset, std::size_t limit);

}  // namespace larder::internal::inspect
