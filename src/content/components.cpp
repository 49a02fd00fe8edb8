#include "content/components.hpp"

#include <algorithm>

namespace larder::internal {

Components::Components(std::size_t nodes, Successors successors)
    : successors_(std::move(successors)), visit_(nodes), component_(nodes) {}

void Components::explore(std::uint32_t start) {
    if (visit_[start] != 0) return;
    struct Step {
        std::uint32_t node;
        std::uint32_t earliest;  ///< The earliest visit to an unfinished node that it leads to.
        std::vector<std::uint32_t> untried;
    };
    std::vector<Step> path;
    std::vector<std::uint32_t> unfinished;
    const auto enter = [&](std::uint32_t node) {
        visit_[node] = ++visits_;
        unfinished.push_back(node);
        path.push_back({node, visits_, successors_(node)});
    };
    for (enter(start); !path.empty();) {
        Step& step = path.back();
        if (!step.untried.empty()) {
            const std::uint32_t next = step.untried.back();
            step.untried.pop_back();
            if (visit_[next] == 0) {
                enter(next);
            } else if (component_[next] == 0) {
                step.earliest = std::min(step.earliest, visit_[next]);
            }
            continue;
        }
        const std::uint32_t node = step.node;
        const std::uint32_t earliest = step.earliest;
        path.pop_back();
        if (!path.empty()) path.back().earliest = std::min(path.back().earliest, earliest);
        while (earliest == visit_[node] && component_[node] == 0) {
            component_[unfinished.back()] = earliest;
            finished_.push_back(unfinished.back());
            unfinished.pop_back();
        }
    }
}

}  // namespace larder::internal
