#pragma once

#include "content/plan.hpp"

#include <optional>
#include <span>

namespace larder::internal {

/// The error for the first shipped file that needs one that is delivered on demand, and so could not load offline.
std::optional<Error> check_delivery(const Content& content, std::span<const Connections> graph, const BundlePlan& plan);

}  // namespace larder::internal
