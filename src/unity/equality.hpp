#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace larder::internal::unity {

/// Nodes with a label and an ordered list of edges each.
struct LabelledGraph {
    std::vector<std::uint64_t> labels;
    std::vector<std::size_t> edge_starts{0};  ///< Each node's place in `edges`, and then the end.
    std::vector<std::uint32_t> edges;
};

/// A number for each node. Two nodes get the same one if their labels are equal and their edges lead, in order, to
/// nodes that do too. The graph may have cycles.
std::vector<std::uint32_t> equality_classes(const LabelledGraph& graph);

}  // namespace larder::internal::unity
