#pragma once

#include "cli/duplicates.hpp"
#include "unity/duplicates.hpp"

#include <vector>

namespace larder::internal::cli {

/// Gives each group its remedy, and proposes a shared bundle for each set of bundles that hold the same things.
Duplicates advise_on(const std::vector<unity::EqualObjects>& groups);

}  // namespace larder::internal::cli
