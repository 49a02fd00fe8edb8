#pragma once

#include "assets/graph/graph.hpp"
#include "assets/mounts/library.hpp"

// What `Assets` tells the game about itself. Each reads the graph, changes nothing, and may visit all of it.
namespace larder::internal::assets {

Snapshot take_snapshot(const Graph& graph, const Library& library);

std::vector<HoldChain> find_holders(const Graph& graph, std::string_view address);

/// The lines of the report on requests that are still held at shutdown. Empty if there are none.
std::vector<std::string> describe_leaks(const std::vector<Record*>& records, bool tracked);

}  // namespace larder::internal::assets
