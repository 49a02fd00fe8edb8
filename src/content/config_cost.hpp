#pragma once

#include "content/survey.hpp"

#include <span>

namespace larder::internal {

/// For a config that is not trusted: fails with `limit_exceeded` if applying it would take memory out of all proportion
/// to the files, as a rule from every file to every other does. Stops as soon as that shows.
Result<void> check_config_cost(const ContentConfig& config, std::span<const ContentFile> files);

}  // namespace larder::internal
