#pragma once

#include "content/survey.hpp"

#include <vector>

namespace larder::internal {

/// Turns each scanner that takes a context into a plain one, whose context sees `files` and nothing else. They are
/// sorted and held by a source, which must outlive the scanners.
void give_contexts(std::vector<Scanner>& scanners, const std::vector<ContentFile>& files);

}  // namespace larder::internal
