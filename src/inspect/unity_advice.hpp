#pragma once

#include "inspect/duplicates.hpp"
#include "unity/duplicates.hpp"

#include <vector>

namespace larder::internal::inspect {

/// Gives each group its remedy, and proposes a shared bundle for each set of bundles that hold the same things.
Duplicates advise_on(const std::vector<unity::EqualObjects>& groups);

}  // namespace larder::internal::inspect
