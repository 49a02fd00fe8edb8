#pragma once

#include "content/plan.hpp"
#include "core/parallel.hpp"

#include <functional>
#include <span>
#include <vector>

namespace larder::internal {

/// What makes `unused = "omit"` safe: a warning for each kept file that no scanner understood, and that mentions a file
/// which the plan leaves out. Reads those kept files, unless nothing is left out or they are `known`. Blocks.
std::vector<Error> check_omissions(const Content& content, std::span<const Connections> graph, const BundlePlan& plan,
                                   const Parallelism& threads,
                                   const std::function<bool(const ContentFile&)>& known = {});

}  // namespace larder::internal
