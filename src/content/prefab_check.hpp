#pragma once

#include "content/survey.hpp"

#include <vector>

namespace larder::internal {

/// Reads the survey's `.prefab` and `.scene` files with the game's own reader, each joined with the prefabs that it
/// names, and gives the mistake that loading each would, by address. One that only inherits a mistake gives none, nor
/// does one that `allow_missing` covers, that is cooked, or that is plainly in another format. Blocks.
std::vector<Error> check_prefabs(const Survey& survey, const Parallelism& threads);

}  // namespace larder::internal
