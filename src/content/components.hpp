#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace larder::internal {

/// The strongly connected components of a graph, found by Tarjan's method as far as they are asked for. Two nodes are
/// in one component when each leads to the other. Nothing recurses.
class Components {
public:
    /// Asked once for each node that is explored.
    using Successors = std::function<std::vector<std::uint32_t>(std::uint32_t node)>;

    Components(std::size_t nodes, Successors successors);

    /// Visits all that `start` leads to and that no earlier call has.
    void explore(std::uint32_t start);

    /// Zero for a node that has not been explored.
    std::uint32_t component_of(std::uint32_t node) const { return component_[node]; }

    /// The explored nodes, with each component together and after all the components that it leads to.
    const std::vector<std::uint32_t>& finished() const noexcept { return finished_; }

private:
    Successors successors_;
    std::vector<std::uint32_t> visit_;  ///< When each node was first seen, from one.
    std::vector<std::uint32_t> component_;
    std::vector<std::uint32_t> finished_;
    std::uint32_t visits_ = 0;
};

}  // namespace larder::internal
